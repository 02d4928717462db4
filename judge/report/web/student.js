/* The page of one student, or of one submission. */
import { element, withAttributes } from "./dom.js";
import { failureCard, quoted } from "./evidence.js";
import { RUBRIC_FIELD } from "./fields.js";
import { fileCards } from "./files.js";
import { mistakesOf } from "./grouping.js";
import { live } from "./live.js";
import { howToMark, markingCard } from "./marking.js";
import { neighbourLinks } from "./order.js";
import { outcomeOf, statusOf } from "./report.js";
import {
    OUTCOMES,
    badge,
    card,
    emptyNote,
    levelTag,
    longTable,
    outcomeTitle,
    pageHeading,
    tag,
    tiles,
} from "./parts.js";
import { addressOf, authorAddress, currentRoute, link, namedProblem } from "./route.js";
import { pairLink, similarGroupLinks } from "./similar.js";
import {
    counted,
    gradeText,
    percentText,
    pointsText,
    scoreText,
    sizeText,
    timeText,
} from "./words.js";

/** @typedef {import("./model").Report} Report */
/** @typedef {import("./model").Entry} Entry */
/** @typedef {import("./records").Work} Work */

/** @typedef {[string, import("./dom.js").Content, import("./dom.js").Content?]} Tile */

/** What the student gets comes first. A score is only shown where it is a part of that.
 * @param {Report} report
 * @param {Entry} entry
 * @returns {Tile[]} */
function markTiles(report, { author: { sheet }, work, problem, score }) {
    const most = problem.max_score ?? work.max_score;
    /** @type {Tile} */
    const scoreTile = ["Score", scoreText(score), score !== null && most !== null && `of ${most}`];
    if (!sheet) return [scoreTile];
    /** @type {Tile} */
    const gradeTile = ["Grade", gradeText(sheet.grade), `of ${report.course?.scale}`];
    return report.problems.length > 1 && !sheet.entered.grade
        ? [gradeTile, scoreTile]
        : [gradeTile];
}

/** @param {Report} report
 * @param {Entry} entry */
function entryTiles(report, entry) {
    const { work, passed, slowest_us } = entry;
    const { cases, limits } = work;
    const kib = cases.reduce((largest, run) => Math.max(largest, run[3]), 0);
    const outcome = work.verdict ?? outcomeOf(entry);
    const ran = cases.length > 0;
    return tiles([
        ...markTiles(report, entry),
        ["Verdict", element(`span.ink.${OUTCOMES[outcome].tone}`, outcomeTitle(outcome))],
        [
            "Cases passed",
            ran ? passed : "–",
            ran && `of ${Math.max(work.chosen_cases, cases.length)}`,
        ],
        ["Slowest case", timeText(slowest_us), ran && `of ${timeText(1000 * limits.cpu_ms)}`],
        [
            "Memory",
            ran ? sizeText(1024 * kib) : "–",
            ran && `of ${sizeText(1024 * limits.memory_kib)}`,
        ],
    ]);
}

/** @param {HTMLElement} label
 * @param {import("./dom.js").Content} text */
function remark(label, text) {
    return element("li", element("span", label), element("span.message", text));
}

/** What the teacher has entered for the grade or for a problem, on a page that has no fields.
 * @param {import("./records").Entered} entered */
function enteredRemarks(entered) {
    const { adjust_by, due_at, comment } = entered;
    const rubric = Object.entries(entered)
        .filter(([field]) => field.startsWith(RUBRIC_FIELD))
        .map(([field, score]) => `${field.slice(RUBRIC_FIELD.length)}: ${score}`);
    const texts = {
        Rubric: rubric.join(", "),
        Adjusted: adjust_by,
        Extension: due_at && `Until ${due_at}`,
        Comment: comment,
    };
    return Object.entries(texts).map(([label, text]) => text && remark(tag("plain", label), text));
}

