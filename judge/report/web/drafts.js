/* What has been typed and not yet saved. The browser keeps a copy, so that it outlasts the tab and
 * the server. */
import { savedValue, session, synchronize } from "./server.js";

/** @typedef {import("./records").Field} Field */
/** @typedef {import("./model").Draft} Draft */

const TYPING_PAUSE_MS = 500;
const POLL_MS = 2000;
const BUSY_POLL_MS = 300;

/** @type {Map<string, Draft>} */
export const drafts = new Map();

/** What this tab last saved in each field, as the server spells it.
 * @type {Map<string, string>} */
export const ownValues = new Map();

const draftTimers = { typing: 0, poll: 0 };

/** @param {Field} field */
export function keyOfField({ student, problem, field }) {
    return JSON.stringify([session.report.state?.folder, student, problem, field]);
}

/** A browser may refuse to store anything. Then the draft is only in this tab.
 * @param {(storage: Storage) => void} use */
function withStorage(use) {
    try {
        use(localStorage);
    } catch {
        return;
    }
}

/** @param {Draft} draft */
function keepDraft(draft) {
    drafts.set(keyOfField(draft), draft);
    withStorage(storage => storage.setItem(keyOfField(draft), JSON.stringify(draft)));
}

/** @param {Field} field */
export function discardDraft(field) {
    drafts.delete(keyOfField(field));
    withStorage(storage => storage.removeItem(keyOfField(field)));
    dispatchEvent(new Event("marks-changed"));
}

/** The "1" of a refused "12" was saved if the teacher paused, and must not stay as the mark.
 * @param {Draft} refused */
function restoreOriginal(refused) {
    const key = keyOfField(refused);
    const { original: value, was } = refused;
    if (value === undefined || value === was || ownValues.get(key) !== was) return;
    synchronize(
        () => ({ edits: drafts.get(key) === refused ? [{ ...refused, value }] : [] }),
        ({ outcome }) => {
            const draft = drafts.get(key);
            if (draft?.was === was && outcome === "saved") draft.was = savedValue(draft);
        },
    );
}

/** More may have been typed while SENT was on its way.
 * @param {Draft} sent
 * @param {import("./server.js").Answer} answer */
function settleDraft(sent, { outcome, message }) {
    const draft = drafts.get(keyOfField(sent));
    if (outcome === "saved") ownValues.set(keyOfField(sent), savedValue(sent));
    if (draft === sent && outcome === "saved") discardDraft(sent);
    else if (draft === sent && outcome !== "saved")
        Object.assign(sent, { stage: outcome, message });
    else if (draft && outcome === "saved") keepDraft({ ...draft, was: savedValue(sent) });
    if (outcome === "invalid") restoreOriginal(sent);
}

/** @param {Draft | undefined} draft */
function isSendable(draft) {
    return draft?.stage === "waiting" || draft?.stage === "failed";
}

/** Each goes alone, so that one that is refused holds back no other. None goes while the server is
 * lost, since another may have its port. */
export function sendDrafts() {
    clearTimeout(draftTimers.typing);
    draftTimers.typing = 0;
    const keys = [...drafts.keys()].filter(key => !session.isLost && isSendable(drafts.get(key)));
    return keys.map(key => {
        /** @type {Draft | undefined} */
        let sent;
        return synchronize(
            () => {
                sent = isSendable(drafts.get(key)) ? drafts.get(key) : undefined;
                return { edits: sent ? [sent] : [] };
            },
            answer => sent && settleDraft(sent, answer),
        ).then(pollSoon);
    });
}

/** It is sent after a pause in the typing, or by sendDrafts.
 * @param {Field} field
 * @param {string} value
 * @param {string} [original] */
export function enterDraft({ student, problem, field }, value, original) {
    const place = { student, problem, field };
    const was = drafts.get(keyOfField(place))?.was ?? savedValue(place);
    keepDraft({ ...place, value, was, original, stage: "waiting" });
    clearTimeout(draftTimers.typing);
    draftTimers.typing = setTimeout(sendDrafts, TYPING_PAUSE_MS);
    dispatchEvent(new Event("marks-changed"));
}

/** Saves it over whatever the field is now known to hold.
 * @param {Draft} draft */
export function insistOnDraft(draft) {
    keepDraft({ ...draft, was: savedValue(draft), stage: "waiting" });
    sendDrafts();
}

function pollSoon() {
    const { state } = session.report;
    const isBusy = !session.isLost && !state?.files_are_current && !state?.files_fault;
    clearTimeout(draftTimers.poll);
    draftTimers.poll = setTimeout(
        () => {
            if (draftTimers.typing || sendDrafts().length === 0)
                synchronize(() => ({})).then(pollSoon);
        },
        isBusy ? BUSY_POLL_MS : POLL_MS,
    );
}

/** They wait for the teacher, since another server may have had this port meanwhile.
 * @param {Storage} storage */
function recoverDrafts(storage) {
    for (const key of Object.keys(storage).filter(name => name.startsWith("["))) {
        const draft = JSON.parse(storage.getItem(key) ?? "{}");
        if (key !== keyOfField(draft)) continue;
        if (draft.value === savedValue(draft)) storage.removeItem(key);
        else drafts.set(key, { ...draft, stage: "recovered" });
    }
}

export function startSaving() {
    withStorage(recoverDrafts);
    // Another tab may see to what this one cannot save.
    addEventListener("storage", ({ key, newValue }) => {
        const draft = drafts.get(key ?? "");
        const isOrphan = draft?.stage === "recovered" || session.isLost;
        if (draft && isOrphan && newValue === null) discardDraft(draft);
    });
    addEventListener("beforeunload", event => {
        if ([...drafts.values()].some(({ stage }) => stage !== "recovered")) event.preventDefault();
    });
    document.addEventListener("visibilitychange", sendDrafts);
    pollSoon();
}
