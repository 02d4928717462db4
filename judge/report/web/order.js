/* The students as the matrix lists them, and the way from one to the next. */
import { columnsOf, filtersOf } from "./columns.js";
import { element, withAttributes } from "./dom.js";
import { drafts, sendDrafts } from "./drafts.js";
import { focusMarking } from "./marking.js";
import { isToMark } from "./report.js";
import { authorAddress, currentRoute, goTo, link, namedProblem } from "./route.js";
import { compareNames, searchFor } from "./words.js";

/** @typedef {import("./model").Report} Report */
/** @typedef {import("./model").Problem} Problem */
/** @typedef {import("./model").Author} Author */

/** @typedef {object} Row
 * @property {Author} author
 * @property {Problem | undefined} problem the one that the row was listed for */

const LIST_PARAMETERS = ["problem", "find", "show", "sort", "order"];

/** The problem that the matrix shows, or none if it shows all.
 * @param {Report} report
 * @param {URLSearchParams} query */
export function listedProblem(report, query) {
    const offersAll = report.kind === "class" && report.problems.length > 1;
    return namedProblem(report, query) ?? (offersAll ? undefined : report.problems[0]);
}

/** @param {Report} report
 * @param {URLSearchParams} query of the matrix
 * @returns {Row[]} */
export function rowsOf(report, query) {
    const problem = listedProblem(report, query);
    const authors = problem?.entries.map(entry => entry.author) ?? [...report.authors.values()];
    const filter = filtersOf(report, problem).find(({ key }) => key === query.get("show"));
    const columns = columnsOf(report, problem, problem?.cases ?? []);
    const column = columns.find(({ key }) => key === query.get("sort")) ?? columns[0];
    const sign = query.get("order") === "descending" ? -1 : 1;
    const isFound = searchFor(query.get("find") ?? "");
    const rows = authors.flatMap(author => {
        const entries = author.entries.filter(entry => !problem || entry.problem === problem);
        const kept = filter ? entries.find(filter.holds) : entries[0];
        if (!kept || !isFound(`${author.name} ${author.sheet?.id ?? ""}`)) return [];
        const isAboutProblem = problem || (filter && filter.group !== "Grade");
        return [
            {
                author,
                problem: isAboutProblem ? kept.problem : undefined,
                value: column.value(author),
            },
        ];
    });
    return rows.sort(({ value: a }, { value: b }) => {
        if (a === null || b === null) return Number(a === null) - Number(b === null);
        return sign * (typeof a === "string" ? compareNames(a, String(b)) : a - Number(b));
    });
}

/** What a student's address needs in order to know the list that it was opened from.
 * @param {URLSearchParams} query of the matrix */
export function listParameter(query) {
    return String(
        new URLSearchParams([...query].filter(([name]) => LIST_PARAMETERS.includes(name))),
    );
}

/** Marking changes who passes a filter and where they sort, so a list stays as it was when it was
 * left for a student.
 * @type {{list?: string, rows: [key: string, problem: number | undefined][]}} */
const followedList = { rows: [] };

export function forgetList() {
    followedList.list = undefined;
}

/** @param {Report} report
 * @param {string} list
 * @returns {Row[]} */
function rowsOfList(report, list) {
    if (followedList.list !== list) {
        const rows = rowsOf(report, new URLSearchParams(list));
        followedList.list = list;
        followedList.rows = rows.map(({ author, problem }) => [author.key, problem?.index]);
    }
    return followedList.rows.flatMap(([key, index]) => {
        const author = report.authors.get(key);
        return author ? [{ author, problem: report.problems[index ?? -1] }] : [];
    });
}

/** @param {Report} report
 * @param {import("./model").Entry} entry */
export function neighbourLinks(report, { author, problem }) {
    const own = report.kind === "contest" ? `problem=${problem.index}` : "";
    const list = currentRoute().query.get("list") ?? own;
    const rows = rowsOfList(report, list);
    const place = rows.findIndex(row => row.author === author);
    const step = (/** @type {string} */ label, /** @type {Row=} */ row) =>
        row &&
        withAttributes(link("a", authorAddress(row.author, row.problem ?? problem, list), label), {
            title: row.author.name,
        });
    return (
        rows.length > 1 &&
        place >= 0 &&
        withAttributes(
            element(
                "nav.chooser.neighbours",
                step("← Previous", rows[place - 1]),
                element("span.faint", `${place + 1} of ${rows.length}`),
                step("Next →", rows[place + 1]),
            ),
            { "aria-label": `Other ${report.noun}s` },
        )
    );
}

/** @param {import("./model").Entry} entry */
function isBeingSaved({ author, problem }) {
    return [...drafts.values()].some(
        draft =>
            draft.stage === "waiting" &&
            draft.student === author.key &&
            (draft.problem ?? problem.name) === problem.name,
    );
}

/** Goes through the list, round to its start, and then through the rest of the class. It does not
 * wait for the save, so that the next key already goes to the next student.
 * @param {Report} report */
export function goToNextUnmarked(report) {
    sendDrafts();
    const { view, query } = currentRoute();
    const author = view === "student" ? report.authors.get(query.get("id") ?? "") : undefined;
    const current = author?.entries[namedProblem(report, query)?.index ?? 0];
    const list = query.get("list") ?? "";
    const only = namedProblem(report, new URLSearchParams(list));
    const listed = rowsOfList(report, list)
        .flatMap(row => row.author.entries)
        .filter(entry => !only || entry.problem === only);
    const place = current ? listed.indexOf(current) : -1;
    const everyone = [...report.authors.values()].flatMap(({ entries }) => entries);
    const next = [...listed.slice(place + 1), ...listed, ...everyone].find(
        entry => entry !== current && isToMark(entry) && !isBeingSaved(entry),
    );
    goTo(
        next
            ? authorAddress(next.author, next.problem, listed.includes(next) ? list : "")
            : "#upload",
    );
    if (next) focusMarking();
}
