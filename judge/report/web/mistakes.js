/* The view of students grouped by the same mistake. */
import { element, withAttributes } from "./dom.js";
import { differenceOf, suggestionNote } from "./evidence.js";
import { groupMarking } from "./group_marks.js";
import { diagnosisSentence, mistakesOf } from "./grouping.js";
import { commonest } from "./report.js";
import {
    badge,
    card,
    emptyNote,
    authorLink,
    inPortions,
    longTable,
    pageHeading,
    problemChooser,
} from "./parts.js";
import { addressOf, link, namedProblem } from "./route.js";
import { capitalized, countText, counted, percentText } from "./words.js";

/** @typedef {import("./model").Report} Report */
/** @typedef {import("./model").Mistake} Mistake */

/** What the diagnosis says of most of those with a wrong answer, or "".
 * @param {Mistake} mistake */
export function likelyCause({ entries }) {
    if (entries[0].work.diagnosis?.suggestion) return "";
    const causes = entries.map(({ work }) => work.diagnosis && diagnosisSentence(work.diagnosis));
    const { text, count } = commonest(causes.map(cause => cause ?? ""));
    return entries[0].work.verdict === "WA" && 2 * count > entries.length ? text : "";
}

/** @param {Report} report
 * @param {Mistake} mistake */
function mistakeCard(report, mistake) {
    const { problem, entries, title } = mistake;
    const { failure, diagnosis } = entries[0].work;
    const fix = diagnosis?.suggestion;
    const cause = likelyCause(mistake);
    const names = element("ul.names");
    const more = inPortions(names, entries, 24, entry =>
        element("li", authorLink(entry.author, problem)),
    );
    const size = element(
        "div.size",
        element("strong", countText(entries.length)),
        element("span", `${report.noun}s`),
        element("span", percentText(entries.length / problem.entries.length)),
    );
    return element(
        "section.card.mistake",
        size,
        element(
            "div",
            element("h2", badge(entries[0].work.verdict ?? ""), element("span.message", title)),
            report.problems.length > 1 && element("p.faint", problem.name),
            cause && element("p", capitalized(cause), "."),
            fix && element("p.faint", `For example, ${entries[0].author.name}:`),
            fix && suggestionNote(fix),
            !fix && entries[0].work.verdict === "WA" && failure && differenceOf(failure),
            withAttributes(names, { "aria-label": "Who made it" }),
            more,
            report.state && groupMarking(report, entries),
        ),
    );
}

/** @param {Report} report
 * @param {Mistake[]} singles */
function singlesCard(report, singles) {
    const several = report.problems.length > 1;
    const titles = [
        capitalized(report.noun),
        ...(several ? ["Problem"] : []),
        "Verdict",
        "Mistake",
    ];
    return card(
        "Made only once",
        counted(singles.length, "mistake"),
        longTable(titles, singles, ({ problem, title, entries: [entry] }) =>
            element(
                "tr",
                element("td", authorLink(entry.author, problem)),
                several && element("td", problem.name),
                element("td", badge(entry.work.verdict ?? "")),
                element("td.message", title),
            ),
        ),
    );
}

/** @param {Report} report
 * @param {URLSearchParams} query */
export function mistakesView(report, query) {
    const problem = namedProblem(report, query);
    const like = report.authors.get(query.get("like") ?? "");
    const mistakes = mistakesOf(problem ? [problem] : report.problems).filter(
        ({ entries }) => !like || entries.some(entry => entry.author === like),
    );
    const shared = mistakes.filter(mistake => mistake.entries.length > 1);
    const singles = mistakes.filter(mistake => mistake.entries.length === 1);
    const cards = element("div.stack");
    const more = inPortions(cards, shared, 25, mistake => mistakeCard(report, mistake));
    return [
        pageHeading(
            "Shared mistakes",
            like
                ? [`The one that ${like.name} made. `, link("a", addressOf("mistakes"), "See all")]
                : "The same fix, or else the same first wrong output, crash or compile error.",
            problemChooser(report, "mistakes", problem, true),
        ),
        shared.length > 0 ? cards : emptyNote("No two programs failed in the same way."),
        more,
        singles.length > 0 && singlesCard(report, singles),
    ];
}
