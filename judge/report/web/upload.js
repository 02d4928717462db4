/* The view of what is left to mark, and of the way back to the course platform. */
import { button, element } from "./dom.js";
import { goToNextUnmarked } from "./order.js";
import { card, countLink, pageHeading } from "./parts.js";
import { isToMark } from "./report.js";
import { capitalized } from "./words.js";

/** @typedef {import("./model").Report} Report */

/** @param {string} line which may begin with the path of a file */
function uploadStep(line) {
    const [, path, step] = /^(upload\/\S+): (.*)$/.exec(line) ?? [];
    return element(
        "li.message",
        path ? [element("code.strong", path), `: ${step}.`] : `${capitalized(line)}.`,
    );
}

/** @param {Report} report */
export function markingProgress(report) {
    const left = [...report.authors.values()].filter(author =>
        author.entries.some(isToMark),
    ).length;
    return left === 0
        ? element("p.note", "Nobody is left to mark.")
        : element(
              "p.note.progress",
              element(
                  "span",
                  countLink(report, left, { show: "to-mark" }),
                  ` ${left === 1 ? "has" : "have"} no grade until you mark them.`,
              ),
              report.state &&
                  button("button.primary", ["Next to mark", element("kbd", "N")], () =>
                      goToNextUnmarked(report),
                  ),
          );
}

/** @param {Report} report */
export function uploadView(report) {
    const { state, course } = report;
    const { upload, gradebook } = state ?? /** @type {import("./records").Class} */ (course);
    const isStale = state && !state.files_are_current;
    const list = (/** @type {string[]} */ lines) => element("ul.notes", lines.map(uploadStep));
    return [
        pageHeading(
            "Return the grades",
            `The files are in ${state?.folder ?? "the folder of this page"}.`,
        ),
        markingProgress(report),
        card(
            "Upload to your course platform",
            state && (isStale ? "Being written…" : "Up to date"),
            isStale
                ? element("p.faint", "The files are written as soon as the marking pauses.")
                : upload.length > 0
                ? list(upload)
                : element("p.faint", "Neither the download nor a --gradebook is from a platform."),
        ),
        gradebook.length > 0 && card("Gradebook", null, list(gradebook)),
        card(
            "Or hand the feedback back yourself",
            null,
            element(
                "p",
                "Each student has a page in ",
                element("code", "feedback-html/"),
                " and the same as text in ",
                element("code", "feedback/"),
                ". Give them only their own, and never this report.",
            ),
        ),
    ];
}
