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
 * @param {import("./records").Quotation | undefined} quotation
 * @param {number} [line] to be marked, and brought into view
 * @param {number} [firstLine] of the quotation */
export function quoted(label, quotation, line = 0, firstLine = 1) {
    if (!quotation) return undefined;
    const lines = visibleData(quotation.text).split(/(?<=\n)/);
    const isCut = quotation.more_bytes > 0;
    const index = Math.min(line - firstLine, isCut ? Infinity : lines.length - 1);
    const isShown = line > 0 && index < lines.length;
    const marked = line - firstLine === index ? "span.sought.differs" : "span.sought";
    const contents = isShown
        ? [
              lines.slice(0, index).join(""),
              element(marked, lines[index]),
              lines.slice(index + 1).join(""),
          ]
        : lines.join("");
    return element(
        "figure.quotation",
        element("figcaption", label, firstLine > 1 && `, from line ${firstLine}`),
        withAttributes(element("pre", contents), { tabindex: 0 }),
        isCut &&
            element(
                "p.faint.small",
                `and ${sizeText(quotation.more_bytes)} more`,
                line > 0 && !isShown && `, with line ${line}, which is shown above`,
            ),
    );
}

/** @param {import("./records").Diagnosis} diagnosis */
function diagnosisNote({ text, trace, mistake, warnings, suggestion }) {
    const cause = text !== suggestion?.text && text;
    const others = warnings.filter(warning => warning !== text);
    return (
        (cause || others.length > 0) &&
        element(
            "div.note",
            cause && element("p.message", element("strong", "Why: "), cause),
            trace.length > 1 && element("p.faint", `called from ${trace.slice(1).join(", from ")}`),
            mistake && element("p.message.faint", `Also: ${mistake}`),
            others.map(warning => element("p.message.faint", `Warning: ${warning}`)),
        )
    );
}

/** @param {import("./records").Suggestion} suggestion */
export function suggestionNote({ text, preview }) {
    return element(
        "div.note",
        element("p.message", element("strong", "Fix: "), text),
        element("pre.fix", preview),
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
        diagnosis?.suggestion && suggestionNote(diagnosis.suggestion),
        differenceOf(failure),
        quoted("Call", unsaid(failure.call)),
        quoted("Arguments", failure.args),
        failure.files?.map(file => quoted(`File ${file.name}`, file.contents)),
        element(
            "div.streams",
            quoted("Input", failure.input),
            quoted(
                failure.answer_title ?? "",
                failure.answer,
                failure.expected?.line,
                failure.answer_line,
            ),
            quoted(
                failure.output_file ?? "Output",
                failure.output,
                failure.actual?.line,
                failure.output_line,
            ),
        ),
        quoted("Standard error", failure.errors),
        failure.hint && element("p.message", element("strong", "Hint: "), failure.hint.text),
        quoted("Validator", unsaid(failure.judge_message)),
        quoted("Feedback", unsaid(failure.team_message)),
    );
}
