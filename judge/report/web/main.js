/* Reads the page's records, and shows the view that the address names. */
import { casesView } from "./cases.js";
import { button, element, fill, withAttributes } from "./dom.js";
import { matrixView } from "./matrix.js";
import { mistakesView } from "./mistakes.js";
import { readReport } from "./report.js";
import { overviewView } from "./overview.js";
import { concernsOf, reviewView } from "./review.js";
import { addressOf, currentRoute, link } from "./route.js";
import { pairView, similarView } from "./similar.js";
import { authorView } from "./student.js";
import { timingView } from "./timing.js";
import { capitalized } from "./words.js";

/** @typedef {import("./model").Report} Report */

/** @typedef {object} View
 * @property {string} name in the address
 * @property {(report: Report, query: URLSearchParams) => import("./dom.js").Content[]} render
 * @property {import("./dom.js").Content} [label] in the masthead
 * @property {string} [under] the view whose label stands for it */

/** @param {Report} report
 * @returns {View[]} */
function viewsOf(report) {
    if (report.kind === "run") return [{ name: "submission", render: authorView }];
    const pressing = concernsOf(report).filter(concern => concern.pressing).length;
    return [
        { name: "overview", render: overviewView, label: "Overview" },
        { name: "matrix", render: matrixView, label: `${capitalized(report.noun)}s` },
        { name: report.noun, render: authorView, under: "matrix" },
        { name: "cases", render: casesView, label: "Cases" },
        { name: "mistakes", render: mistakesView, label: "Mistakes" },
        ...(report.course
            ? [
                  { name: "similar", render: similarView, label: "Similar" },
                  { name: "pair", render: pairView, under: "similar" },
              ]
            : [{ name: "timing", render: timingView, label: "Timing" }]),
        {
            name: "review",
            render: reviewView,
            label: ["Review", pressing > 0 && element("span.count", pressing)],
        },
    ];
}

/** @param {string} id */
function byId(id) {
    return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} title
 * @param {View[]} views
 * @param {View} current */
function showMasthead(title, views, current) {
    const links = views
        .filter(view => view.label)
        .map(view =>
            withAttributes(link("a", addressOf(view.name), view.label), {
                "aria-current": view.name === (current.under ?? current.name) && "page",
            }),
        );
    fill(
        byId("masthead"),
        button("button.skip", "Skip to the contents", () => byId("view").focus()),
        element("div.brand", element("b", "judge"), title),
        withAttributes(element("nav", links), { "aria-label": "Views" }),
    );
}

/** After Back, returns to the link by which the view was left. */
function resumeOrBegin() {
    const links = [...byId("view").querySelectorAll("a")];
    const followed = links.find(candidate => candidate.getAttribute("href") === history.state);
    (followed ?? byId("view")).focus({ preventScroll: true });
    scrollTo({ top: 0 });
    followed?.scrollIntoView({ block: "center", inline: "nearest" });
}

function start() {
    history.scrollRestoration = "manual";
    const title = document.title;
    const report = readReport(byId("records").textContent ?? "");
    const views = viewsOf(report);
    const show = () => {
        const route = currentRoute();
        const view = views.find(({ name }) => name === route.view) ?? views[0];
        showMasthead(title, views, view);
        fill(byId("view"), ...view.render(report, route.query));
        document.title = `${document.querySelector("h1")?.textContent} · ${title}`;
    };
    addEventListener("hashchange", () => {
        show();
        resumeOrBegin();
    });
    byId("view").addEventListener("click", ({ target }) => {
        const followed = target instanceof Element && target.closest("a")?.getAttribute("href");
        if (followed) history.replaceState(followed, "");
    });
    addEventListener("keydown", event => {
        const search = document.getElementById("find");
        if (event.key === "/" && search && event.target !== search) {
            search.focus();
            event.preventDefault();
        }
    });
    show();
}

start();
