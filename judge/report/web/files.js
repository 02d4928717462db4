/* A program's files on its page, and those of the hand-in that were passed over. */
import { button, element } from "./dom.js";
import { diagnosisSentence, firstCompileError } from "./grouping.js";
import { strayCommentsCard, withLineComments } from "./line_comments.js";
import { chooseFile } from "./marking.js";
import { card } from "./parts.js";
import { sourceListing } from "./source.js";
import { counted } from "./words.js";

/** @typedef {import("./model").Report} Report */
/** @typedef {import("./model").Entry} Entry */

/** The line that the diagnosis or the compiler blames.
 * @param {import("./records").Work} work */
function blameOf(work) {
    if (work.verdict === "CE") return firstCompileError(work);
    const fix = work.diagnosis?.suggestion;
    if (fix) return { ...fix, text: diagnosisSentence(fix) ?? "" };
    return work.diagnosis && { ...work.diagnosis, text: diagnosisSentence(work.diagnosis) ?? "" };
}

/** The blamed file comes first.
 * @param {Report} report
 * @param {Entry} entry */
function sourceCard(report, entry) {
    const { work } = entry;
    const files = work.files.filter(file => !file.passed_over);
    const blame = blameOf(work);
    const blamed =
        files.find(({ name }) => name === blame?.file) ??
        files.find(({ name }) => blame?.file?.endsWith(`/${name}`));
    const marks = new Map(
        blame?.line
            ? [[blame.line, { style: ".blamed.sought", sign: "▶", remark: blame.text }]]
            : [],
    );
    const listings = [...(blamed ? [blamed] : []), ...files.filter(file => file !== blamed)].map(
        file =>
            withLineComments(
                report,
                entry,
                file,
                sourceListing(file, file === blamed ? marks : new Map()),
            ),
    );
    const aside = blamed && blame?.line ? `line ${blame.line} is marked` : work.language;
    return files.length > 0 && card("Source", aside, element("div.pane", listings));
}

/** @param {Report} report
 * @param {Entry} entry */
function passedOverCard(report, entry) {
    const files = entry.work.files.filter(file => file.passed_over);
    const listings = files.map(file => {
        const listing = withLineComments(report, entry, file, sourceListing(file, new Map()));
        if (report.state && !file.is_data && file.text)
            listing
                .querySelector("figcaption")
                ?.append(
                    button("button", "Judge this file", () =>
                        chooseFile(entry, file.handed_name ?? file.name),
                    ),
                );
        return listing;
    });
    const title =
        files.length < entry.work.files.length ? "Also handed in, and not judged" : "Handed in";
    return (
        files.length > 0 &&
        card(title, counted(files.length, "file"), element("div.pane", listings))
    );
}

/** @param {Report} report
 * @param {Entry} entry */
export function fileCards(report, entry) {
    return [
        sourceCard(report, entry),
        strayCommentsCard(report, entry),
        passedOverCard(report, entry),
    ].filter(Boolean);
}
