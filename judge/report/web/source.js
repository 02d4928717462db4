/* Source code with line numbers, a little colour, and marks on chosen lines. */
import { element, visibleData, withAttributes } from "./dom.js";
import { inPortions } from "./parts.js";

/** @typedef {object} LineMark
 * @property {string} style classes for the line, each after a dot
 * @property {import("./dom.js").Content} [sign] before its number
 * @property {string} [remark] under it */

const PORTION_LINES = 2000;
const MOST_COLOURED_CHARACTERS = 100000;

/* The colours only help the eye, so one rough rule serves every language. */
const WORDS = `
    and auto bool boolean break case catch char class const continue def default do double elif
    else enum except false False final float fn for from func function if impl import in int
    lambda let long match mut namespace new None not null nullptr or package pass private public
    return short sizeof static struct switch template this throw throws true True try typedef
    unsigned use using var void while with yield`;
const KEYWORDS = new RegExp(`\\b(?:${WORDS.trim().replace(/\s+/g, "|")})\\b`);
const STRINGS = /"""[^]*?(?:"""|$)|"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.){0,80}'/;
const TOKEN_STYLES = ["comment", "string", "keyword", "literal"];

/** Each line of a file, as pieces of text and coloured spans.
 * @param {import("./records").SourceFile} file */
function colouredLines({ name, text }) {
    const comments = /\.py\d?$/i.test(name) ? /#.*/ : /\/\/.*|\/\*[^]*?(?:\*\/|$)/;
    const tokens = new RegExp(
        [comments, STRINGS, KEYWORDS, /\b\d[\w.]*/].map(pattern => `(${pattern.source})`).join("|"),
        "g",
    );
    /** @type {{style?: string, text: string}[][]} */
    const lines = [[]];
    const add = (/** @type {string} */ piece, /** @type {string=} */ style) => {
        piece.split("\n").forEach((part, index) => {
            if (index > 0) lines.push([]);
            lines[lines.length - 1].push({ style, text: visibleData(part) });
        });
    };
    let done = 0;
    for (const token of text.slice(0, MOST_COLOURED_CHARACTERS).matchAll(tokens)) {
        add(text.slice(done, token.index));
        add(token[0], TOKEN_STYLES[token.slice(1).findIndex(Boolean)]);
        done = (token.index ?? 0) + token[0].length;
    }
    add(text.slice(done));
    return text.endsWith("\n") ? lines.slice(0, -1) : lines;
}

/** @param {import("./records").SourceFile} file
 * @param {Map<number, LineMark>} marks by the number of the line */
export function sourceListing(file, marks) {
    const body = element("div.lines");
    const lastMarked = [...marks.keys()].reduce((a, b) => Math.max(a, b), 0);
    const step = PORTION_LINES * Math.min(Math.ceil((lastMarked + 1) / PORTION_LINES), 10);
    const more = inPortions(body, colouredLines(file), step, (pieces, index) => {
        const mark = marks.get(index + 1);
        return element(
            `div.line${mark?.style ?? ""}`,
            element("span.sign", mark?.sign),
            element("span.place", index + 1),
            element(
                "code",
                pieces.map(({ style, text }) => (style ? element(`span.${style}`, text) : text)),
            ),
            mark?.remark && element("p.remark", mark.remark),
        );
    });
    return element(
        "figure.source",
        element("figcaption", element("span", file.name)),
        file.text && withAttributes(body, { tabindex: 0, role: "group", "aria-label": file.name }),
        more,
        file.cut &&
            element(
                "p.faint.small",
                file.text
                    ? "The rest of this file is not in the report."
                    : "This file is not text, or is too large for the report.",
            ),
        !file.cut && !file.text && element("p.faint.small", "This file is empty."),
    );
}
