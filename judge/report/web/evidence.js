/* Why a program failed: the diagnosis, the difference, and what was read and written. */
import { element, visibleData, withAttributes } from "./dom.js";
import { card } from "./parts.js";
import { sizeText } from "./words.js";

/** @typedef {import("./records").Failure} Failure */

/** Blanks show where they are the difference.
 * @param {string} text */
function withBlanksShown(text) {
    return text.replaceAll(" ", "␣").replaceAll("\t", "⇥").replaceAll("\n", "↵");
}

/** @param {string} label
 * @param {import("./records").Excerpt} excerpt
 * @param {string} tone
 * @param {string} ending */
function excerptRow(label, excerpt, tone, ending) {
    const marked = excerpt.ended ? ending : visibleData(withBlanksShown(excerpt.marked));
    return element(
        "div",
        element("span.label", label),
        element("span.place", `line ${excerpt.line}`),
        element(
            "code",
            excerpt.cut_before && "…",
            visibleData(excerpt.before),
            element(`mark.${tone}`, marked),
            visibleData(excerpt.after.replace(/\n$/, "")),
            excerpt.cut_after && !excerpt.ended && "…",
        ),
    );
}

/** The expected line above the actual one, if the output was compared.
 * @param {Failure} failure */
export function differenceOf({ expected, actual }) {
    return (
        expected &&
        actual &&
        element(
            "div.difference",
            excerptRow("Expected", expected, "good", "(end of answer)"),
            excerptRow("Actual", actual, "bad", "(end of output)"),
        )
    );
}

/** @param {string} label
 * @param {import("./records").Quotation | undefined} quotation */
export function quoted(label, quotation) {
    return (
        quotation &&
        element(
            "figure.quotation",
            element("figcaption", label),
            withAttributes(element("pre", visibleData(quotation.text)), { tabindex: 0 }),
            quotation.more_bytes > 0 &&
                element("p.faint.small", `and ${sizeText(quotation.more_bytes)} more`),
        )
    );
}

/** @param {import("./records").Diagnosis} diagnosis */
function diagnosisNote({ text, trace, mistake, warnings }) {
    const others = [mistake, ...warnings].filter(other => other && other !== text);
    return (
        text &&
        element(
            "div.note",
            element("p.message", element("strong", "Why: "), text),
            trace.length > 1 && element("p.faint", `called from ${trace.slice(1).join(", from ")}`),
            others.map(other => element("p.message.faint", `Also: ${other}`)),
        )
    );
}

/** @param {Failure} failure
 * @param {import("./records").Diagnosis} [diagnosis] */
export function failureCard(failure, diagnosis) {
    const unsaid = (/** @type {import("./records").Quotation=} */ quotation) =>
        quotation && !failure.message?.includes(quotation.text.trim()) ? quotation : undefined;
    return card(
        "First failure",
        element("code", failure.name),
        failure.message && element("p.message", failure.message),
        diagnosis && diagnosisNote(diagnosis),
        differenceOf(failure),
        quoted("Call", unsaid(failure.call)),
        quoted("Arguments", failure.args),
        failure.files?.map(file => quoted(`File ${file.name}`, file.contents)),
        element(
            "div.streams",
            quoted("Input", failure.input),
            quoted(failure.answer_title ?? "", failure.answer),
            quoted(failure.output_file ?? "Output", failure.output),
        ),
        quoted("Standard error", failure.errors),
        failure.hint && element("p.message", element("strong", "Hint: "), failure.hint.text),
        quoted("Validator", unsaid(failure.judge_message)),
        quoted("Feedback", unsaid(failure.team_message)),
    );
}
