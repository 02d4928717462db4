/* The plot of each submission's times against the limit.
 *
 * A language may have a longer limit, so a time is placed by its share of the submission's own. The
 * scale is logarithmic, since most runs take a thousandth of the limit. */
import { element, measured, withAttributes } from "./dom.js";
import { outcomeOf } from "./report.js";
import {
    OUTCOMES,
    badge,
    card,
    emptyNote,
    authorLink,
    pageHeading,
    problemChooser,
} from "./parts.js";
import { namedProblem } from "./route.js";
import { percentText, timeText } from "./words.js";

/** @typedef {import("./model").Entry} Entry */
/** @typedef {import("./records").Review} Review */

const LEAST_SHARE = 0.0002;
const MOST_SHARE = 5;
const TICKS = [0.001, 0.01, 0.1];
const PLACES = 300; // runs that fall on the same one get one dot

/** @param {number} share of the limit */
function positionOf(share) {
    return (
        Math.log(Math.max(share, LEAST_SHARE) / LEAST_SHARE) / Math.log(MOST_SHARE / LEAST_SHARE)
    );
}

/** @param {Entry} entry */
function slowestShare({ slowest_us, work }) {
    return (slowest_us ?? 0) / (1000 * work.limits.cpu_ms);
}

/** The band around the limit in which the package wants no submission to end.
 * @param {Review} review */
function marginBand({ below, above }) {
    const band = measured("span.margin", positionOf(1 / (below?.wanted ?? 1)));
    band.style.setProperty("--end", String(Math.min(positionOf(above?.wanted ?? 1), 1)));
    return band;
}

/** @param {Entry} entry
 * @param {Review} review */
function timingRow(entry, review) {
    const { cases, limits } = entry.work;
    const dots = new Map();
    for (const [name, verdict, cpu_us] of [...cases].sort((a, b) => a[2] - b[2])) {
        const position = positionOf(cpu_us / (1000 * limits.cpu_ms));
        const style = `span.dot.${OUTCOMES[verdict].tone}${verdict === "AC" ? "" : ".failed"}`;
        dots.set(
            `${style} ${Math.round(position * PLACES)}`,
            withAttributes(measured(style, position), {
                title: `${name}: ${verdict}, ${timeText(cpu_us)}`,
            }),
        );
    }
    const track = element(
        "div.track",
        marginBand(review),
        TICKS.map(share => measured("span.rule", positionOf(share))),
        measured("span.rule.limit", positionOf(1)),
        [...dots.values()],
    );
    const ownLimit = limits.cpu_ms !== review.limit_ms && ` of ${timeText(1000 * limits.cpu_ms)}`;
    return element(
        "tr",
        element("td.tight", authorLink(entry.author)),
        element("td", badge(outcomeOf(entry))),
        element("td.plot", track),
        element("td.number", timeText(entry.slowest_us), ownLimit),
        element(
            "td.number.faint",
            slowestShare(entry) < 0.01 ? "<1%" : percentText(slowestShare(entry)),
        ),
    );
}

/** @param {string} label
 * @param {import("./records").Margin} [margin] */
function marginLine(label, margin) {
    return (
        margin &&
        element(
            "p.small.message",
            element("span.faint", `${label}: `),
            `${margin.submission} on ${margin.case}, `,
            margin.stopped && "stopped at ",
            timeText(1000 * margin.cpu_ms),
        )
    );
}

/** @param {import("./model").Problem} problem */
function timingCard({ name, review, entries }) {
    const timed = entries.filter(entry => entry.slowest_us !== null);
    if (!review || timed.length === 0)
        return card(name, null, emptyNote("No submission was timed."));
    const limit_us = 1000 * review.limit_ms;
    const axis = element(
        "div.axis",
        TICKS.map(share => measured("span", positionOf(share), timeText(share * limit_us))),
        measured("span.strong", positionOf(1), `limit ${timeText(limit_us)}`),
    );
    const head = element(
        "tr",
        element("th", "Submission"),
        element("th", "Verdict"),
        element("th.plot", axis),
        element("th.number", "Slowest"),
        element("th.number", "Of limit"),
    );
    const rows = timed
        .sort((a, b) => slowestShare(a) - slowestShare(b))
        .map(entry => timingRow(entry, review));
    return card(
        name,
        `${review.derived ? "derived " : ""}limit ${timeText(limit_us)}`,
        element(
            "div.scroll",
            element("table.list.timing", element("thead", head), element("tbody", rows)),
        ),
        element(
            "ul.legend",
            element("li", element("span.dot.good"), "A case that passed"),
            element("li", element("span.dot.failed.bad"), "A case that failed"),
            element("li", element("span.swatch.margin"), "The margin that the package asks for"),
        ),
        element(
            "div",
            marginLine("Slowest that must be in time", review.below),
            marginLine("Fastest that must be too slow", review.above),
        ),
    );
}

/** @param {import("./model").Report} report
 * @param {URLSearchParams} query */
export function timingView(report, query) {
    const problem = namedProblem(report, query);
    return [
        pageHeading(
            "Time against the limit",
            "The CPU time of every case, on a logarithmic scale.",
            problemChooser(report, "timing", problem, true),
        ),
        ...(problem ? [problem] : report.problems).map(timingCard),
    ];
}
