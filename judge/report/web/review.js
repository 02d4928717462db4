/* The view of what needs a person's look, and why. */
import { suspicionOf } from "./cases.js";
import { element } from "./dom.js";
import { groupBy } from "./report.js";
import { OUTCOMES, card, emptyNote, authorLink, longTable, pageHeading } from "./parts.js";
import { addressOf, link } from "./route.js";

/** @typedef {import("./model").Report} Report */
/** @typedef {import("./model").Concern} Concern */

/** The kinds of concern, from the most pressing, and what to do about each.
 * @type {Record<string, string>} */
const ADVICE = {
    "Needs review": "These have no mark until you set one, or choose the file that counts.",
    Unmarked: "These wait for their rubric.",
    "Unlisted hand-ins": "They are graded, but no row of your roster or gradebook got the grade.",
    "Unused files": "They belong to no student, and were not graded.",
    "Judge errors": "The judge, the host or a validator failed.",
    "Not as expected": "These submissions did not get the verdict that the package asks for.",
    Faults: "These fail the verification.",
    "Possibly wrong cases": "Nearly everyone fails these. Check the input and the answer.",
    Warnings: "With --strict these fail the verification.",
    "One of several programs was chosen": "Check that the right one was graded.",
    Missing: "Nothing was handed in.",
    Skipped: "The machine had no means to check these. With --strict they fail the verification.",
};

/** @type {Record<string, string>} */
const LEVEL_HEADINGS = {
    error: "Judge errors",
    fault: "Faults",
    warning: "Warnings",
    skipped: "Skipped",
};

/** What the teacher has overridden is settled.
 * @param {import("./model").Entry} entry
 * @returns {Concern[]} */
function entryConcerns({ author, problem, mark, work }) {
    const { level, reasons, notes } = work;
    if (level && level !== "passed") {
        const heading = level === "fault" ? "Not as expected" : LEVEL_HEADINGS[level];
        const cause = level === "fault" || level === "error" ? work.message : null;
        const reason = [...(reasons ?? []), cause].filter(Boolean).join("; ");
        return [{ heading, problem, author, reason, pressing: level !== "skipped" }];
    }
    if (!mark || mark.entered.grade || author.sheet?.entered.grade) return [];
    if (mark.status !== "graded") {
        const pressing = mark.status !== "missing";
        const heading = OUTCOMES[mark.status].label;
        return [{ heading, problem, author, reason: mark.reason ?? "", pressing }];
    }
    const heading = "One of several programs was chosen";
    return mark.flagged
        ? [{ heading, problem, author, reason: notes.join("; "), pressing: true }]
        : [];
}

/** @param {import("./model").Problem} problem
 * @returns {Concern[]} */
function problemConcerns(problem) {
    const findings = (problem.review?.findings ?? []).filter(({ level }) => level !== "passed");
    return [
        ...findings.map(({ level, message }) => ({
            heading: LEVEL_HEADINGS[level],
            problem,
            reason: message,
            pressing: level !== "skipped",
        })),
        ...problem.cases
            .filter(item => item.suspect)
            .map(item => ({
                heading: "Possibly wrong cases",
                problem,
                reason: `${item.name}: ${suspicionOf(problem, item)}`,
                pressing: true,
            })),
        ...problem.entries.flatMap(entryConcerns),
    ];
}

/** @param {Report} report
 * @returns {Concern[]} */
function classConcerns({ course }) {
    const lists = { "Unlisted hand-ins": course?.strangers, "Unused files": course?.strays };
    return Object.entries(lists).flatMap(([heading, reasons = []]) =>
        reasons.map(reason => ({ heading, reason, pressing: true })),
    );
}

/** The most pressing first.
 * @param {Report} report */
export function concernsOf(report) {
    const order = Object.keys(ADVICE);
    return report.problems
        .flatMap(problemConcerns)
        .concat(classConcerns(report))
        .sort((a, b) => order.indexOf(a.heading) - order.indexOf(b.heading));
}

/** @param {Concern} concern */
export function concernLink({ author, problem }) {
    if (author) return authorLink(author, problem);
    return problem
        ? link("a", addressOf("cases", { problem: problem.index }), problem.name)
        : link("a", addressOf("matrix"), "The class");
}

/** @param {Report} report
 * @param {string} heading
 * @param {Concern[]} concerns */
function concernsCard(report, heading, concerns) {
    const rows = longTable(["Where", "Why"], concerns, concern =>
        element(
            "tr",
            element(
                "td.who",
                concernLink(concern),
                concern.author &&
                    report.problems.length > 1 &&
                    element("p.small.faint", concern.problem?.name),
            ),
            element("td.message", concern.reason),
        ),
    );
    return card([heading, element("span.count", concerns.length)], ADVICE[heading], rows);
}

/** @param {Report} report */
export function reviewView(report) {
    const kinds = [...groupBy(concernsOf(report), concern => concern.heading)];
    return [
        pageHeading("To review", "What needs a look, and why."),
        kinds.length === 0 && emptyNote("Nothing needs review."),
        ...kinds.map(([heading, concerns]) => concernsCard(report, heading, concerns)),
    ];
}
