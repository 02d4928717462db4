/* The rows, the columns and the filters that the matrix may have. */
import { element, withAttributes } from "./dom.js";
import { isToMark, outcomeOf, statusOf } from "./report.js";
import { BANDS, bandOf, bandText } from "./overview.js";
import { OUTCOMES, badge, authorLink, levelTag, outcomeTitle, tag } from "./parts.js";
import { authorAddress, link } from "./route.js";
import { gradeText, scoreText, timeText } from "./words.js";

/** @typedef {import("./model").Report} Report */
/** @typedef {import("./model").Problem} Problem */
/** @typedef {import("./model").Author} Author */
/** @typedef {import("./model").Entry} Entry */

/** @typedef {object} Column
 * @property {string} key in the address
 * @property {string} title
 * @property {string} style its classes, each after a dot
 * @property {(author: Author) => string | number | null} value to sort by; null comes last
 * @property {(author: Author, problem?: Problem, list?: string) => HTMLElement} cell whose links
 *     lead to that problem, within that list */

/** @typedef {object} Filter
 * @property {string} key
 * @property {string} title
 * @property {string} group
 * @property {(entry: Entry) => unknown} holds */

/** @param {Author} author
 * @param {Problem} problem */
function entryOf(author, problem) {
    return author.entries[author.sheet ? problem.index : 0];
}

/** A score counts for nothing once the teacher has set the grade.
 * @param {Entry} entry */
function countingScore({ author, score }) {
    return author.sheet?.entered.grade ? null : score;
}

/** @param {string} outcome */
function outcomeRank(outcome) {
    return Object.keys(OUTCOMES).indexOf(outcome);
}

/** @param {string} key
 * @param {string} title
 * @param {(author: Author) => number | null} value
 * @param {(value: number | null) => string} text
 * @returns {Column} */
function numberColumn(key, title, value, text) {
    const cell = (/** @type {Author} */ author) => element("td.number", text(value(author)));
    return { key, title, style: ".number", value, cell };
}

/** @param {Report} report
 * @returns {Column} */
function nameColumn(report) {
    return {
        key: "name",
        title: report.course ? "Student" : "Submission",
        style: ".name",
        value: author => author.name,
        cell: (author, problem, list) =>
            withAttributes(
                element(
                    "th.name",
                    authorLink(author, problem, list),
                    author.sheet?.name === author.name &&
                        author.key !== author.name &&
                        element("span.faint", ` ${author.key}`),
                    author.sheet?.marks.some(mark => mark.late) && [" ", tag("none", "Late")],
                    author.sheet?.status === "unmarked" && [" ", badge("unmarked")],
                ),
                { scope: "row", title: author.name },
            ),
    };
}

/** The score is left out if it only repeats the grade.
 * @param {Problem} problem
 * @returns {Column[]} */
function summaryColumns(problem) {
    const repeats = problem.entries.every(one => {
        const [score, grade] = [countingScore(one), one.author.sheet?.grade ?? NaN];
        return one.mark && (score === null || Math.abs(score - grade) < 0.01);
    });
    const entry = (/** @type {Author} */ author) => entryOf(author, problem);
    /** @type {Column} */
    const expectation = {
        key: "level",
        title: "Check",
        style: "",
        value: author =>
            ["error", "fault", "warning", "skipped", "passed"].indexOf(
                entry(author).work.level ?? "",
            ),
        cell: author => element("td", levelTag(entry(author).work.level ?? "")),
    };
    return [
        {
            key: "verdict",
            title: "Verdict",
            style: "",
            value: author => outcomeRank(outcomeOf(entry(author))),
            cell: author => element("td", badge(outcomeOf(entry(author)))),
        },
        ...(problem.review ? [expectation] : []),
        ...(repeats
            ? []
            : [numberColumn("score", "Score", author => countingScore(entry(author)), scoreText)]),
        numberColumn("time", "Time", author => entry(author).slowest_us, timeText),
    ];
}

