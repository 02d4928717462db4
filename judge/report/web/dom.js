/* Makes elements. Every string becomes a text node, so nothing in a record is ever parsed. */

/** @typedef {Node | string | number | false | null | undefined} Piece */
/** @typedef {Piece | Piece[] | (Piece | Piece[])[]} Content */

/** Characters that cannot be seen, or that reorder the text around them. */
const INVISIBLE = /(?![ \t\n])[\p{Cc}\p{Cf}\p{Co}\p{Cs}\p{Z}\p{DI}]/gu;

/** Those of them that belong to the way that a word is written, by the rule in codec/escape.c. */
const SHAPED = String.raw`(?!\p{DI})[\p{Lo}\p{Mn}\p{Mc}\p{So}]`;
const SHAPING = String.raw`(?![\u202a-\u202e\u2066-\u2069])\p{DI}`;
const SPELLING = String.raw`[\p{Zs}\p{Co}]|(?<=${SHAPED})${SHAPING}|${SHAPING}(?=${SHAPED})`;
const DECEPTIVE = new RegExp(`(?!${SPELLING})${INVISIBLE.source}`, "gu");

/** @param {string} character */
function escapeOf(character) {
    const code = character.codePointAt(0) ?? 0;
    if (character === "\r") return "\\r";
    const digits = code.toString(16);
    return code < 0x80 ? `\\x${digits.padStart(2, "0")}` : `\\u{${digits}}`;
}

/** Leaves names and prose as they are written, and escapes what could deceive.
 * @param {string} text */
function visible(text) {
    return text.replace(DECEPTIVE, escapeOf);
}

/** For source code and for what a program read or wrote, where any character may be the fault.
 * @param {string} text */
export function visibleData(text) {
    return text.replace(INVISIBLE, escapeOf);
}

/** Replaces what is in PARENT. False, null and undefined are left out.
 * @param {Element} parent
 * @param {Content[]} contents */
export function fill(parent, ...contents) {
    parent.replaceChildren();
    for (const piece of contents.flat(2)) {
        if (piece instanceof Node) parent.append(piece);
        else if (piece || piece === 0) parent.append(visible(String(piece)));
    }
}

/** @param {string} selector a tag and any classes, such as "p.faint.small"
 * @param {Content[]} contents */
export function element(selector, ...contents) {
    const [tag, ...classes] = selector.split(".");
    const made = document.createElement(tag);
    if (classes.length > 0) made.className = classes.join(" ");
    fill(made, ...contents);
    return made;
}

/** Sets attributes, apart from those that are false, and returns TARGET.
 * @template {Element} Target
 * @param {Target} target
 * @param {Record<string, string | number | false>} attributes */
export function withAttributes(target, attributes) {
    for (const [name, value] of Object.entries(attributes)) {
        if (value !== false) target.setAttribute(name, visible(String(value)));
    }
    return target;
}

/** An element that the style sheet sizes or places by --share, from 0 to 1.
 * @param {string} selector
 * @param {number} share
 * @param {Content[]} contents */
export function measured(selector, share, ...contents) {
    const made = element(selector, ...contents);
    made.style.setProperty("--share", String(Math.min(Math.max(share || 0, 0), 1)));
    return made;
}

/** @param {string | number} value
 * @param {string} title */
export function option(value, title) {
    return Object.assign(element("option", title), { value: String(value) });
}

/** Scrolls the box that holds TARGET, and not the page, so that TARGET is near its top.
 * @param {Element} target */
export function scrollBoxTo(target) {
    const box = target.closest(".pane, pre");
    if (box)
        box.scrollTop += target.getBoundingClientRect().top - box.getBoundingClientRect().top - 66;
}

/** @param {string} selector
 * @param {Content} label
 * @param {() => void} action */
export function button(selector, label, action) {
    const made = withAttributes(element(selector, label), { type: "button" });
    made.addEventListener("click", action);
    return made;
}
