/* Quantities and names, as people read them. */

/** @type {Record<string, string>} */
export const VERDICT_TITLES = {
    AC: "Accepted",
    WA: "Wrong answer",
    TLE: "Time limit exceeded",
    MLE: "Memory limit exceeded",
    OLE: "Output limit exceeded",
    RTE: "Run-time error",
    CE: "Compile error",
    JE: "Judge error",
};

const NATURAL_ORDER = new Intl.Collator("en", { numeric: true });

/** @param {string} a
 * @param {string} b */
export function compareNames(a, b) {
    return NATURAL_ORDER.compare(a, b);
}

/** @param {number} count */
export function countText(count) {
    return count.toLocaleString("en");
}

/** "1 case", "2,000 students".
 * @param {number} count
 * @param {string} noun */
export function counted(count, noun) {
    return `${countText(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {string} text */
export function capitalized(text) {
    return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @param {number | null} score
 * @param {number} decimals */
export function scoreText(score, decimals = 3) {
    return score === null ? "–" : String(Number(score.toFixed(decimals)));
}

/** A grade has been rounded by the policy, and is shown as grades.csv has it.
 * @param {number | null} grade */
export function gradeText(grade) {
    return String(grade ?? "–");
}

/** @param {number | null} score
 * @param {number | null} most */
export function pointsText(score, most) {
    return score === null || most === null ? scoreText(score) : `${scoreText(score)} of ${most}`;
}

/** Only none is 0%, and only all is 100%.
 * @param {number} share */
export function percentText(share) {
    const percent = Math.round(100 * share);
    return `${share > 0 && share < 1 ? Math.min(Math.max(percent, 1), 99) : percent}%`;
}

/** @param {number | null} microseconds */
export function timeText(microseconds) {
    if (microseconds === null) return "–";
    if (microseconds >= 1e6) return `${scoreText(microseconds / 1e6)} s`;
    return `${scoreText(microseconds / 1e3, microseconds < 1e4 ? 1 : 0)} ms`;
}

/** @param {number} bytes */
export function sizeText(bytes) {
    if (bytes >= 2 ** 20) return `${scoreText(bytes / 2 ** 20, 1)} MiB`;
    return bytes >= 2 ** 10 ? `${scoreText(bytes / 2 ** 10, 0)} KiB` : `${bytes} B`;
}

/** Unicode does not take these apart, but people type them without their marks all the same.
 * @type {Record<string, string>} */
const PLAIN_FORMS = {
    ı: "i",
    ł: "l",
    ø: "o",
    đ: "d",
    ð: "d",
    ħ: "h",
    ß: "ss",
    æ: "ae",
    œ: "oe",
    þ: "th",
    ς: "σ",
};

/** For searching: without case, accents or apostrophes.
 * @param {string} text */
export function folded(text) {
    return text
        .toLowerCase()
        .normalize("NFKD")
        .replace(/[\p{M}'’ʼʻ]/gu, "")
        .replace(/\P{ASCII}/gu, letter => PLAIN_FORMS[letter] ?? letter);
}

/** A test for whether a text has all the words that were typed.
 * @param {string} typed */
export function searchFor(typed) {
    const words = folded(typed).split(/\s+/).filter(Boolean);
    return (/** @type {string} */ text) => {
        const plain = words.length > 0 ? folded(text) : "";
        return words.every(word => plain.includes(word));
    };
}
