/* Finds the programs that failed in the same way. */
import { commonest, groupBy } from "./report.js";
import { VERDICT_TITLES } from "./words.js";

/** @typedef {import("./records").Work} Work */

/** The judge's own objections have only a message, and so has the work in an older shard.
 * @param {Work} work
 * @returns {import("./records").CompileError} */
export function firstCompileError(work) {
    return work.compile_error ?? { text: work.message ?? "" };
}

/** A diagnosis without the place at its start.
 * @param {{text: string | null, file?: string, line?: number}} diagnosis */
export function diagnosisSentence({ text, file, line }) {
    const place = `${file}:${line}: `;
    return text?.startsWith(place) ? text.slice(place.length) : text;
}

/** Two students who make one mistake name their variables differently.
 * @param {string} text */
function withoutNames(text) {
    return text.replace(/[`‘'][A-Za-z_]\w*[`’']/g, "NAME");
}

/** @param {Work} work */
function failedChecks({ checks = [] }) {
    return checks.filter(check => !check.passed).map(check => check.name);
}

/** Programs with the same key made the same mistake. A fix tells that better than a symptom.
 * @param {Work} work
 * @returns {{key: unknown[], title: string}} */
function describe(work) {
    const { verdict, failure, diagnosis } = work;
    const reason = diagnosis && diagnosisSentence(diagnosis);
    if (verdict === "CE") {
        const { text } = firstCompileError(work);
        return { key: [withoutNames(text)], title: text };
    }
    if (verdict === "AC") {
        const title = `Failed checks: ${failedChecks(work).join(", ")}`;
        return { key: [title], title };
    }
    if (diagnosis?.suggestion) {
        const title = `Passes with a fix: ${diagnosis.suggestion.kind}`;
        return { key: [title], title };
    }
    const message = failure?.message ?? work.message ?? VERDICT_TITLES[verdict ?? ""];
    if (verdict === "RTE") {
        const exception = /\b[A-Z]\w*(?:Error|Exception)\b/.exec(failure?.errors?.text ?? "");
        const title = reason ?? (exception ? `${message} after ${exception[0]}` : message);
        return { key: [withoutNames(title).replace(/(?<!code |signal )\b\d+/g, "N")], title };
    }
    const title = failure ? `${failure.name}: ${message}` : message;
    if (verdict === "WA") return { key: [title, failure?.actual ?? failure?.output?.text], title };
    return { key: [failure?.name], title: `${VERDICT_TITLES[verdict ?? ""]} on ${failure?.name}` };
}

/** @type {Map<import("./model").Problem, import("./model").Mistake[]>} */
const mistakesByProblem = new Map();

/** A judge error is nobody's mistake.
 * @param {import("./model").Problem} problem */
function findMistakes(problem) {
    const failed = problem.entries
        .filter(({ work }) => work.verdict && work.verdict !== "JE")
        .filter(({ work }) => work.verdict !== "AC" || failedChecks(work).length > 0)
        .map(entry => ({ entry, ...describe(entry.work) }));
    const groups = groupBy(failed, ({ entry, key }) => JSON.stringify([entry.work.verdict, key]));
    return [...groups.values()].map(group => ({
        problem,
        title: commonest(group.map(member => member.title)).text,
        entries: group.map(member => member.entry),
    }));
}

/** The largest group first.
 * @param {import("./model").Problem[]} problems */
export function mistakesOf(problems) {
    return problems
        .flatMap(problem => {
            const mistakes = mistakesByProblem.get(problem) ?? findMistakes(problem);
            mistakesByProblem.set(problem, mistakes);
            return mistakes;
        })
        .sort((a, b) => b.entries.length - a.entries.length);
}
