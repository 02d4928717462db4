/* The rows, the columns and the filters that the matrix may have. */
import { element, withAttributes } from "./dom.js";
import { outcomeOf } from "./report.js";
import { BANDS, bandOf, bandText } from "./overview.js";
import { OUTCOMES, badge, entrantLink, levelTag, outcomeTitle, tag } from "./parts.js";
import { gradeText, scoreText, timeText } from "./words.js";

/** @typedef {import("./model").Report} Report */
/** @typedef {import("./model").Problem} Problem */
/** @typedef {import("./model").Entrant} Entrant */
/** @typedef {import("./model").Entry} Entry */

/** @typedef {object} Column
 * @property {string} key in the address
 * @property {string} title
 * @property {string} style its classes, each after a dot
 * @property {(entrant: Entrant) => string | number | null} value to sort by; null comes last
 * @property {(entrant: Entrant) => HTMLElement} cell */

/** @typedef {object} Filter
 * @property {string} key
 * @property {string} title
 * @property {string} group
 * @property {(entrant: Entrant) => boolean} keeps */

/** @param {Entrant} entrant
 * @param {Problem} problem */
function entryOf(entrant, problem) {
    return entrant.entries[entrant.sheet ? problem.index : 0];
}

/** @param {string} outcome */
function outcomeRank(outcome) {
    return Object.keys(OUTCOMES).indexOf(outcome);
}

/** @param {string} key
 * @param {string} title
 * @param {(entrant: Entrant) => number | null} value
 * @param {(value: number | null) => string} text
 * @returns {Column} */
function numberColumn(key, title, value, text) {
    const cell = (/** @type {Entrant} */ entrant) => element("td.number", text(value(entrant)));
    return { key, title, style: ".number", value, cell };
}

/** @param {Report} report
 * @param {Problem} [problem]
 * @returns {Column} */
function nameColumn(report, problem) {
    return {
        key: "name",
        title: report.course ? "Student" : "Submission",
        style: ".name",
        value: entrant => entrant.name,
        cell: entrant =>
            withAttributes(
                element(
                    "th.name",
                    entrantLink(entrant, problem),
                    entrant.sheet?.name === entrant.name &&
                        entrant.key !== entrant.name &&
                        element("span.faint", ` ${entrant.key}`),
                    entrant.sheet?.marks.some(mark => mark.late) && [" ", tag("none", "Late")],
                ),
                { scope: "row", title: entrant.name },
            ),
    };
}

/** The score is left out if it only repeats the grade.
 * @param {Problem} problem
 * @returns {Column[]} */
function summaryColumns(problem) {
    const repeats = problem.entries.every(({ entrant, score }) => entrant.sheet?.grade === score);
    const entry = (/** @type {Entrant} */ entrant) => entryOf(entrant, problem);
    /** @type {Column} */
    const expectation = {
        key: "level",
        title: "Check",
        style: "",
        value: entrant =>
            ["error", "fault", "warning", "skipped", "passed"].indexOf(
                entry(entrant).work.level ?? "",
            ),
        cell: entrant => element("td", levelTag(entry(entrant).work.level ?? "")),
    };
    return [
        {
            key: "verdict",
            title: "Verdict",
            style: "",
            value: entrant => outcomeRank(outcomeOf(entry(entrant))),
            cell: entrant => element("td", badge(outcomeOf(entry(entrant)))),
        },
        ...(problem.review ? [expectation] : []),
        ...(repeats
            ? []
            : [numberColumn("score", "Score", entrant => entry(entrant).score, scoreText)]),
        numberColumn("time", "Time", entrant => entry(entrant).slowest_us, timeText),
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
    const run = (/** @type {Entrant} */ entrant) => entryOf(entrant, problem).runs[item.index];
    return {
        key: `case-${item.index}`,
        title: item.suspect ? `⚠ ${item.name}` : item.name,
        style: item.suspect ? ".case.suspect" : ".case",
        value: entrant => (run(entrant) ? -outcomeRank(run(entrant)?.[1] ?? "") : null),
        cell: entrant => runCell(run(entrant)),
    };
}

/** @param {Problem} problem
 * @returns {Column} */
function problemColumn(problem) {
    return {
        key: `problem-${problem.index}`,
        title: problem.name,
        style: ".number",
        value: entrant => entryOf(entrant, problem).score,
        cell: entrant =>
            element(
                "td.number",
                scoreText(entryOf(entrant, problem).score),
                " ",
                badge(outcomeOf(entryOf(entrant, problem))),
            ),
    };
}

/** Without a problem there is a column for each problem, and with one, for each of CASES.
 * @param {Report} report
 * @param {Problem | undefined} problem
 * @param {import("./model").Case[]} cases */
export function columnsOf(report, problem, cases) {
    const grade = numberColumn(
        "grade",
        "Grade",
        entrant => entrant.sheet?.grade ?? null,
        gradeText,
    );
    return [
        nameColumn(report, problem),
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
        keeps: ({ sheet }) =>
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
    const filter = (key, title, group, holds) => ({
        key,
        title,
        group,
        keeps: (/** @type {Entrant} */ entrant) =>
            (problem ? [entryOf(entrant, problem)] : entrant.entries).some(holds),
    });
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
