/* Says whether all is saved, and asks the teacher about what is not. */
import { button, element } from "./dom.js";
import { discardDraft, drafts, insistOnDraft, keyOfField } from "./drafts.js";
import { fieldLabel } from "./fields.js";
import { live } from "./live.js";
import { authorLink, tag } from "./parts.js";
import { groupBy } from "./report.js";
import { savedValue, session, synchronize } from "./server.js";
import { capitalized, counted, gradeText } from "./words.js";

/** @typedef {import("./records").Field} Field */
/** @typedef {import("./dom.js").Content} Content */

const LISTED_CHANGES = 50;

export function saveIndicator() {
    return live("span.saving", () => {
        const stages = [...drafts.values()].map(draft => draft.stage);
        if (stages.some(stage => stage !== "waiting" || session.isLost))
            return [tag("bad", "Not saved")];
        if (session.isLost) return [tag("bad", "No server")];
        if (stages.length > 0) return [tag("none", "Saving…")];
        return [session.report.state?.is_judging ? tag("slow", "Judging…") : tag("good", "Saved")];
    });
}

/** @param {string} tone
 * @param {Content} text
 * @param {Content[]} more */
function notice(tone, text, ...more) {
    return element(`div.notice.${tone}`, element("p.message", ...[text].flat()), ...more);
}

/** @param {string} value */
function quotedValue(value) {
    return value ? `“${value}”` : "nothing";
}

/** @param {Field} field */
function fieldName(field) {
    const { authors, problems } = session.report;
    const author = authors.get(field.student);
    const problem = problems.find(({ name }) => name === field.problem);
    const where = problems.length > 1 && problem ? `, ${problem.name}` : "";
    return element(
        "span",
        author ? authorLink(author, problem) : field.student,
        `${where}, ${fieldLabel(field)}: `,
    );
}

/** @param {import("./model").Draft} draft */
function draftNotice(draft) {
    const [mine, theirs] = [draft.value, savedValue(draft)].map(quotedValue);
    const latest = () => drafts.get(keyOfField(draft)) ?? draft;
    const keep = (/** @type {string} */ label) =>
        button("button", label, () => insistOnDraft(latest()));
    const drop = (/** @type {string} */ label) =>
        button("button", label, () => discardDraft(draft));
    const say = (/** @type {string} */ text) => [fieldName(draft), text];
    if (draft.stage === "conflict")
        return notice(
            "bad",
            say(`you entered ${mine}, but another tab or program has put ${theirs} there.`),
            keep("Save mine"),
            drop("Keep the other"),
        );
    if (draft.stage === "recovered")
        return notice(
            "slow",
            say(`${mine} was entered earlier and never saved. The field has ${theirs}.`),
            keep("Save it"),
            drop("Discard it"),
        );
    if (draft.stage === "failed")
        return !session.isLost && notice("bad", say(`${mine} is not saved yet: ${draft.message}.`));
    const isOnPage = [...document.querySelectorAll("[data-key]")].some(
        control => control.getAttribute("data-key") === keyOfField(draft),
    );
    return (
        draft.stage === "invalid" &&
        !isOnPage &&
        notice(
            "bad",
            say(`${mine} is not saved: ${draft.message}. The field has ${theirs}.`),
            drop("Discard it"),
        )
    );
}

/** Entering what the file has says that the teacher has seen it.
 * @param {(Field & {value: string})[]} entries
 * @param {boolean} restores */
function resolveOverwritten(entries, restores) {
    const edits = entries.map(entry => ({
        ...entry,
        was: savedValue(entry),
        value: restores ? entry.value : savedValue(entry),
    }));
    synchronize(() => ({ edits })).then(({ message }) => (overwrittenFault.text = message));
}

const overwrittenFault = { text: "" };

