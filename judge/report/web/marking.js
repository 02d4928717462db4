/* The card in which the teacher marks one student. */
import { button, element, withAttributes } from "./dom.js";
import { enterDraft, sendDrafts } from "./drafts.js";
import { RUBRIC_FIELD, choiceField, commentBox, shownValue, textField } from "./fields.js";
import { teamMarking } from "./group_marks.js";
import { live } from "./live.js";
import { goToNextUnmarked } from "./order.js";
import { card } from "./parts.js";
import { holdsBackGrade, isToMark } from "./report.js";
import { countText, gradeText } from "./words.js";

/** @typedef {import("./model").Report} Report */
/** @typedef {import("./model").Problem} Problem */
/** @typedef {import("./model").Entry} Entry */

/** Where there is one problem, its marks and its comment are those of the grade.
 * @param {Report} report
 * @param {Problem} problem */
export function ownLevel(report, problem) {
    return report.problems.length > 1 ? problem.name : null;
}

/** @param {Report} report
 * @param {Problem} problem
 * @param {string | null} level */
function plainNumberFields(report, problem, level) {
    const unit = `of ${level === null ? report.course?.scale : problem.max_score}`;
    return [
        { problem: level, field: "adjust_by", unit, placeholder: "+2 or -5" },
        { problem: level, field: "grade", unit, placeholder: "" },
    ];
}

/** @param {Report} report
 * @param {Problem} problem */
export function numberFieldsOf(report, problem) {
    const rubric = (report.course?.problems[problem.index].rubric ?? []).map(
        ({ name, points }) => ({
            problem: problem.name,
            field: RUBRIC_FIELD + name,
            unit: `of ${points}`,
            placeholder: "",
        }),
    );
    return [...rubric, ...plainNumberFields(report, problem, ownLevel(report, problem))];
}

/** @param {Entry} entry
 * @param {string} field */
function fieldOfWork({ author, problem }, field) {
    return { student: author.key, problem: problem.name, field };
}

/** @param {Entry} entry
 * @param {string} name as it was handed in */
export function chooseFile(entry, name) {
    enterDraft(fieldOfWork(entry, "use_file"), name);
    sendDrafts();
}

/** A file that is named after another problem may be meant for this one.
 * @param {Entry} entry */
function choiceFields(entry) {
    const { attempts = [] } = entry.work;
    const code = entry.author.entries
        .flatMap(({ work }) => work.files)
        .filter(file => !file.is_data && file.text);
    const names = [...new Set(code.flatMap(file => file.handed_name ?? []))];
    const [attempt, file] = ["use_attempt", "use_file"].map(field => fieldOfWork(entry, field));
    const judged = attempts.findIndex(one => one.judged) + 1;
    const policy =
        judged && !shownValue(attempt) ? `By the policy, which is ${judged}` : "By the policy";
    /** @type {[string, string][]} */
    const numbered = attempts.map(({ time }, i) => [
        String(i + 1),
        `${i + 1}, from ${time ?? "an unknown time"}`,
    ]);
    const isOpen = names.length > 1 || (names.length > 0 && !entry.work.verdict);
    return [
        (attempts.length > 1 || shownValue(attempt)) &&
            choiceField(attempt, [["", policy], ...numbered]),
        (isOpen || shownValue(file)) &&
            choiceField(file, [
                ["", "The judge's choice"],
                ...names.map(name => /** @type {[string, string]} */ ([name, name])),
            ]),
    ];
}

/** @param {Entry} entry
 * @param {string | null} level */
function extensionField({ author, mark, work }, level) {
    const { time } = work.attempts?.find(attempt => attempt.judged) ?? {};
    const unknown = mark?.late ? "The download has no times, so any date excuses the work." : "";
    const field = { student: author.key, problem: level, field: "due_at" };
    return textField(
        field,
        time ? `Handed in at ${time}.` : unknown,
        "YYYY-MM-DD or YYYY-MM-DD HH:MM",
    );
}

/** The fields of the grade where there are several problems. With one, those of the problem are
 * only shown if the file of overrides uses them.
 * @param {Report} report
 * @param {Entry} entry */
