/* The matrix of students by cases, which sorts and filters. Only a page of it is ever drawn. */
import { columnsOf, filtersOf } from "./columns.js";
import { button, element, fill, withAttributes } from "./dom.js";
import { groupBy } from "./report.js";
import { OUTCOMES, outcomeTitle, pageHeading, problemChooser } from "./parts.js";
import { amendRoute, currentRoute, namedProblem } from "./route.js";
import { capitalized, compareNames, counted, folded } from "./words.js";

/** @typedef {import("./model").Author} Author */
/** @typedef {import("./columns.js").Column} Column */
/** @typedef {(changes: import("./route.js").Parameters) => void} Update */

const PAGE_ROWS = 50;
const PAGE_CASES = 120;
const BROAD_CASES = 35; // more than this get the whole window

/** The parameter NAME, as a number from 0 to below COUNT.
 * @param {URLSearchParams} query
 * @param {string} name
 * @param {number} count */
function indexIn(query, name, count) {
    return Math.max(0, Math.min(parseInt(query.get(name) ?? "", 10) || 0, count - 1));
}

/** @param {Author[]} authors
 * @param {Column} column
 * @param {boolean} descending */
function sortedBy(authors, column, descending) {
    const rows = authors.map(author => ({ author, value: column.value(author) }));
    rows.sort(({ value: a }, { value: b }) => {
        if (a === null || b === null) return Number(a === null) - Number(b === null);
        const order = typeof a === "string" ? compareNames(a, String(b)) : a - Number(b);
        return descending ? -order : order;
    });
    return rows.map(row => row.author);
}

/** @param {Author[]} authors
 * @param {import("./columns.js").Filter[]} filters
 * @param {URLSearchParams} query */
function filtered(authors, filters, query) {
    const words = folded(query.get("find") ?? "")
        .split(" ")
        .filter(Boolean);
    const filter = filters.find(({ key }) => key === query.get("show"));
    return authors.filter(author => {
        const text = words.length > 0 ? folded(`${author.name} ${author.sheet?.id ?? ""}`) : "";
        return words.every(word => text.includes(word)) && (filter?.keeps(author) ?? true);
    });
}

/** @param {Column} column
 * @param {string | false} order of the rows, if they are sorted by this column
 * @param {Update} update */
function columnHeader(column, order, update) {
    const sort = button("button", element("span", column.title), () => {
        update({ sort: column.key, order: order === "ascending" ? "descending" : "", page: "" });
    });
    return withAttributes(
        element(`th${column.style}`, withAttributes(sort, { id: `sort-${column.key}` })),
        { scope: "col", title: column.title, "aria-sort": order },
    );
}

/** @param {string} name of its parameter
 * @param {string} label
 * @param {HTMLElement} control
 * @param {Update} update */
function field(name, label, control, update) {
    const input = /** @type {HTMLInputElement} */ (
        withAttributes(control, { id: name, "aria-label": label })
    );
    input.value = currentRoute().query.get(name) ?? "";
    input.addEventListener("input", () => update({ [name]: input.value, page: "" }));
    return input;
}

/** @param {string | number} value
 * @param {string} title */
function option(value, title) {
    return withAttributes(element("option", title), { value });
}

/** @param {import("./columns.js").Filter[]} filters
 * @param {number} caseCount
 * @param {Update} update */
function controls(filters, caseCount, update) {
    const search = withAttributes(element("input"), {
        type: "search",
        placeholder: "Find by name  ( / )",
    });
    const groups = [...groupBy(filters, filter => filter.group)].map(([label, members]) =>
        withAttributes(
            element(
                "optgroup",
                members.map(({ key, title }) => option(key, title)),
            ),
            { label },
        ),
    );
    const ranges = Array.from({ length: Math.ceil(caseCount / PAGE_CASES) }, (_, i) =>
        option(
            i || "",
            `Cases ${i * PAGE_CASES + 1} to ${Math.min((i + 1) * PAGE_CASES, caseCount)}`,
        ),
    );
    return [
        field("find", "Find by name", search, update),
        field("show", "Show", element("select", option("", "Show all"), groups), update),
        ranges.length > 1 && field("cases", "Cases", element("select", ranges), update),
    ];
}

/** @param {number} page
 * @param {number} pages
 * @param {Update} update */
