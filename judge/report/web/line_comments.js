/* The teacher's comments on lines of source, to read or to write. */
import { element, withAttributes } from "./dom.js";
import { drafts } from "./drafts.js";
import { LINE_FIELD, commentBox, shortInput } from "./fields.js";
import { keptCurrent } from "./live.js";
import { card } from "./parts.js";

/** @typedef {import("./model").Report} Report */
/** @typedef {import("./model").Entry} Entry */
/** @typedef {import("./records").SourceFile} SourceFile */

const QUOTED_CHARACTERS = 60;
const EMPTY_LINE = "(empty line)";

/** The code is kept with a comment, so that it cannot end up on another line of a later hand-in.
 * @param {SourceFile} file
 * @param {number} line */
function fieldOfLine(file, line) {
    const text = file.text.split("\n")[line - 1];
    const code = text.replace(/[\s\p{C}]+/gu, " ").trim();
    const start = [...code].slice(0, QUOTED_CHARACTERS).join("").trim();
    return `${LINE_FIELD}${file.name}:${line}: ${start || EMPTY_LINE}`;
}

/** The line of FILE that FIELD is on, or 0. The rule is that of model/override.c.
 * @param {string} field
 * @param {SourceFile} file */
function lineOfField(field, file) {
    const start = `${LINE_FIELD}${file.name}:`;
    const place = field.startsWith(start) && /^(\d+)(?:: |$)([^]*)/.exec(field.slice(start.length));
    const text = place ? file.text.replace(/\n$/, "").split("\n")[Number(place[1]) - 1] : undefined;
    const bare = (/** @type {string} */ code) => code.replace(/[^!-~]/g, "");
    if (!place || text === undefined) return 0;
    const fits = place[2] === EMPTY_LINE ? !bare(text) : bare(text).startsWith(bare(place[2]));
    return fits ? Number(place[1]) : 0;
}

/** Those that have been saved, and those that wait for it.
 * @param {Entry} entry */
function commentedFields({ author, problem, mark }) {
    const waiting = [...drafts.values()]
        .filter(draft => draft.student === author.key && draft.problem === problem.name)
        .map(draft => draft.field);
    const fields = new Set([...Object.keys(mark?.entered ?? {}), ...waiting]);
    return [...fields].filter(field => field.startsWith(LINE_FIELD));
}

/** @param {Report} report
 * @param {Entry} entry
 * @param {string} field */
function lineComment(report, { author, problem, mark }, field) {
    if (!report.state) return element("p.line-comment", mark?.entered[field]);
    const { area, box } = commentBox("Comment on this line", {
        student: author.key,
        problem: problem.name,
        field,
    });
    area.addEventListener("keydown", event => event.key === "Escape" && area.blur());
    return element("div.line-comment", box);
}

/** A box that was left empty goes when the next is opened, and not under the pointer.
 * @param {HTMLElement} listing
 * @param {SourceFile} file
 * @param {(field: string, line: number) => Element | undefined} place */
function offerCommenting(listing, file, place) {
    const open = (/** @type {number} */ line) => {
        const row = listing.querySelectorAll(".line")[line - 1];
        for (const area of listing.querySelectorAll("textarea")) {
            if (!area.value && !drafts.has(area.dataset.key ?? ""))
                area.closest(".line-comment")?.remove();
        }
        if (row && !row.querySelector("textarea")) place(fieldOfLine(file, line), line);
        row?.querySelector("textarea")?.focus();
    };
    listing.classList.add("commentable");
    listing.addEventListener("click", ({ target }) => {
        if (target instanceof Element && target.matches(".place")) open(Number(target.textContent));
    });
    const number = withAttributes(shortInput("Comment on line…"), {
        "aria-label": `Comment on a line of ${file.name}, by its number`,
        inputmode: "numeric",
    });
    number.addEventListener("keydown", event => {
        if (event.key !== "Enter" || event.ctrlKey) return;
        event.preventDefault();
        open(Number(number.value));
        number.value = "";
    });
    listing.querySelector("figcaption")?.append(number);
}

/** Adds the comments to the LISTING of FILE, and returns it.
 * @param {Report} report
 * @param {Entry} entry
 * @param {SourceFile} file
 * @param {HTMLElement} listing */
export function withLineComments(report, entry, file, listing) {
    /** @type {Map<string, Element>} */
    const placed = new Map();
    const place = (/** @type {string} */ field, /** @type {number} */ line) => {
        const row = listing.querySelectorAll(".line")[line - 1];
        if (row && !listing.contains(placed.get(field) ?? null))
            placed.set(field, row.appendChild(lineComment(report, entry, field)));
        return placed.get(field);
    };
    const placeAll = () =>
        commentedFields(entry).forEach(field => place(field, lineOfField(field, file)));
    if (report.state && file.text) offerCommenting(listing, file, place);
    listing.querySelector(".more")?.addEventListener("click", placeAll);
    return keptCurrent(listing, placeAll);
}

/** The comments whose lines are not in the files any more.
 * @param {Report} report
 * @param {Entry} entry */
export function strayCommentsCard(report, entry) {
    const strays = commentedFields(entry).filter(
        field => !entry.work.files.some(file => lineOfField(field, file)),
    );
    return (
        strays.length > 0 &&
        card(
            "Comments on lines that have changed",
            "The student gets these with the old line.",
            strays.map(field =>
                element(
                    "div",
                    element("code", field.slice(LINE_FIELD.length)),
                    lineComment(report, entry, field),
                ),
            ),
        )
    );
}