/** What there is to know of the mark, or of the expectation.
 * @param {Report} report
 * @param {Entry} entry */
function standingRemarks(report, entry) {
    const { author, problem, mark, work } = entry;
    const hasGrade = author.sheet?.entered.grade;
    const judged = work.score === null ? "" : ` As judged: ${scoreText(work.score)}.`;
    const overridden = (/** @type {string} */ text) =>
        remark(tag("plain", "Overridden"), text + judged);
    const expectation = [`expected: ${work.expected}`, ...(work.reasons ?? [])];
    const soFar =
        mark?.status === "unmarked" && `. So far ${pointsText(mark.score, problem.max_score)}.`;
    const hasRubric = report.course?.problems[problem.index].rubric.length;
    const isMarked = hasRubric && mark?.status === "graded" && !hasGrade && !mark.entered.grade;
    const failure = report.state && work.failure;
    const cost =
        hasGrade || !mark?.penalty_percent ? "nothing" : `${mark.penalty_percent}% of the score`;
    return [
        mark?.reason &&
            remark(hasGrade ? tag("none", "Before") : badge(mark.status), [
                mark.reason,
                !hasGrade && soFar,
            ]),
        isMarked && remark(tag("good", "Marked"), pointsText(mark.score, problem.max_score)),
        work.level && remark(levelTag(work.level), expectation.join("; ")),
        work.verdict === "JE" && !mark?.reason && remark(badge("JE"), work.message),
        hasGrade
            ? overridden("You set the grade.")
            : mark?.entered.grade && overridden("You set the score."),
        failure &&
            remark(badge(work.verdict ?? ""), `${failure.name}: ${failure.message ?? "failed"}`),
        mark?.late && remark(tag("slow", "Late"), `It costs ${cost}.`),
        ...[author.sheet, mark].flatMap(level =>
            level && !report.state ? enteredRemarks(level.entered) : [],
        ),
    ];
}

/** Who made the same mistake, and whose code is similar.
 * @param {Report} report
 * @param {Entry} entry */
function companyRemarks(report, entry) {
    const { author, problem } = entry;
    const mistake = mistakesOf([problem]).find(({ entries }) => entries.includes(entry));
    const others = mistake ? mistake.entries.length - 1 : 0;
    const group = addressOf("mistakes", { problem: problem.index, like: author.key });
    const sharers = `The same mistake as ${counted(others, `other ${report.noun}`)}`;
    const pairs = report.pairs
        .filter(pair => (pair.problem ?? problem.name) === problem.name)
        .filter(({ a, b }) => [a, b].some(side => side.id === author.key && !side.earlier_class));
    return [
        others > 0 && remark(tag("plain", "Shared"), link("a", group, sharers)),
        ...similarGroupLinks(report, entry).map(same => remark(tag("plain", "Similar"), same)),
        ...pairs
            .slice(0, 3)
            .map(pair =>
                remark(tag("plain", "Similar"), [
                    pairLink(report, pair),
                    `, ${percentText(pair.score)}`,
                ]),
            ),
    ];
}

/** @param {Work} work */
function groupsCard({ scoring, groups }) {
    return (
        scoring &&
        groups.length > 0 &&
        card(
            "Groups",
            null,
            longTable(["Group", "Verdict", ">Score", ""], groups, group =>
                element(
                    "tr",
                    element("td", element("code", group.name)),
                    element("td", badge(group.verdict ?? "skipped")),
                    element("td.number", pointsText(group.score, group.max_score)),
                    element("td.message.faint", group.message),
                ),
            ),
        )
    );
}

/** @param {Work} work */
function checksCard({ checks, unmet_check }) {
    return (
        checks &&
        card(
            "Checks",
            `${checks.filter(check => check.passed).length} of ${checks.length} passed`,
            unmet_check &&
                element("p.message", `“${unmet_check}” is required, so there are no points.`),
            longTable(["Check", "Result", ">Score", ""], checks, check =>
                element(
                    "tr",
                    element("td", element("code", check.name)),
                    element("td", check.passed ? tag("good", "Passed") : tag("bad", "Failed")),
                    element("td.number", pointsText(check.score, check.max_score)),
                    element("td.message", check.message),
                ),
            ),
        )
    );
}