/** @param {import("./records").Run | undefined} run */
function runCell(run) {
    if (!run) return withAttributes(element("td.run", "·"), { "aria-label": "not run" });
    const [name, verdict, cpu_us, , message] = run;
    const { sign, tone } = OUTCOMES[verdict];
    const title = `${name}: ${outcomeTitle(verdict)}, ${timeText(cpu_us)}\n${message ?? ""}`;
    return withAttributes(element(`td.run.${tone}`, sign), { title: title.trim() });
}

/** @param {Problem} problem
 * @param {import("./model").Case} item
 * @returns {Column} */
function caseColumn(problem, item) {
    const run = (/** @type {Author} */ author) => entryOf(author, problem).runs[item.index];
    return {
        key: `case-${item.index}`,
        title: item.suspect ? `⚠ ${item.name}` : item.name,
        style: item.suspect ? ".case.suspect" : ".case",
        value: author => (run(author) ? -outcomeRank(run(author)?.[1] ?? "") : null),
        cell: author => runCell(run(author)),
    };
}

/** @param {Problem} problem
 * @returns {Column} */
function problemColumn(problem) {
    return {
        key: `problem-${problem.index}`,
        title: problem.name,
        style: ".number",
        value: author => countingScore(entryOf(author, problem)),
        cell: (author, _, list) =>
            element(
                "td.number",
                link(
                    "a.plain-link",
                    authorAddress(author, problem, list),
                    scoreText(countingScore(entryOf(author, problem))),
                    " ",
                    badge(outcomeOf(entryOf(author, problem))),
                ),
            ),
    };
}

/** Without a problem there is a column for each problem, and with one, for each of CASES.
 * @param {Report} report
 * @param {Problem | undefined} problem
 * @param {import("./model").Case[]} cases */
export function columnsOf(report, problem, cases) {
    const grade = numberColumn("grade", "Grade", author => author.sheet?.grade ?? null, gradeText);
    return [
        nameColumn(report),
        ...(report.course ? [grade] : []),
        ...(problem ? summaryColumns(problem) : report.problems.map(problemColumn)),
        ...(problem ? cases.map(item => caseColumn(problem, item)) : []),
    ];
}

/** @param {number} scale
 * @returns {Filter[]} */
function gradeFilters(scale) {
    return Array.from({ length: BANDS }, (_, band) => ({
        key: `band-${band}`,
        title: `Grade ${bandText(band, scale)}`,
        group: "Grade",
        holds: ({ author: { sheet } }) =>
            typeof sheet?.grade === "number" && bandOf(sheet.grade, scale) === band,
    }));
}

/** @param {Report} report
 * @param {Problem | undefined} problem
 * @returns {Filter[]} */
export function filtersOf(report, problem) {
    /** @param {string} key
     * @param {string} title
     * @param {string} group
     * @param {(entry: Entry) => unknown} holds */
    const filter = (key, title, group, holds) => ({ key, title, group, holds });
    const present = new Set(
        (problem ? [problem] : report.problems).flatMap(({ entries }) => entries.map(outcomeOf)),
    );
    return [
        filter("failed", "Not accepted", "Verdict", entry => outcomeOf(entry) !== "AC"),
        ...Object.keys(OUTCOMES)
            .filter(outcome => present.has(/** @type {any} */ (outcome)))
            .map(outcome =>
                filter(
                    outcome,
                    outcomeTitle(outcome),
                    "Verdict",
                    entry => outcomeOf(entry) === outcome,
                ),
            ),
        ...(report.course
            ? [
                  filter("to-mark", "Left to mark", "Marking", isToMark),
                  filter(
                      "unmarked",
                      "Unmarked",
                      "Marking",
                      entry => statusOf(entry) === "unmarked",
                  ),
              ]
            : []),
        report.course
            ? filter("late", "Late", "Hand-in", entry => entry.mark?.late)
            : filter(
                  "unexpected",
                  "Not as expected",
                  "Check",
                  entry => entry.work.level === "fault",
              ),
        ...(report.course ? gradeFilters(report.course.scale) : []),
        ...(problem?.cases ?? [])
            .filter(item => item.passed < item.ran)
            .map(item =>
                filter(
                    `fails-${item.index}`,
                    `Fails ${item.name}`,
                    "Case",
                    entry => (entry.runs[item.index]?.[1] ?? "AC") !== "AC",
                ),
            ),
    ];
}
