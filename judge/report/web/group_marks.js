/* Gives marks to several students at once: to those with one mistake, or to a team. */
import { button, element, fill, withAttributes } from "./dom.js";
import { sendDrafts } from "./drafts.js";
import { commentBox, fieldLabel, labelled, shortInput } from "./fields.js";
import { numberFieldsOf, ownLevel } from "./marking.js";
import { savedValue, synchronize } from "./server.js";
import { capitalized, counted } from "./words.js";

/** @typedef {import("./model").Report} Report */
/** @typedef {import("./model").Entry} Entry */
/** @typedef {import("./records").Field} Field */
/** @typedef {import("./records").Edit} Edit */

/** Saves all or none, says how it went in STATUS, and offers to take it back.
 * @param {() => Edit[]} plan which is called once all that was typed has been sent
 * @param {HTMLElement} status
 * @param {() => string} [remark] */
async function saveTogether(plan, status, remark) {
    /** @type {Edit[]} */
    let edits = [];
    /** @type {Edit[]} */
    let reverse = [];
    sendDrafts();
    const { outcome, message } = await synchronize(
        () => ({ edits: (edits = plan().filter(({ value, was }) => value !== was)) }),
        () => (reverse = edits.map(edit => ({ ...edit, value: edit.was, was: savedValue(edit) }))),
    );
    const students = new Set(edits.map(edit => edit.student)).size;
    const undo = button("button", "Undo", () => saveTogether(() => reverse, status));
    status.classList.toggle("fault", outcome !== "saved");
    if (outcome !== "saved") fill(status, `Nothing was saved: ${message}.`);
    else
        fill(
            status,
            `Changed for ${counted(students, "student")}. `,
            remark?.(),
            students > 0 && undo,
        );
}

/** @param {Field} field
 * @param {(was: string) => string} valueFor
 * @returns {Edit} */
function editOf(field, valueFor) {
    const was = savedValue(field);
    return { ...field, was, value: valueFor(was) };
}

/** A comment is added to the one that a student has.
 * @param {string} text */
function addedComment(text) {
    return (/** @type {string} */ was) =>
        `\n${was}\n`.includes(`\n${text}\n`) ? was : [was, text].filter(Boolean).join("\n");
}

/** @param {Report} report
 * @param {Entry[]} entries of one problem */
function groupForm(report, entries) {
    const [{ problem }] = entries;
    const numbers = numberFieldsOf(report, problem).map(field => ({
        ...field,
        input: shortInput(field.placeholder),
    }));
    const { area, box } = commentBox("Comment for all of them");
    const replaces = /** @type {HTMLInputElement} */ (
        withAttributes(element("input"), { type: "checkbox" })
    );
    const status = withAttributes(element("p"), { role: "status" });
    const keepers = new Set();
    const editsFor = (/** @type {string} */ student) => [
        ...numbers
            .filter(({ input }) => input.value.trim())
            .map(({ problem: name, field, input }) =>
                editOf({ student, problem: name, field }, was => {
                    const keeps = was && !replaces.checked;
                    if (keeps && Number(was) !== Number(input.value)) keepers.add(student);
                    return keeps ? was : input.value;
                }),
            ),
        ...(area.value.trim()
            ? [
                  editOf(
                      { student, problem: ownLevel(report, problem), field: "comment" },
                      addedComment(area.value.trim()),
                  ),
              ]
            : []),
    ];
    const give = () => {
        keepers.clear();
        saveTogether(
            () => entries.flatMap(({ author }) => editsFor(author.key)),
            status,
            () =>
                keepers.size > 0
                    ? `${counted(keepers.size, "student")} kept an earlier mark. `
                    : "",
        );
    };
    return element(
        "div.group-form",
        numbers.map(field => labelled(capitalized(fieldLabel(field)), field.input, field.unit)),
        element("label", replaces, " Replace marks that they have already"),
        box,
        button("button.primary", `Give to ${counted(entries.length, "student")}`, give),
        status,
    );
}

/** @param {Report} report
 * @param {Entry[]} entries of one problem */
export function groupMarking(report, entries) {
    const opener = button("button.more", `Mark all ${entries.length}`, () => {
        const form = groupForm(report, entries);
        opener.replaceWith(form);
        form.querySelector("input")?.focus();
    });
    return opener;
}

/** @param {Report} report
 * @param {Entry} entry */
export function teamMarking(report, { author, problem }) {
    const team = author.sheet?.team;
    const partners = [...report.authors.values()].filter(
        other => team && other.sheet?.team === team && other !== author,
    );
    const status = withAttributes(element("p.small"), { role: "status" });
    /** @type {(one: typeof author, level: string | null) => string[]} */
    const fieldsOf = ({ sheet }, level) =>
        Object.keys((level === null ? sheet : sheet?.marks[problem.index])?.entered ?? {});
    const plan = () =>
        [null, problem.name].flatMap(level =>
            partners.flatMap(partner =>
                [...new Set([author, partner].flatMap(one => fieldsOf(one, level)))].map(field =>
                    editOf({ student: partner.key, problem: level, field }, () =>
                        savedValue({ student: author.key, problem: level, field }),
                    ),
                ),
            ),
        );
    const label = `Give the same to ${partners.map(partner => partner.name).join(", ")}`;
    return (
        partners.length > 0 &&
        element(
            "div",
            button("button.team", label, () => saveTogether(plan, status)),
            status,
        )
    );
}
