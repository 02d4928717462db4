/* The address of each view, such as #matrix?problem=1&sort=name. It holds all of a view's state,
 * so that Back and Reload keep a filter. */
import { element } from "./dom.js";

/** @typedef {Record<string, string | number>} Parameters */

export function currentRoute() {
    const [view, query] = location.hash.slice(1).split("?");
    return { view: view || "overview", query: new URLSearchParams(query) };
}

/** @param {string} view
 * @param {Parameters} parameters */
export function addressOf(view, parameters = {}) {
    const query = new URLSearchParams();
    for (const [name, value] of Object.entries(parameters)) {
        if (value !== "") query.set(name, String(value));
    }
    return String(query) ? `#${view}?${query}` : `#${view}`;
}

/** Shows another view before it returns.
 * @param {string} address */
export function goTo(address) {
    history.pushState(null, "", address);
    dispatchEvent(new Event("hashchange"));
}

/** Changes the address without leaving the view.
 * @param {Parameters} changes */
export function amendRoute(changes) {
    const { view, query } = currentRoute();
    history.replaceState(
        history.state,
        "",
        addressOf(view, { ...Object.fromEntries(query), ...changes }),
    );
}

/** @param {string} selector
 * @param {string} address
 * @param {import("./dom.js").Content[]} contents */
export function link(selector, address, ...contents) {
    const made = element(selector, ...contents);
    made.setAttribute("href", address);
    return made;
}

/** @param {import("./model").Author} author
 * @param {import("./model").Problem} [problem]
 * @param {string} [list] see listParameter */
export function authorAddress(author, problem, list = "") {
    const several = problem && author.entries.length > 1;
    return addressOf(author.sheet ? "student" : "submission", {
        id: author.key,
        problem: several ? problem.index : "",
        list,
    });
}

/** The problem that the address names, if any.
 * @param {import("./model").Report} report
 * @param {URLSearchParams} query
 * @returns {import("./model").Problem | undefined} */
export function namedProblem(report, query) {
    return report.problems[parseInt(query.get("problem") ?? "", 10)];
}
