/* Controls that hold one field of one student, and save it as it is typed. */
import { button, element, fill, option, withAttributes } from "./dom.js";
import { drafts, enterDraft, keyOfField, ownValues, sendDrafts } from "./drafts.js";
import { keptCurrent, live } from "./live.js";
import { groupBy } from "./report.js";
import { savedValue, session } from "./server.js";
import { capitalized, searchFor } from "./words.js";

/** @typedef {import("./records").Field} Field */
/** @typedef {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} Control */

const OFFERED_COMMENTS = 4;
export const LINE_FIELD = "source_line:";
export const RUBRIC_FIELD = "rubric:";

/** @type {Record<string, string>} */
const FIELD_LABELS = {
    grade: "Set the grade",
    adjust_by: "Bonus or deduction",
    comment: "Comment",
    due_at: "Extension until",
    use_attempt: "Attempt that counts",
    use_file: "File that counts",
};

/** @param {Pick<Field, "problem" | "field">} place */
export function fieldLabel({ problem, field }) {
    if (field.startsWith(RUBRIC_FIELD)) return field.slice(RUBRIC_FIELD.length);
    if (field.startsWith(LINE_FIELD)) return `Comment on ${field.slice(LINE_FIELD.length)}`;
    if (field === "due_at" && problem !== null) return "Extension for this problem until";
    return field === "grade" && problem !== null ? "Set the score" : FIELD_LABELS[field];
}

/** @param {Field} field */
export function shownValue(field) {
    return drafts.get(keyOfField(field))?.value ?? savedValue(field);
}

/** The server spells "7,50" as "7.5", which must not change the field while it is typed.
 * @template {Control} Bound
 * @param {Bound} control
 * @param {Field} field */
function bindControl(control, field) {
    const key = keyOfField(field);
    control.id = `field-${field.problem ?? ""}-${field.field}`;
    control.dataset.key = key;
    /** @type {string | undefined} */
    let original;
    control.addEventListener("input", () => {
        original = original ?? savedValue(field);
        enterDraft(field, control.value, original);
    });
    control.addEventListener("blur", () => (original = undefined));
    control.addEventListener("change", sendDrafts);
    return keptCurrent(control, () => {
        const value = shownValue(field);
        const isOwn = !drafts.has(key) && ownValues.get(key) === value;
        if (control.value !== value && !(isOwn && control === document.activeElement))
            control.value = value;
        control.setAttribute("aria-invalid", String(drafts.get(key)?.stage === "invalid"));
    });
}

/** @param {Field} field */
function fieldFault(field) {
    return live("p.fault", () => {
        const draft = drafts.get(keyOfField(field));
        const kept = savedValue(field) && ` It is still ${savedValue(field)}.`;
        return [draft?.stage === "invalid" && `Not saved: ${draft.message}.${kept}`];
    });
}

/** @param {string} label
 * @param {HTMLElement} control
 * @param {string} [unit] */
export function labelled(label, control, unit) {
    return element("label.field", element("span", label), control, element("span.faint", unit));
}

/** @param {string} [placeholder] */
export function shortInput(placeholder) {
    const input = withAttributes(element("input"), {
        type: "text",
        autocomplete: "off",
        placeholder: placeholder ?? false,
    });
    return /** @type {HTMLInputElement} */ (input);
}

/** @param {Field} field
 * @param {string} [unit]
 * @param {string} [placeholder] */
export function textField(field, unit, placeholder) {
    const input = bindControl(shortInput(placeholder), field);
    const style = field.field === "due_at" ? "div.stacked" : "div";
    return element(style, labelled(capitalized(fieldLabel(field)), input, unit), fieldFault(field));
}

/** A value that is not among CHOICES is offered too, so that it can be seen and taken back.
 * @param {Field} field
 * @param {[value: string, title: string][]} choices */
export function choiceField(field, choices) {
    const select = /** @type {HTMLSelectElement} */ (
        element(
            "select",
            choices.map(choice => option(...choice)),
        )
    );
    const label = labelled(fieldLabel(field), select);
    keptCurrent(label, () => {
        const value = shownValue(field);
        if (![...select.options].some(one => one.value === value))
            select.append(option(value, value));
    });
    bindControl(select, field);
    return element("div.stacked", label, fieldFault(field));
}

/** @type {{report?: object, revision?: number, paragraphs: string[]}} */
const earlierComments = { paragraphs: [] };

/** The paragraphs of all the comments so far, the commonest first. */
function earlierParagraphs() {
    const { report } = session;
    const revision = report.state?.revision;
    if (earlierComments.report === report && earlierComments.revision === revision)
        return earlierComments.paragraphs;
    const all = [...report.authors.values()]
        .flatMap(({ sheet }) => (sheet ? [sheet, ...sheet.marks] : []))
        .flatMap(({ entered }) => Object.entries(entered))
        .filter(([field]) => field === "comment" || field.startsWith(LINE_FIELD))
        .flatMap(([, text = ""]) => text.split("\n").filter(paragraph => paragraph.trim()));
    const groups = [...groupBy(all, text => text).values()].sort((a, b) => b.length - a.length);
    Object.assign(earlierComments, { report, revision, paragraphs: groups.map(([text]) => text) });
    return earlierComments.paragraphs;
}

/** Offers those that have the words of the paragraph being typed, to take its place.
 * @param {HTMLTextAreaElement} area */
function earlierCommentsFor(area) {
    const list = withAttributes(element("div.offers"), {
        role: "group",
        "aria-label": "Earlier comments",
    });
    const take = (/** @type {string} */ text) => {
        area.value = `${area.value.slice(0, area.value.lastIndexOf("\n") + 1)}${text}\n`;
        area.focus();
        ["input", "change"].forEach(type => area.dispatchEvent(new Event(type)));
    };
    const update = () => {
        const own = area.value.split("\n").map(paragraph => paragraph.trim());
        const fits = searchFor(own[own.length - 1]);
        const offered = earlierParagraphs().filter(text => !own.includes(text) && fits(text));
        fill(
            list,
            offered.slice(0, OFFERED_COMMENTS).map(text =>
                withAttributes(
                    button("button", text, () => take(text)),
                    { title: text },
                ),
            ),
        );
    };
    ["input", "focus"].forEach(type => area.addEventListener(type, update));
    queueMicrotask(update); // once the box is on the page, and has its text
    list.addEventListener("mousedown", event => event.preventDefault()); // which would close it
    return list;
}

/** Without a FIELD it is only part of a form.
 * @param {string} label
 * @param {Field} [field] */
export function commentBox(label, field) {
    const area = /** @type {HTMLTextAreaElement} */ (
        withAttributes(element("textarea"), {
            "aria-label": label,
            placeholder: label,
            dir: "auto",
        })
    );
    const grow = () => (area.rows = Math.min(Math.max(area.value.split("\n").length, 2), 12));
    if (field) bindControl(area, field);
    area.addEventListener("input", grow);
    grow();
    return {
        area,
        box: element("div.comment-box", area, earlierCommentsFor(area), field && fieldFault(field)),
    };
}
