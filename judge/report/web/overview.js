/* The first view: how it went, and where to look next. */
import { element, measured, withAttributes } from "./dom.js";
import { mistakesOf } from "./grouping.js";
import { howToMark } from "./marking.js";
import { likelyCause } from "./mistakes.js";
import { groupBy, outcomeOf } from "./report.js";
import {
    OUTCOMES,
    badge,
    card,
    outcomeBar,
    outcomeTitle,
    pageHeading,
    tag,
    tiles,
} from "./parts.js";
import { concernLink, concernsOf } from "./review.js";
import { addressOf, link } from "./route.js";
import { similarDigestRows } from "./similar.js";
import { markingProgress } from "./upload.js";
import { counted, scoreText, timeText } from "./words.js";

/** @typedef {import("./model").Report} Report */
/** @typedef {import("./model").Problem} Problem */

export const BANDS = 10;
const DIGEST_ROWS = 5;

/** Which tenth of the scale a grade lies in. The last one has the full grade too.
 * @param {number} grade
 * @param {number} scale */
export function bandOf(grade, scale) {
    return Math.min(Math.floor((grade * BANDS) / scale + 1e-9), BANDS - 1);
}

/** @param {number} band
 * @param {number} scale */
export function bandText(band, scale) {
    const [from, to] = [band, band + 1].map(edge => scoreText((edge * scale) / BANDS));
    return `${from} to ${band < BANDS - 1 ? "under " : ""}${to}`;
}

/** @param {number[]} grades
 * @param {number} scale */
function histogram(grades, scale) {
    const counts = Array(BANDS).fill(0);
    grades.forEach(grade => counts[bandOf(grade, scale)]++);
    const columns = counts.map((count, band) => {
        const label = `${bandText(band, scale)}: ${counted(count, "student")}`;
        return withAttributes(
            link(
                "a",
                addressOf("matrix", { show: `band-${band}` }),
                measured("span.column", count / Math.max(...counts), element("b", count || "")),
            ),
            { "aria-label": label, title: label },
        );
    });
    const edges = Array.from({ length: BANDS + 1 }, (_, edge) =>
        measured("span", edge / BANDS, scoreText((edge * scale) / BANDS)),
    );
    return element("div.histogram", element("div.columns", columns), element("div.axis", edges));
}

/** @param {Problem} problem */
function problemSummary(problem) {
    const groups = groupBy(problem.entries, outcomeOf);
    const counts = new Map([...groups].map(([outcome, entries]) => [outcome, entries.length]));
    const legend = Object.keys(OUTCOMES)
        .filter(outcome => counts.has(outcome))
        .map(outcome =>
            element(
                "li",
                link(
                    "a",
                    addressOf("matrix", { problem: problem.index, show: outcome }),
                    element(`span.swatch.${OUTCOMES[outcome].tone}`),
                    outcomeTitle(outcome),
                    element("b", counts.get(outcome)),
                ),
            ),
        );
    const { review } = problem;
    return element(
        "div.problem",
        element(
            "h3",
            link("a", addressOf("matrix", { problem: problem.index }), problem.name),
            review && (review.passed ? tag("good", "Passed") : tag("bad", "Failed")),
            element(
                "span.faint",
                counted(problem.cases.length, "case"),
                review && review.limit_ms > 0 && `, limit ${timeText(1000 * review.limit_ms)}`,
            ),
        ),
        outcomeBar(counts),
        element("ul.legend", legend),
    );
}

/** The first few rows of another view.
 * @param {string} title
 * @param {string} view
 * @param {string} ifEmpty
 * @param {import("./dom.js").Content[][]} rows */
function digest(title, view, ifEmpty, rows) {
    return card(
        title,
        link("a", addressOf(view), "See all"),
        rows.length === 0
            ? element("p.faint", ifEmpty)
            : element(
                  "ul.digest",
                  rows.map(row => element("li", ...row)),
              ),
    );
}

/** @param {import("./model").Concern} concern */
function concernRow(concern) {
    const kind = element("span.faint", ` · ${concern.heading}`);
    return [element("div", concernLink(concern), kind, element("p", concern.reason))];
}

/** @param {Report} report
 * @param {import("./model").Mistake} mistake */
