/* Talks to `judge review`, one request at a time. classroom/review/routes.h is the other side. */
import { parseRecords, readReport, replaceSheet } from "./report.js";

/** @typedef {import("./model").Report} Report */
/** @typedef {import("./records").Field} Field */

/** @typedef {object} Answer
 * @property {"saved" | "invalid" | "conflict" | "failed"} outcome
 * @property {string} message unless it was saved */

/** @type {Record<number, Answer["outcome"]>} */
const SAVE_OUTCOMES = { 200: "saved", 400: "invalid", 409: "conflict", 413: "invalid" };
const ANSWER_PATIENCE_MS = 30000;

export const session = {
    /** It is replaced when the class has been graded again. */
    report: /** @type {Report} */ ({}),
    isLost: false,
    /** Those whose grades the last regrade changed, and what they had.
     * @type {[import("./model").Author, number | null][]} */
    regraded: [],
    /** @type {Promise<unknown>} */
    lastRequest: Promise.resolve(),
};

/** While a choice is being judged its student has no grade, so the one before is kept here.
 * @type {Map<string, number>} */
const gradesBeforeChoice = new Map();

/** What the server last said that a field holds.
 * @param {Field} field */
export function savedValue({ student, problem, field }) {
    const { authors, problems } = session.report;
    const sheet = authors.get(student)?.sheet;
    const index = problems.findIndex(({ name }) => name === problem);
    return (problem === null ? sheet : sheet?.marks[index])?.entered[field] ?? "";
}

/** @param {string} path
 * @param {object} [body] */
async function fetchText(path, body) {
    const abort = new AbortController();
    const timer = setTimeout(() => abort.abort(), ANSWER_PATIENCE_MS);
    try {
        const response = await fetch(path, {
            method: body ? "POST" : "GET",
            body: body && JSON.stringify(body),
            referrerPolicy: "same-origin", // or Firefox hides the origin
            signal: abort.signal,
        });
        return { status: response.status, text: await response.text() };
    } finally {
        clearTimeout(timer);
    }
}

/** @param {string} text all the records of the class, which has been graded again */
function replaceReport(text) {
    const before = session.report.authors;
    const report = readReport(text);
    if (!report.state) throw new Error("not the records of a class");
    session.report = report;
    session.regraded = [...session.report.authors.values()].flatMap(author => {
        const grade =
            before.get(author.key)?.sheet?.grade ?? gradesBeforeChoice.get(author.key) ?? null;
        return grade === author.sheet?.grade ? [] : [[author, grade]];
    });
    gradesBeforeChoice.clear();
}

/** @param {import("./records").AnyRecord} record */
function takeChange(record) {
    if (record.type === "state") session.report.state = record;
    if (record.type !== "sheet") return;
    const grade = session.report.authors.get(record.id)?.sheet?.grade ?? null;
    if (session.report.state?.is_judging && grade !== null)
        gradesBeforeChoice.set(record.id, grade);
    replaceSheet(session.report, record);
}

/** @param {object} request
 * @returns {Promise<Answer>} */
async function exchange(request) {
    const { generation, revision } = session.report.state ?? {};
    const { status, text } = await fetchText("sync", { generation, revision, ...request });
    if (status === 413) return { outcome: "invalid", message: "it is too much to save at once" };
    const [state, ...sheets] = parseRecords(text);
    if (state.type !== "state") throw new Error("not the server of this page");
    if (state.generation === generation) [state, ...sheets].forEach(takeChange);
    else replaceReport((await fetchText("records")).text);
    return { outcome: SAVE_OUTCOMES[status] ?? "failed", message: state.refusal ?? "" };
}

/** Saves the edits of a request, if it has any, and learns what has changed. REQUEST and SETTLE are
 * called in its turn, so that no other answer comes between them.
 * @param {() => {edits?: import("./records").Edit[], retry?: boolean}} request
 * @param {(answer: Answer) => void} [settle] */
export function synchronize(request, settle) {
    const answered = session.lastRequest.then(async () => {
        const answer = await exchange(request()).catch(() => null);
        session.isLost = !answer;
        const given = answer ?? { outcome: "failed", message: "the server does not answer" };
        settle?.(given);
        return given;
    });
    session.lastRequest = answered;
    return answered.finally(() => dispatchEvent(new Event("marks-changed")));
}
