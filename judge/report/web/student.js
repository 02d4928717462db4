/* The page of one student, or of one submission. */
import { element, withAttributes } from "./dom.js";
import { failureCard, quoted } from "./evidence.js";
import { diagnosisSentence, firstCompileError, mistakesOf } from "./grouping.js";
import { outcomeOf } from "./report.js";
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
import { addressOf, authorAddress, link, namedProblem } from "./route.js";
import { pairLink } from "./similar.js";
import { sourceListing } from "./source.js";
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
/** @typedef {import("./model").Author} Author */
/** @typedef {import("./model").Entry} Entry */
/** @typedef {import("./records").Work} Work */

/** The line that the diagnosis or the compiler blames.
 * @param {Work} work */
function blameOf(work) {
    if (work.verdict === "CE") return firstCompileError(work);
    return work.diagnosis && { ...work.diagnosis, text: diagnosisSentence(work.diagnosis) ?? "" };
}

/** The blamed file comes first.
 * @param {Work} work */
function sourceCard(work) {
    const blame = blameOf(work);
    const blamed =
        work.files.find(({ name }) => name === blame?.file) ??
        work.files.find(({ name }) => blame?.file?.endsWith(`/${name}`));
    const marks = new Map(
        blame?.line ? [[blame.line, { style: ".blamed", sign: "▶", remark: blame.text }]] : [],
    );
    const listing = card(
        "Source",
        blamed && blame?.line ? `line ${blame.line} is marked` : work.language,
        blamed && sourceListing(blamed, marks),
        work.files.filter(file => file !== blamed).map(file => sourceListing(file, new Map())),
    );
    return work.files.length > 0 && listing;
}

/** @param {Entry} entry */
function entryTiles(entry) {
    const { work, problem, score, passed, slowest_us } = entry;
    const { cases, limits } = work;
    const most = problem.max_score ?? work.max_score;
    const kib = cases.reduce((largest, run) => Math.max(largest, run[3]), 0);
    const outcome = outcomeOf(entry);
    const ran = cases.length > 0;
    return tiles([
        ["Verdict", element(`span.ink.${OUTCOMES[outcome].tone}`, outcomeTitle(outcome))],
        ["Score", scoreText(score), score !== null && most !== null && `of ${most}`],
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

/** What there is to know of the mark, or of the expectation.
 * @param {Entry} entry */
function standingRemarks({ author: { sheet }, mark, work }) {
    const overridden = (/** @type {string} */ text) => remark(tag("plain", "Overridden"), text);
    const expectation = [`expected: ${work.expected}`, ...(work.reasons ?? [])];
    return [
        mark?.reason && remark(badge(mark.status), mark.reason),
        work.level && remark(levelTag(work.level), expectation.join("; ")),
        work.verdict === "JE" && !mark?.reason && remark(badge("JE"), work.message),
        sheet?.overridden && overridden("You set the grade."),
        mark?.overridden && overridden(`You set the score. As judged: ${scoreText(work.score)}.`),
        mark?.late &&
            remark(tag("slow", "Late"), `It costs ${mark.penalty_percent}% of the score.`),
        ...[sheet?.comment, mark?.comment].map(
            text => text && remark(tag("plain", "Comment"), text),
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
    const remarks = [...standingRemarks(entry), ...companyRemarks(report, entry)].filter(Boolean);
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
        entryTiles(entry),
        remarks.length > 0 && element("ul.card.remarks", remarks),
        element(
            "div.split",
            findings.length > 0 && element("div.stack", findings),
            sourceCard(work),
        ),
        runsCard(work),
    ];
}

/** @param {Report} report
 * @param {Author} author
 * @param {import("./model").Problem} problem */
function neighbourLinks(report, author, problem) {
    const all = [...report.authors.values()];
    const step = (/** @type {string} */ label, /** @type {number} */ offset) => {
        const other = all[all.indexOf(author) + offset];
        return (
            other &&
            withAttributes(link("a", authorAddress(other, problem), label), { title: other.name })
        );
    };
    return (
        all.length > 1 &&
        withAttributes(element("nav.chooser", step("← Previous", -1), step("Next →", 1)), {
            "aria-label": `Other ${report.noun}s`,
        })
    );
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
              sheet.grade === null
                  ? "No grade"
                  : `Grade ${gradeText(sheet.grade)} of ${report.course?.scale}`,
              sheet.id !== sheet.name && `Id ${sheet.id}`,
              sheet.feedback,
          ]
        : [`Submission for ${entry.problem.name}`];
    const tabs = entries.map(other =>
        withAttributes(
            link(
                "a",
                authorAddress(author, other.problem),
                other.problem.name,
                " ",
                badge(outcomeOf(other)),
            ),
            { "aria-current": other === entry && "true" },
        ),
    );
    return [
        pageHeading(
            author.name,
            lead.filter(Boolean).join(" · "),
            neighbourLinks(report, author, entry.problem),
        ),
        tabs.length > 1 &&
            withAttributes(element("nav.chooser", tabs), { "aria-label": "Problem" }),
        ...entrySections(report, entry),
    ];
}
