/* The view of each case's pass rate. */
import { element } from "./dom.js";
import { commonest } from "./report.js";
import {
    OUTCOMES,
    card,
    countLink,
    emptyNote,
    longTable,
    outcomeBar,
    pageHeading,
    problemChooser,
    tag,
} from "./parts.js";
import { namedProblem } from "./route.js";
import { countText, counted, percentText } from "./words.js";

/** @typedef {import("./model").Report} Report */
/** @typedef {import("./model").Problem} Problem */
/** @typedef {import("./model").Case} Case */

/** Why a case is possibly wrong. Many who agree on another answer are the best evidence.
 * @param {Problem} problem
 * @param {Case} item */
export function suspicionOf(problem, item) {
    const runs = problem.entries.map(entry => entry.runs[item.index]);
    const { text, count } = commonest(runs.flatMap(run => (run?.[1] === "WA" && run[4]) || []));
    const failed = countText(item.ran - item.passed);
    const failing = `${failed} of ${counted(item.ran, "program")} fail it`;
    return count > 1 ? `${failing}, ${countText(count)} of them with: ${text}` : failing;
}

/** @param {Report} report
 * @param {Problem} problem
 * @param {Case} item */
function caseRow(report, problem, item) {
    const failures = Object.keys(OUTCOMES)
        .filter(verdict => verdict !== "AC" && item.verdicts.has(verdict))
        .map(verdict => `${countText(item.verdicts.get(verdict) ?? 0)} ${verdict}`);
    const filter = { problem: problem.index, show: `fails-${item.index}` };
    return element(
        item.suspect ? "tr.rate.suspect" : "tr.rate",
        element("td.tight", element("code", item.name)),
        element("td.number.strong", item.ran > 0 ? percentText(item.passed / item.ran) : "–"),
        element("td.gauge", outcomeBar(item.verdicts)),
        element(
            "td.number",
            item.ran > item.passed
                ? countLink(report, item.ran - item.passed, filter)
                : element("span.faint", item.ran > 0 ? "nobody" : "not run"),
        ),
        element(
            "td.wide.message",
            item.suspect && [tag("slow", "Possibly wrong"), " "],
            element("span.faint", failures.join(", ")),
            item.suspect && element("p.small", suspicionOf(problem, item)),
        ),
    );
}

/** @param {Report} report
 * @param {URLSearchParams} query */
export function casesView(report, query) {
    const problem = namedProblem(report, query) ?? report.problems[0];
    const suspects = problem.cases.filter(item => item.suspect).length;
    const aside = [
        counted(problem.cases.length, "case"),
        suspects > 0 && `, ${suspects} possibly wrong`,
    ];
    return [
        pageHeading(
            "Pass rate of each case",
            "Among the programs that ran it.",
            problemChooser(report, "cases", problem, false),
        ),
        problem.cases.length === 0
            ? emptyNote("No case was run.")
            : card(
                  problem.name,
                  aside,
                  longTable(["Case", ">Passed", "", ">Failed by", "How"], problem.cases, item =>
                      caseRow(report, problem, item),
                  ),
              ),
    ];
}