function pager(page, pages, update) {
    const turn = (/** @type {string} */ label, /** @type {number} */ to) => {
        const exists = to >= 0 && to < pages;
        return withAttributes(
            button("button", label, () => exists && update({ page: to || "" })),
            { id: label.toLowerCase(), "aria-disabled": !exists && "true" },
        );
    };
    return (
        pages > 1 && [
            turn("Previous", page - 1),
            element("span", `${page + 1} / ${pages}`),
            turn("Next", page + 1),
        ]
    );
}

/** The arrows go from name to name, and from the search field or a heading to the first.
 * @param {KeyboardEvent} event
 * @param {HTMLElement} grid */
function stepThroughRows(event, grid) {
    if (!["ArrowDown", "ArrowUp"].includes(event.key) || event.target instanceof HTMLSelectElement)
        return;
    const links = [...grid.querySelectorAll("a")];
    const from = links.findIndex(candidate => candidate === event.target);
    (links[from + (event.key === "ArrowDown" ? 1 : -1)] ?? document.getElementById("find")).focus();
    event.preventDefault();
}

/** @param {import("./model").Problem} problem */
function signLegend(problem) {
    const present = Object.keys(OUTCOMES).filter(verdict =>
        problem.cases.some(item => item.verdicts.has(verdict)),
    );
    return element(
        "ul.legend",
        present.map(verdict =>
            element(
                "li",
                element(`span.run.${OUTCOMES[verdict].tone}`, OUTCOMES[verdict].sign),
                outcomeTitle(verdict),
            ),
        ),
        element("li", element("span.run", "·"), "Not run"),
        problem.cases.some(item => item.suspect) &&
            element("li", element("span.run", "⚠"), "Possibly wrong case"),
    );
}

/** @param {import("./model").Report} report
 * @param {URLSearchParams} firstQuery */
export function matrixView(report, firstQuery) {
    const offersAll = report.kind === "class" && report.problems.length > 1;
    const problem =
        namedProblem(report, firstQuery) ?? (offersAll ? undefined : report.problems[0]);
    const authors = problem?.entries.map(entry => entry.author) ?? [...report.authors.values()];
    const cases = problem?.cases ?? [];
    const filters = filtersOf(report, problem);
    const grid = element("table.matrix");
    const status = withAttributes(element("span.faint"), { role: "status" });
    const pages = element("div.pager");

    /** @type {Update} */
    function update(changes) {
        const focused = document.activeElement?.id;
        amendRoute(changes);
        const { query } = currentRoute();
        const first = PAGE_CASES * indexIn(query, "cases", Math.ceil(cases.length / PAGE_CASES));
        const columns = columnsOf(report, problem, cases.slice(first, first + PAGE_CASES));
        const sorting = columns.find(({ key }) => key === query.get("sort")) ?? columns[0];
        const order = query.get("order") === "descending" ? "descending" : "ascending";
        const rows = sortedBy(filtered(authors, filters, query), sorting, order === "descending");
        const pageCount = Math.ceil(rows.length / PAGE_ROWS);
        const page = indexIn(query, "page", pageCount);
        const headers = columns.map(column =>
            columnHeader(column, column === sorting && order, update),
        );
        fill(
            grid,
            element("thead", element("tr", headers, element("td.rest"))),
            element(
                "tbody",
                rows.slice(page * PAGE_ROWS, (page + 1) * PAGE_ROWS).map(author =>
                    element(
                        "tr",
                        columns.map(column => column.cell(author)),
                        element("td.rest"),
                    ),
                ),
            ),
        );
        fill(
            status,
            rows.length < authors.length && `${rows.length} of `,
            counted(authors.length, report.noun),
        );
        fill(pages, pager(page, pageCount, update));
        grid.parentElement?.scrollTo({ top: 0 });
        if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
    }

    update({});
    const panel = element(
        cases.length > BROAD_CASES ? "section.card.sheet.broad" : "section.card.sheet",
        element("div.controls", controls(filters, cases.length, update), status, pages),
        element("div.scroll", grid),
        problem && signLegend(problem),
    );
    panel.addEventListener("keydown", event => stepThroughRows(event, grid));
    return [
        pageHeading(
            `${capitalized(report.noun)}s`,
            null,
            problemChooser(report, "matrix", problem, offersAll),
        ),
        panel,
    ];
}
