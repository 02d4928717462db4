/* Reads the page's records, and shows the view that the address names. */
import { casesView } from "./cases.js";
import { button, element, fill, scrollBoxTo, withAttributes } from "./dom.js";
import { startSaving } from "./drafts.js";
import { live, updateLiveParts } from "./live.js";
import { matrixView, printedMatrix } from "./matrix.js";
import { mistakesView } from "./mistakes.js";
import { notices, saveIndicator } from "./notices.js";
import { forgetList, goToNextUnmarked } from "./order.js";
import { readReport } from "./report.js";
import { overviewView } from "./overview.js";
import { concernsOf, reviewView } from "./review.js";
import { addressOf, currentRoute, link } from "./route.js";
import { session } from "./server.js";
import { pairView, similarGroupView, similarView } from "./similar.js";
import { authorView } from "./student.js";
import { timingView } from "./timing.js";
import { uploadView } from "./upload.js";
import { capitalized } from "./words.js";

/** @typedef {import("./model").Report} Report */

/** @typedef {object} View
 * @property {string} name in the address
 * @property {(report: Report, query: URLSearchParams) => import("./dom.js").Content[]} render
 * @property {import("./dom.js").Content} [label] in the masthead
 * @property {string} [under] the view whose label stands for it
 * @property {boolean} [countsMarks] so it is made again when one changes */

/** @param {Report} report
 * @returns {View[]} */
function viewsOf(report) {
    if (report.kind === "run") return [{ name: "submission", render: authorView }];
    const pressing = () => concernsOf(report).filter(concern => concern.pressing).length;
    const count = live("span", () =>
        [pressing()].map(size => size > 0 && element("span.count", size)),
    );
    return [
        { name: "overview", render: overviewView, label: "Overview", countsMarks: true },
        { name: "matrix", render: matrixView, label: `${capitalized(report.noun)}s` },
        { name: report.noun, render: authorView, under: "matrix" },
        { name: "cases", render: casesView, label: "Cases" },
        { name: "mistakes", render: mistakesView, label: "Mistakes" },
        ...(report.course
            ? [
                  { name: "similar", render: similarView, label: "Similar" },
                  { name: "pair", render: pairView, under: "similar" },
                  { name: "same", render: similarGroupView, under: "similar" },
              ]
            : [{ name: "timing", render: timingView, label: "Timing" }]),
        { name: "review", render: reviewView, label: ["Review", count], countsMarks: true },
        ...(report.course
            ? [{ name: "upload", render: uploadView, label: "Return", countsMarks: true }]
            : []),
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
        session.report.state && saveIndicator(),
    );
}

/** After Back, returns to the link by which the view was left. */
function resumeOrBegin() {
    const links = [...byId("view").querySelectorAll("a")];
    const followed = links.find(candidate => candidate.getAttribute("href") === history.state);
    (followed ?? byId("view")).focus({ preventScroll: true });
    scrollTo({ top: 0 });
    followed?.scrollIntoView({ block: "center", inline: "nearest" });
    if (!followed) document.querySelector(".line.sought")?.scrollIntoView({ block: "nearest" });
}

/** What the view on the page was made from. */
const onPage = { title: document.title, report: session.report, state: "", countsMarks: false };

function showView() {
    const { report } = session;
    const views = viewsOf(report);
    const route = currentRoute();
    const view = views.find(({ name }) => name === route.view) ?? views[0];
    if (view.name !== report.noun) forgetList();
    showMasthead(onPage.title, views, view);
    fill(byId("view"), ...view.render(report, route.query));
    document.querySelectorAll(".sought").forEach(scrollBoxTo);
    document.title = `${document.querySelector("h1")?.textContent} · ${onPage.title}`;
    Object.assign(onPage, {
        report,
        state: JSON.stringify(report.state),
        countsMarks: view.countsMarks,
    });
    updateLiveParts();
}

/** The teacher stays where they are on the page, and in the field that they are typing in. */
function followMarks() {
    const isOld = onPage.countsMarks && onPage.state !== JSON.stringify(session.report.state);
    if (!isOld && onPage.report === session.report) {
        updateLiveParts();
        return;
    }
    const [focused, top] = [document.activeElement?.id, scrollY];
    showView();
    scrollTo({ top });
    if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

/** @param {KeyboardEvent} event */
function handleKey(event) {
    const { report } = session;
    const search = document.getElementById("find");
    const isTyping =
        event.target instanceof Element && event.target.matches("input, textarea, select");
    const isCommand = event.ctrlKey || event.metaKey;
    const isInForm = event.target instanceof Element && event.target.closest(".group-form");
    const wantsNext = isCommand
        ? event.key === "Enter" && !isInForm
        : event.key.toLowerCase() === "n" && !isTyping && !event.altKey;
    if (event.key === "/" && search && event.target !== search) search.focus();
    else if (wantsNext && report.state) goToNextUnmarked(report);
    else return;
    event.preventDefault();
}

function start() {
    history.scrollRestoration = "manual";
    session.report = readReport(byId("records").textContent ?? "");
    addEventListener("hashchange", () => {
        showView();
        resumeOrBegin();
    });
    byId("view").addEventListener("click", ({ target }) => {
        const followed = target instanceof Element && target.closest("a")?.getAttribute("href");
        if (followed) history.replaceState(followed, "");
    });
    addEventListener("keydown", handleKey);
    addEventListener("beforeprint", () =>
        document.querySelector(".sheet .scroll")?.after(printedMatrix(session.report)),
    );
    addEventListener("afterprint", () => document.querySelector(".printed")?.remove());
    if (session.report.state) {
        startSaving();
        fill(byId("notices"), notices());
        addEventListener("marks-changed", followMarks);
    }
    showView();
    document.querySelector(".line.sought")?.scrollIntoView({ block: "nearest" });
}

start();