function mistakeRow(report, mistake) {
    const details = [report.problems.length > 1 && mistake.problem.name, likelyCause(mistake)];
    const like = mistake.entries[0].author.key;
    const group = addressOf("mistakes", { problem: mistake.problem.index, like });
    const remark = element("p.faint", details.filter(Boolean).join(" · "));
    return [
        element("b.figure", mistake.entries.length),
        badge(mistake.entries[0].work.verdict ?? ""),
        element("div", element("p", link("a", group, mistake.title)), remark),
    ];
}

/** @param {Report} report */
function digests(report) {
    // Each kind gets its turn, so that many of one do not hide a possibly wrong case.
    const pressing = concernsOf(report).filter(concern => concern.pressing);
    const kinds = [...groupBy(pressing, concern => concern.heading).values()];
    const concerns = kinds.flatMap(kind => kind.slice(0, Math.ceil(DIGEST_ROWS / kinds.length)));
    const shared = mistakesOf(report.problems).filter(mistake => mistake.entries.length > 1);
    const similar = similarDigestRows(report, DIGEST_ROWS);
    return [
        digest("To review", "review", "Nothing is pressing.", concerns.map(concernRow)),
        digest(
            "Shared mistakes",
            "mistakes",
            "No two programs failed in the same way.",
            shared.slice(0, DIGEST_ROWS).map(mistake => mistakeRow(report, mistake)),
        ),
        similar.length > 0 && digest("Similar programs", "similar", "", similar),
    ];
}

/** @param {Report} report
 * @param {number} scale */
function classOverview(report, scale) {
    const sheets = [...report.authors.values()].flatMap(author => author.sheet ?? []);
    const grades = sheets.flatMap(sheet => sheet.grade ?? []).sort((a, b) => a - b);
    const statuses = groupBy(sheets, sheet => sheet.status);
    const count = (/** @type {string} */ status) => statuses.get(status)?.length ?? 0;
    const middle = (grades[(grades.length - 1) >> 1] + grades[grades.length >> 1]) / 2;
    const mean = grades.reduce((a, b) => a + b, 0) / grades.length;
    const average = (/** @type {number} */ value) => scoreText(grades.length > 0 ? value : null, 2);
    const hasRubric = report.course?.problems.some(({ rubric }) => rubric.length > 0);
    /** @type {[string, number][]} */
    const unmarked = hasRubric ? [["Unmarked", count("unmarked")]] : [];
    return [
        pageHeading(
            report.problems.map(problem => problem.name).join(", "),
            `${counted(sheets.length, "student")}, graded out of ${scale}.`,
        ),
        tiles([
            ["Graded", count("graded"), `of ${sheets.length}`],
            ["Mean", average(mean), `of ${scale}`],
            ["Median", average(middle), `of ${scale}`],
            ["Need review", count("needs_review")],
            ...unmarked,
            ["Missing", count("missing")],
        ]),
        report.state ? markingProgress(report) : howToMark(),
        element(
            "div.grid",
            card("Grades", counted(grades.length, "student"), histogram(grades, scale)),
            card("Verdicts", null, report.problems.map(problemSummary)),
            digests(report),
        ),
    ];
}

/** @param {Report} report */
function contestOverview(report) {
    const failed = report.problems.filter(problem => !problem.review?.passed).length;
    const levels = report.problems.flatMap(({ entries }) => entries.map(({ work }) => work.level));
    const judged = levels.filter(level => level !== "skipped");
    const expected = judged.filter(level => level === "passed" || level === "warning");
    const kinds = groupBy(concernsOf(report), concern => concern.heading);
    const count = (/** @type {string} */ heading) => kinds.get(heading)?.length ?? 0;
    const faults = count("Faults") + count("Not as expected") + count("Judge errors");
    const strictRemark = (/** @type {string} */ heading) =>
        failed > 0 && faults === 0 && count(heading) > 0 && "fail under --strict";
    return [
        pageHeading(failed > 0 ? "Verification failed" : "Verification passed", [
            counted(report.problems.length, "problem"),
            ", ",
            counted(levels.length, "submission"),
            ".",
        ]),
        tiles([
            ["Problems passed", report.problems.length - failed, `of ${report.problems.length}`],
            ["As expected", expected.length, `of ${judged.length}`],
            ["Faults and errors", faults],
            ["Warnings", count("Warnings"), strictRemark("Warnings")],
            ["Skipped", count("Skipped"), strictRemark("Skipped")],
        ]),
        card("Verdicts", null, report.problems.map(problemSummary)),
        element("div.grid", digests(report)),
    ];
}

/** @param {Report} report */
export function overviewView(report) {
    return report.course ? classOverview(report, report.course.scale) : contestOverview(report);
}