/** @param {Work} work */
function runsCard({ cases }) {
    return (
        cases.length > 0 &&
        card(
            "Cases",
            `${cases.length} run`,
            longTable(
                ["Case", "Verdict", ">Time", ">Memory", "Message"],
                cases,
                ([name, verdict, cpu_us, kib, message]) =>
                    element(
                        "tr",
                        element("td.tight", element("code", name)),
                        element("td", badge(verdict)),
                        element("td.number", timeText(cpu_us)),
                        element("td.number", sizeText(1024 * kib)),
                        element("td.message.wide", message),
                    ),
            ),
        )
    );
}

/** @param {Report} report
 * @param {Entry} entry */
function entrySections(report, entry) {
    const { work } = entry;
    const company = companyRemarks(report, entry);
    const remarks = () => [
        ...standingRemarks(report, entry),
        ...company.map(one => one && one.cloneNode(true)),
    ];
    const files = fileCards(report, entry);
    const findings = [
        work.failure && failureCard(work.failure, work.diagnosis),
        work.verdict !== "CE" && checksCard(work),
        work.notes.length > 0 &&
            card(
                report.course ? "Repairs and notes" : "Notes",
                null,
                element(
                    "ul.notes",
                    work.notes.map(note => element("li.message", note)),
                ),
            ),
        (work.compiler_output || work.verdict === "CE") &&
            card(
                "Compiler",
                null,
                quoted(work.verdict === "CE" ? "Errors" : "Warnings", work.compiler_output) ??
                    element("p.message", work.message),
            ),
        groupsCard(work),
    ].filter(Boolean);
    return [
        live("div", () => [entryTiles(report, entry)]),
        live("ul.card.remarks", remarks),
        element(
            "div.split",
            findings.length > 0 && element("div.stack.findings", findings),
            files.length > 0 && element("div.stack", files),
        ),
        runsCard(work),
    ];
}

/** @param {Entry} entry */
function problemTabs(entry) {
    const list = currentRoute().query.get("list") ?? "";
    const tab = (/** @type {Entry} */ other) =>
        withAttributes(
            link(
                "a",
                authorAddress(entry.author, other.problem, list),
                other.problem.name,
                " ",
                badge(statusOf(other) === "unmarked" ? "unmarked" : outcomeOf(other)),
            ),
            { "aria-current": other === entry && "true" },
        );
    return live("div", () => [
        withAttributes(element("nav.chooser", entry.author.entries.map(tab)), {
            "aria-label": "Problem",
        }),
    ]);
}

/** @param {Report} report
 * @param {URLSearchParams} query */
export function authorView(report, query) {
    const author =
        report.authors.get(query.get("id") ?? "") ??
        (report.kind === "run" ? report.problems[0].entries[0].author : undefined);
    if (!author)
        return [
            pageHeading(`No such ${report.noun}`),
            emptyNote("This report does not have that id."),
        ];
    const { sheet, entries } = author;
    const entry = entries[namedProblem(report, query)?.index ?? 0] ?? entries[0];
    const lead = sheet
        ? [
              sheet.id !== sheet.name && `Id ${sheet.id}`,
              sheet.team && `Team ${sheet.team}`,
              sheet.feedback,
          ]
        : [`Submission for ${entry.problem.name}`];
    const sections = entrySections(report, entry);
    return [
        pageHeading(author.name, lead.filter(Boolean).join(" · "), neighbourLinks(report, entry)),
        entries.length > 1 && problemTabs(entry),
        report.state
            ? element("div.desk", markingCard(report, entry), element("div.stack", sections))
            : [...sections, sheet && howToMark()],
    ];
}