/** @param {(Field & {value: string})[]} entries */
function overwrittenNotices(entries) {
    const choices = (/** @type {() => typeof entries} */ chosen, /** @type {string} */ all) => [
        button("button", `Restore ${all}mine`, () => resolveOverwritten(chosen(), true)),
        button("button", `Keep ${all}the file's`, () => resolveOverwritten(chosen(), false)),
    ];
    const summary =
        `The overrides file no longer has ${counted(entries.length, "mark")} or ` +
        `comment${
            entries.length === 1 ? "" : "s"
        } that you entered here. A spreadsheet may have saved an old copy over it.`;
    return entries.length === 0
        ? []
        : [
              notice(
                  "bad",
                  [
                      summary,
                      overwrittenFault.text && ` The last try failed: ${overwrittenFault.text}.`,
                  ],
                  entries.length > 1 &&
                      choices(() => session.report.state?.overwritten ?? [], "all "),
              ),
              ...entries.slice(0, LISTED_CHANGES).map(entry =>
                  notice(
                      "bad",
                      [
                          fieldName(entry),
                          `you entered ${quotedValue(entry.value)}, and the file has ${quotedValue(
                              savedValue(entry),
                          )}.`,
                      ],
                      choices(() => [entry], ""),
                  ),
              ),
          ];
}

/** @param {(Field & {value: string})[]} entries */
function outdatedNotices(entries) {
    const standing = entries.filter(entry => entry.value === savedValue(entry));
    const students = groupBy(standing, ({ student }) => student);
    return [...students.values()].slice(0, LISTED_CHANGES).map(all => {
        const author = session.report.authors.get(all[0].student);
        const problem = session.report.problems.find(({ name }) => name === all[0].problem);
        return notice(
            "slow",
            [
                author && authorLink(author, problem),
                ": your marks still count, but you gave them for other code.",
            ],
            button("button", "They are still right", () => resolveOverwritten(all, true)),
        );
    });
}

function regradedNotice() {
    const changes = session.regraded
        .slice(0, LISTED_CHANGES)
        .map(([author, before], index) =>
            element(
                "span",
                index > 0 && "; ",
                authorLink(author),
                ` from ${gradeText(before)} to ${gradeText(author.sheet?.grade ?? null)}`,
            ),
        );
    const dismiss = () => {
        session.regraded = [];
        dispatchEvent(new Event("marks-changed"));
    };
    const title = `Grading again changed ${counted(session.regraded.length, "grade")}: `;
    return (
        changes.length > 0 &&
        notice("none", [title, ...changes], button("button", "Close", dismiss))
    );
}

/** @param {import("./records").State} state */
function serverNotices({
    overrides_fault,
    files_fault,
    regrade_fault,
    is_in_spreadsheet,
    overwritten,
    outdated,
}) {
    const retry = () => button("button", "Try again", () => synchronize(() => ({ retry: true })));
    return [
        overrides_fault &&
            notice("bad", `Nothing can be saved until you correct the file: ${overrides_fault}.`),
        files_fault &&
            notice(
                "slow",
                `Your marks are saved, but not every file has them yet: ${files_fault}.`,
            ),
        regrade_fault &&
            notice(
                "bad",
                `Your choice is saved, but could not be judged. ${capitalized(regrade_fault)}`,
                retry(),
            ),
        is_in_spreadsheet &&
            notice(
                "slow",
                "A spreadsheet has the overrides open. Saving there would undo your marks here.",
            ),
        ...overwrittenNotices(overwritten),
        ...outdatedNotices(outdated),
    ];
}

export function notices() {
    const lost = () => {
        const waiting =
            drafts.size > 0 ? " This browser keeps what is not saved, and offers it there." : "";
        return notice(
            "bad",
            `The server has stopped. Run judge review again, and open its new address.${waiting}`,
        );
    };
    return live("div", () => {
        const { state } = session.report;
        return [
            session.isLost ? lost() : state && serverNotices(state),
            [...drafts.values()].map(draftNotice),
            regradedNotice(),
        ];
    });
}
