/* The matrix of students by cases, which sorts and filters. Only a page of it is ever drawn. */
import { columnsOf, filtersOf } from "./columns.js";
import { button, element, fill, option, withAttributes } from "./dom.js";
import { keptCurrent } from "./live.js";
import { listParameter, listedProblem, rowsOf } from "./order.js";
import { groupBy } from "./report.js";
import { OUTCOMES, outcomeTitle, pageHeading, problemChooser } from "./parts.js";
import { amendRoute, currentRoute } from "./route.js";
import { capitalized, counted } from "./words.js";

/** @typedef {import("./columns.js").Column} Column */
/** @typedef {(changes: import("./route.js").Parameters) => void} Update */

const PAGE_ROWS = 50;
const PAGE_CASES = 120;
const BROAD_CASES = 35; // more than this get the whole window
const PRINTED_CASES = 32; // as many fit beside the names on paper
const CASES_IN_A_COLUMN = 5; // whose width any other column takes

/** The parameter NAME, as a number from 0 to below COUNT.
 * @param {URLSearchParams} query
 * @param {string} name
 * @param {number} count */
function indexIn(query, name, count) {
    return Math.max(0, Math.min(parseInt(query.get(name) ?? "", 10) || 0, count - 1));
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
    const links = /** @type {HTMLElement[]} */ ([...grid.querySelectorAll(".name a")]);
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

/** @param {Column[]} columns
 * @param {(column: Column) => HTMLElement} header
 * @param {import("./order.js").Row[]} rows */
function matrixParts(columns, header, rows) {
    const list = listParameter(currentRoute().query);
    const line = (/** @type {HTMLElement[]} */ cells) => element("tr", cells, element("td.rest"));
    return [
        element("thead", line(columns.map(header))),
        element(
            "tbody",
            rows.map(({ author, problem }) =>
                line(columns.map(column => column.cell(author, problem, list))),
            ),
        ),
    ];
}

/** Paper gets every row, and as many tables as the columns need.
 * @param {import("./model").Report} report */
export function printedMatrix(report) {
    const { query } = currentRoute();
    const problem = listedProblem(report, query);
    const [names, ...others] = columnsOf(report, problem, problem?.cases ?? []);
    /** @type {Column[][]} */
    const parts = [];
    let room = 0;
    for (const column of others) {
        const width = column.style.startsWith(".case") ? 1 : CASES_IN_A_COLUMN;
        if (width > room) {
            parts.push([names]);
            room = PRINTED_CASES;
        }
        parts[parts.length - 1].push(column);
        room -= width;
    }
    const header = (/** @type {Column} */ column) =>
        element(`th${column.style}`, element("span", column.title));
    const rows = rowsOf(report, query);
    return element(
        "div.printed",
        parts.map(columns => element("table.matrix", matrixParts(columns, header, rows))),
    );
}

/** @param {import("./model").Report} report
 * @param {URLSearchParams} firstQuery */
export function matrixView(report, firstQuery) {
    const offersAll = report.kind === "class" && report.problems.length > 1;
    const problem = listedProblem(report, firstQuery);
    const total = problem?.entries.length ?? report.authors.size;
    const cases = problem?.cases ?? [];
    const grid = element("table.matrix");
    const status = withAttributes(element("span.faint"), { role: "status" });
    const pages = element("div.pager");

    function draw() {
        const focused = document.activeElement?.id;
        const { query } = currentRoute();
        const first = PAGE_CASES * indexIn(query, "cases", Math.ceil(cases.length / PAGE_CASES));
        const columns = columnsOf(report, problem, cases.slice(first, first + PAGE_CASES));
        const sorting = query.get("sort") || columns[0].key;
        const order = query.get("order") === "descending" ? "descending" : "ascending";
        const rows = rowsOf(report, query);
        const pageCount = Math.ceil(rows.length / PAGE_ROWS);
        const page = indexIn(query, "page", pageCount);
        const header = (/** @type {Column} */ column) =>
            columnHeader(column, column.key === sorting && order, update);
        fill(
            grid,
            matrixParts(columns, header, rows.slice(page * PAGE_ROWS, (page + 1) * PAGE_ROWS)),
        );
        fill(status, rows.length < total && `${rows.length} of `, counted(total, report.noun));
        fill(pages, pager(page, pageCount, update));
        if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
    }

    /** @type {Update} */
    function update(changes) {
        amendRoute(changes);
        draw();
        grid.parentElement?.scrollTo({ top: 0 });
    }

    /** @type {number | null | undefined} */
    let drawn = null;
    keptCurrent(grid, () => {
        if (drawn !== report.state?.revision) draw();
        drawn = report.state?.revision;
    });
    const panel = element(
        cases.length > BROAD_CASES ? "section.card.sheet.broad" : "section.card.sheet",
        element(
            "div.controls",
            controls(filtersOf(report, problem), cases.length, update),
            status,
            pages,
        ),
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