function otherLevel(report, entry) {
    const { author, problem } = entry;
    const level = report.problems.length > 1 ? null : problem.name;
    const at = (/** @type {string} */ field) => ({ student: author.key, problem: level, field });
    const isUsed = ["grade", "adjust_by", "comment"].some(field => shownValue(at(field)));
    if (level !== null && !isUsed) return false;
    const details = element(
        "details",
        element("summary", level === null ? "For all the problems" : "In the problem's own points"),
        plainNumberFields(report, problem, level).map(({ field, unit, placeholder }) =>
            textField(at(field), unit, placeholder),
        ),
        commentBox("Comment", at("comment")).box,
    );
    return withAttributes(details, { open: isUsed && "" });
}

/** Enter goes on to the next field, as it does in a spreadsheet.
 * @param {KeyboardEvent} event
 * @param {HTMLElement} panel */
function stepThroughFields(event, panel) {
    if (
        event.key !== "Enter" ||
        event.ctrlKey ||
        event.metaKey ||
        !(event.target instanceof HTMLInputElement)
    )
        return;
    const controls = /** @type {HTMLElement[]} */ ([...panel.querySelectorAll("input, textarea")]);
    controls[controls.indexOf(event.target) + 1]?.focus();
    event.preventDefault();
}

/** @param {Report} report
 * @param {Entry} entry */
export function markingCard(report, entry) {
    const { author, problem } = entry;
    const level = ownLevel(report, problem);
    const left = () => report.problems.flatMap(({ entries }) => entries).filter(isToMark).length;
    const panel = card(
        level === null ? author.name : `${author.name}, ${problem.name}`,
        live("span", () => [
            `Grade ${gradeText(author.sheet?.grade ?? null)} of ${report.course?.scale}`,
        ]),
        live("p.missing-work", () => [
            holdsBackGrade(entry) &&
                "Nothing was handed in for this problem. Set its score to give a grade.",
        ]),
        numberFieldsOf(report, problem).map(({ problem: name, field, unit, placeholder }) =>
            textField({ student: author.key, problem: name, field }, unit, placeholder),
        ),
        commentBox("Comment for the student", {
            student: author.key,
            problem: level,
            field: "comment",
        }).box,
        extensionField(entry, null),
        shownValue(fieldOfWork(entry, "due_at")) && extensionField(entry, problem.name),
        choiceFields(entry),
        otherLevel(report, entry),
        teamMarking(report, entry),
        withAttributes(
            button("button.primary", ["Next to mark", element("kbd", "Ctrl+Enter")], () =>
                goToNextUnmarked(report),
            ),
            { id: "next-to-mark" },
        ),
        live("p.faint.small", () => [
            `${countText(left())} left. Click a line's number to comment on it.`,
        ]),
    );
    panel.classList.add("marking");
    panel.addEventListener("keydown", event => stepThroughFields(event, panel));
    return panel;
}

/** Puts the cursor in the rubric, where the teacher expects it, or else where the grade is set. */
export function focusMarking() {
    const inputs = /** @type {HTMLInputElement[]} */ ([
        ...document.querySelectorAll(".marking > div input"),
    ]);
    const rubric = inputs.filter(input => input.id.includes(`-${RUBRIC_FIELD}`));
    const grade = inputs.find(input => input.id.endsWith("-grade"));
    const isMissing = document.querySelector(".missing-work")?.textContent;
    (rubric.length > 0 && !isMissing ? rubric.find(input => !input.value) : grade)?.focus({
        preventScroll: true,
    });
}

/** What a page from the disk says in place of all that. */
export function howToMark() {
    const path = location.protocol === "file:" ? decodeURIComponent(location.pathname) : "";
    const folder = path.replace(/(\/\.judge-grade)?\/[^/]*$/, "") || "FOLDER";
    const word = /^[\w./-]+$/.test(folder) ? folder : `'${folder.replaceAll("'", "'\\''")}'`;
    return element(
        "p.note.message.how-to-mark",
        "This page is a copy, and cannot change a mark. To mark by hand, run ",
        element("code", `judge review ${word}`),
        ", or put your marks in overrides.csv and grade again.",
    );
}
