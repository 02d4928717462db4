/* The views of similar programs: the ranking, and one pair side by side. */
import { button, element, measured, scrollBoxTo, withAttributes } from "./dom.js";
import { card, emptyNote, authorLink, longTable, pageHeading } from "./parts.js";
import { addressOf, link } from "./route.js";
import { sourceListing } from "./source.js";
import { counted, percentText } from "./words.js";

/** @typedef {import("./model").Report} Report */
/** @typedef {import("./records").Pair} Pair */

const CAUTION = "Similar code can have innocent causes, and changes no mark.";
const MATCH_TINTS = 4;

/** @param {import("./records").Side} side */
function sideName({ name, earlier_class }) {
    return earlier_class ? `${name} (${earlier_class})` : name;
}

/** @param {Pair} pair */
function pairTitle({ a, b }) {
    return `${sideName(a)} and ${sideName(b)}`;
}

/** @param {Report} report
 * @param {Pair} pair */
export function pairLink(report, pair) {
    return link("a", addressOf("pair", { rank: report.pairs.indexOf(pair) + 1 }), pairTitle(pair));
}

/** @param {Report} report */
export function similarView(report) {
    const { pairs, course } = report;
    const heading = pageHeading("Similar programs", `Pairs that share the most code. ${CAUTION}`);
    if (pairs.length === 0) return [heading, emptyNote("The report has no similar pairs.")];
    const aside =
        (course?.pair_count ?? 0) > pairs.length
            ? `the first ${pairs.length}; similar.jsonl has more`
            : counted(pairs.length, "pair");
    return [
        heading,
        card(
            "Ranking",
            aside,
            longTable(["Pair", "Problem", ">Similarity", "", ">Passages"], pairs, pair =>
                element(
                    "tr",
                    element("td", pairLink(report, pair)),
                    element("td", pair.problem),
                    element("td.number.strong", percentText(pair.score)),
                    element("td.gauge", element("div.bar", measured("span.accent", pair.score))),
                    element("td.number", pair.matches.length),
                ),
            ),
        ),
    ];
}

/** Scrolls both programs to a passage.
 * @param {number} number */
function showMatch(number) {
    document.querySelectorAll(`.match-${number}`).forEach(scrollBoxTo);
}

/** A passage has the same number, and the same tint, on both sides.
 * @param {Pair} pair
 * @param {"a" | "b"} which
 * @param {number} file */
function matchMarks(pair, which, file) {
    /** @type {Map<number, import("./source.js").LineMark>} */
    const marks = new Map();
    pair.matches.forEach(({ [which]: passage }, index) => {
        for (
            let line = passage.first_line;
            passage.file === file && line <= passage.last_line;
            line++
        ) {
            const before = marks.get(line);
            const starts = line === passage.first_line;
            const style = before?.style ?? `.matched.tint-${index % MATCH_TINTS}`;
            marks.set(line, {
                style: starts
                    ? `${style}.match-${index + 1}${index === 0 ? ".sought" : ""}`
                    : style,
                sign: before?.sign ?? (starts ? index + 1 : undefined),
            });
        }
    });
    return marks;
}

/** @param {Report} report
 * @param {Pair} pair
 * @param {"a" | "b"} which */
function sideCard(report, pair, which) {
    const side = pair[which];
    const author = side.earlier_class ? undefined : report.authors.get(side.id ?? "");
    const problem = report.problems.find(({ name }) => name === pair.problem);
    return card(
        author ? authorLink(author, problem) : side.name,
        side.earlier_class,
        element(
            "div.pane",
            side.files.map((file, index) => sourceListing(file, matchMarks(pair, which, index))),
        ),
    );
}

/** @param {Report} report
 * @param {URLSearchParams} query */
export function pairView(report, query) {
    const rank = parseInt(query.get("rank") ?? "", 10);
    const pair = report.pairs[rank - 1];
    if (!pair) return similarView(report);
    const step = (/** @type {string} */ label, /** @type {number} */ to) =>
        report.pairs[to - 1] && link("a", addressOf("pair", { rank: to }), label);
    const passages = pair.matches.map(({ a, b }, index) =>
        button(
            `button.tint-${index % MATCH_TINTS}`,
            [
                element("b", index + 1),
                ` ${a.first_line}–${a.last_line} ↔ ${b.first_line}–${b.last_line}`,
            ],
            () => showMatch(index + 1),
        ),
    );
    return [
        pageHeading(
            pairTitle(pair),
            [
                `${percentText(pair.score)} similar`,
                pair.problem && ` on ${pair.problem}`,
                `. ${CAUTION}`,
            ],
            report.pairs.length > 1 &&
                element("nav.chooser", step("← Previous", rank - 1), step("Next →", rank + 1)),
        ),
        withAttributes(element("div.passages", element("span.faint", "Matching lines"), passages), {
            role: "group",
            "aria-label": "Matching lines",
        }),
        element("div.pair", sideCard(report, pair, "a"), sideCard(report, pair, "b")),
    ];
}
