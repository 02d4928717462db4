/* The small parts that the views share. */
import { button, element, measured, withAttributes } from "./dom.js";
import { addressOf, authorAddress, link } from "./route.js";
import { VERDICT_TITLES, counted } from "./words.js";

/** @typedef {import("./dom.js").Content} Content */

/** Every outcome has a sign or a word, and a colour only besides.
 * @type {Record<string, {sign: string, label: string, tone: string}>} */
export const OUTCOMES = {
    AC: { sign: "✓", label: "AC", tone: "good" },
    WA: { sign: "W", label: "WA", tone: "bad" },
    TLE: { sign: "T", label: "TLE", tone: "slow" },
    MLE: { sign: "M", label: "MLE", tone: "large" },
    OLE: { sign: "O", label: "OLE", tone: "large" },
    RTE: { sign: "R", label: "RTE", tone: "crash" },
    CE: { sign: "C", label: "CE", tone: "plain" },
    JE: { sign: "J", label: "JE", tone: "plain" },
    needs_review: { sign: "?", label: "Needs review", tone: "slow" },
    unmarked: { sign: "?", label: "Unmarked", tone: "slow" },
    missing: { sign: "–", label: "Missing", tone: "none" },
    graded: { sign: "–", label: "Marked by hand", tone: "none" },
    skipped: { sign: "–", label: "Skipped", tone: "none" },
};

/** @param {string} outcome */
export function outcomeTitle(outcome) {
    return VERDICT_TITLES[outcome] ?? OUTCOMES[outcome].label;
}

/** @param {string} tone
 * @param {Content} label */
export function tag(tone, label) {
    return element(`span.tag.${tone}`, label);
}

/** @param {string} outcome */
export function badge(outcome) {
    const { tone, label } = OUTCOMES[outcome];
    return withAttributes(tag(tone, label), { title: outcomeTitle(outcome) });
}

/** @param {string} level of a submission in a contest */
export function levelTag(level) {
    if (level === "passed") return element("span.faint", "As expected");
    if (level === "skipped" || level === "warning")
        return level === "skipped" ? tag("none", "Skipped") : tag("slow", "Warning");
    return tag("bad", level === "fault" ? "Not as expected" : "Judge error");
}

/** @param {Content} title
 * @param {Content} [lead]
 * @param {Content} [beside] */
export function pageHeading(title, lead, beside) {
    return element(
        "div.heading",
        element("div", element("h1", title), lead && element("p.lead", lead)),
        beside,
    );
}

/** @param {Content} title
 * @param {Content} aside
 * @param {Content[]} contents */
export function card(title, aside, ...contents) {
    return element(
        "section.card",
        element("header", element("h2", title), aside && element("div.aside", aside)),
        ...contents,
    );
}

/** @param {string} text */
export function emptyNote(text) {
    return element("p.empty", text);
}

/** Figures in a row.
 * @param {[label: string, value: Content, remark?: Content][]} figures */
export function tiles(figures) {
    return element(
        "dl.tiles",
        figures.map(([label, value, remark]) =>
            element(
                "div",
                element("dt", label),
                element("dd", value),
                element("dd.remark", remark),
            ),
        ),
    );
}

/** A bar of outcomes, side by side.
 * @param {Map<string, number>} counts */
export function outcomeBar(counts) {
    const total = [...counts.values()].reduce((a, b) => a + b, 0);
    const present = Object.keys(OUTCOMES).filter(outcome => counts.has(outcome));
    const segments = present.map(outcome =>
        withAttributes(
            measured(`span.${OUTCOMES[outcome].tone}`, (counts.get(outcome) ?? 0) / total),
            { title: `${outcomeTitle(outcome)}: ${counts.get(outcome)}` },
        ),
    );
    return withAttributes(element("div.bar", segments), { "aria-hidden": "true" });
}

/** @param {import("./model").Author} author
 * @param {import("./model").Problem} [problem]
 * @param {string} [list] */
export function authorLink(author, problem, list) {
    return link("a.author", authorAddress(author, problem, list), author.name);
}

/** Links that choose among several problems, or nothing if there is just one.
 * @param {import("./model").Report} report
 * @param {string} view
 * @param {import("./model").Problem | undefined} chosen
 * @param {boolean} offersAll */
export function problemChooser(report, view, chosen, offersAll) {
    const choices = offersAll ? [undefined, ...report.problems] : report.problems;
    const links = choices.map(problem =>
        withAttributes(
            link(
                "a",
                addressOf(view, { problem: problem?.index ?? "" }),
                problem?.name ?? "All problems",
            ),
            { "aria-current": problem === chosen && "true" },
        ),
    );
    return (
        report.problems.length > 1 &&
        withAttributes(element("nav.chooser", links), { "aria-label": "Problem" })
    );
}

/** @param {Content[]} titles those that are strings and begin with ">" are aligned to the right
 * @param {HTMLElement} body */
export function table(titles, body) {
    const cells = titles.map(title =>
        withAttributes(
            typeof title === "string" && title.startsWith(">")
                ? element("th.number", title.slice(1))
                : element("th", title),
            { scope: "col" },
        ),
    );
    return element(
        "div.scroll",
        element("table.list", element("thead", element("tr", cells)), body),
    );
}

/** Puts the first STEP items into PARENT, and returns a button that adds more, if there are any.
 * @template Item
 * @param {HTMLElement} parent
 * @param {Item[]} items
 * @param {number} step
 * @param {(item: Item, index: number) => HTMLElement} render */
export function inPortions(parent, items, step, render) {
    let shown = 0;
    const more = button("button.more", "", () => {
        const first = addPortion()[0];
        (first.querySelector("a") ?? withAttributes(first, { tabindex: -1 })).focus();
    });
    function addPortion() {
        const portion = items.slice(shown, shown + step).map((item, i) => render(item, shown + i));
        parent.append(...portion);
        shown += portion.length;
        const left = items.length - shown;
        more.textContent = left > step ? `Show ${step} more of ${left}` : `Show ${left} more`;
        more.hidden = left === 0;
        return portion;
    }
    addPortion();
    return more;
}

/** A table of many rows, with its button for more.
 * @template Item
 * @param {Content[]} titles
 * @param {Item[]} items
 * @param {(item: Item, index: number) => HTMLElement} render */
export function longTable(titles, items, render) {
    const body = element("tbody");
    return [table(titles, body), inPortions(body, items, 200, render)];
}

/** "3 students", as a link to those whom a filter of the matrix keeps.
 * @param {import("./model").Report} report
 * @param {number} count
 * @param {import("./route.js").Parameters} filter */
export function countLink(report, count, filter) {
    return link("a", addressOf("matrix", filter), counted(count, report.noun));
}
