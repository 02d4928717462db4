/* The views of similar programs: the lists, one group, and one pair side by side. */
import { button, element, measured, scrollBoxTo, visibleData, withAttributes } from "./dom.js";
import { card, emptyNote, authorLink, longTable, pageHeading, table, tag } from "./parts.js";
import { addressOf, link } from "./route.js";
import { sourceListing } from "./source.js";
import { counted, percentText } from "./words.js";

/** @typedef {import("./model").Report} Report */
/** @typedef {import("./records").Pair} Pair */
/** @typedef {import("./records").SimilarGroup} SimilarGroup */

const CAUTION = "Similar code can have innocent causes, and changes no mark.";
const MATCH_TINTS = 4;
const LISTED_MEMBERS = 4;
const LIKENESS_TITLES = {
    partial: "",
    nearly_identical: "Nearly identical",
    identical: "Identical",
};
const TRAIT_TITLES = {
    wrong_output: "Wrong output on case",
    comment: "Comment",
    string: "String",
    name: "Name",
    number: "Number",
};

/** @param {import("./records").Member} side */
function sideName({ name, earlier_class }) {
    return earlier_class ? `${name} (${earlier_class})` : name;
}

/** @param {Pair} pair */
function pairTitle({ a, b }) {
    return `${sideName(a)} and ${sideName(b)}`;
}

/** @param {Report} report
 * @param {Pair} pair */
export function pairLink(report, pair) {
    return link("a", addressOf("pair", { rank: report.pairs.indexOf(pair) + 1 }), pairTitle(pair));
}

/** @param {SimilarGroup} group */
function similarGroupTitle({ members, identical }) {
    return `${members.length} ${identical < members.length ? "nearly " : ""}identical programs`;
}

/** @param {Report} report
 * @param {SimilarGroup} group */
function similarGroupLink(report, group) {
    const address = addressOf("same", { rank: report.similarGroups.indexOf(group) + 1 });
    return link("a", address, similarGroupTitle(group));
}

/** @param {SimilarGroup} group */
function similarGroupTags(group) {
    return [
        group.may_be_starter_code && [" ", tag("none", "May be starter code")],
        group.short && [" ", tag("none", "Short, so may be chance")],
    ];
}

/** The groups that a student's program is in.
 * @param {Report} report
 * @param {import("./model").Entry} entry */
export function similarGroupLinks(report, { author, problem }) {
    return report.similarGroups
        .filter(group => group.problem === problem.name)
        .filter(({ members }) => members.some(one => one.id === author.key && !one.earlier_class))
        .map(group => ["One of ", similarGroupLink(report, group), ...similarGroupTags(group)]);
}

/** For the overview. Groups take at most half of the rows that pairs could use.
 * @param {Report} report
 * @param {number} count */
export function similarDigestRows(report, count) {
    const pairs = report.pairs
        .slice(0, count)
        .map(pair => [element("b.figure", percentText(pair.score)), pairLink(report, pair)]);
    const groups = report.similarGroups
        .slice(0, Math.max(count - pairs.length, Math.floor(count / 2)))
        .map(group => [
            element("b.figure", "Group"),
            element("div", similarGroupLink(report, group), similarGroupTags(group)),
        ]);
    return [...groups, ...pairs].slice(0, count);
}

/** @param {Report} report
 * @param {SimilarGroup} group */
function similarGroupRow(report, group) {
    const names = group.members.slice(0, LISTED_MEMBERS).map(sideName).join(", ");
    const others = group.members.length - LISTED_MEMBERS;
    return element(
        "tr",
        element("td", similarGroupLink(report, group), similarGroupTags(group)),
        element("td", group.problem),
        element("td", others > 0 ? `${names} and ${others} more` : names),
    );
}

/** @param {Report} report
 * @param {Pair} pair */
function rankedPairRow(report, pair) {
    const likeness = LIKENESS_TITLES[pair.likeness];
    const kinds = new Set(pair.evidence.map(({ kind }) => `${kind.replace("_", " ")}s`));
    return element(
        "tr",
        element("td", pairLink(report, pair), likeness && [" ", tag("plain", likeness)]),
        element("td", pair.problem),
        element("td.number.strong", percentText(pair.score)),
        element("td.gauge", element("div.bar", measured("span.accent", pair.score))),
        element("td.number", `${pair.standout.toFixed(1)}×`),
        element("td.number", pair.matches.length),
        element("td", [...kinds].join(", ")),
    );
}

/** @param {Report} report */
export function similarView(report) {
    const { pairs, similarGroups, course } = report;
    const heading = pageHeading(
        "Similar programs",
        `Groups with the same program, and pairs that stand out from the class. ${CAUTION}`,
    );
    if (pairs.length + similarGroups.length === 0)
        return [heading, emptyNote("The report has no similar pairs.")];
    const aside =
        (course?.pair_count ?? 0) > pairs.length
            ? `the first ${pairs.length}; similar.jsonl has more`
            : counted(pairs.length, "pair");
    const titles = ["Pair", "Problem", ">Similarity", "", ">Standout", ">Passages", "Also shared"];
    return [
        heading,
        similarGroups.length > 0 &&
            card(
                "Groups",
                counted(similarGroups.length, "group"),
                longTable(["Group", "Problem", "Students"], similarGroups, group =>
                    similarGroupRow(report, group),
                ),
            ),
        pairs.length > 0 &&
            card(
                "Ranking",
                aside,
                longTable(titles, pairs, pair => rankedPairRow(report, pair)),
            ),
    ];
}

/** A link to the student's work, unless that is from an earlier class.
 * @param {Report} report
 * @param {import("./records").Member} member
 * @param {string | null} problemName */
function memberLink(report, member, problemName) {
    const author = member.earlier_class ? undefined : report.authors.get(member.id ?? "");
    const problem = report.problems.find(({ name }) => name === problemName);
    return author ? authorLink(author, problem) : member.name;
}

/** @param {SimilarGroup} group */
function similarGroupLead({ members, identical, may_be_starter_code, short }) {
    return [
        identical > 1 && identical < members.length && `${identical} of them are identical. `,
        may_be_starter_code &&
            "Most of the class has this code. If it is starter code, grade again with --base. ",
        short && "The program is short, so students may write it alike by chance. ",
        CAUTION,
    ];
}

/** @param {Report} report
 * @param {URLSearchParams} query */
export function similarGroupView(report, query) {
    const group = report.similarGroups[parseInt(query.get("rank") ?? "", 10) - 1];
    if (!group) return similarView(report);
    const { members, problem, example } = group;
    const names = members.map((member, index) => [
        index > 0 && ", ",
        memberLink(report, member, problem),
        member.earlier_class && ` (${member.earlier_class})`,
    ]);
    const listings = example?.files.map(file => sourceListing(file, new Map()));
    return [
        pageHeading(`${similarGroupTitle(group)} for ${problem}`, similarGroupLead(group)),
        card("Students", members.length, element("p", names)),
        example &&
            card("Program", `as ${sideName(example)} has it`, element("div.pane", listings)),
    ];
}

/** @param {Pair} pair */
function sharedTraitsCard({ evidence }) {
    const rows = evidence.map(({ kind, text, programs }) =>
        element(
            "tr",
            element("td", TRAIT_TITLES[kind]),
            element("td", element("code", visibleData(text))),
            element("td", programs === 2 ? "Only these two" : `${programs} programs`),
        ),
    );
    return (
        rows.length > 0 &&
        card(
            "Also shared",
            "and rare in this class",
            table(["Kind", "Text", "Who has it"], element("tbody", rows)),
        )
    );
}

/** Scrolls both programs to a passage.
 * @param {number} number */
function showMatch(number) {
    document.querySelectorAll(`.match-${number}`).forEach(scrollBoxTo);
}

/** A passage has the same number, and the same tint, on both sides.
 * @param {Pair} pair
 * @param {"a" | "b"} which
 * @param {number} file */
function matchMarks(pair, which, file) {
    /** @type {Map<number, import("./source.js").LineMark>} */
    const marks = new Map();
    pair.matches.forEach(({ [which]: passage }, index) => {
        for (
            let line = passage.first_line;
            passage.file === file && line <= passage.last_line;
            line++
        ) {
            const before = marks.get(line);
            const starts = line === passage.first_line;
            const style = before?.style ?? `.matched.tint-${index % MATCH_TINTS}`;
            marks.set(line, {
                style: starts
                    ? `${style}.match-${index + 1}${index === 0 ? ".sought" : ""}`
                    : style,
                sign: before?.sign ?? (starts ? index + 1 : undefined),
            });
        }
    });
    return marks;
}

/** @param {Report} report
 * @param {Pair} pair
 * @param {"a" | "b"} which */
function sideCard(report, pair, which) {
    const side = pair[which];
    return card(
        memberLink(report, side, pair.problem),
        side.earlier_class,
        element(
            "div.pane",
            side.files.map((file, index) => sourceListing(file, matchMarks(pair, which, index))),
        ),
    );
}

/** @param {Report} report
 * @param {URLSearchParams} query */
export function pairView(report, query) {
    const rank = parseInt(query.get("rank") ?? "", 10);
    const pair = report.pairs[rank - 1];
    if (!pair) return similarView(report);
    const step = (/** @type {string} */ label, /** @type {number} */ to) =>
        report.pairs[to - 1] && link("a", addressOf("pair", { rank: to }), label);
    const passages = pair.matches.map(({ a, b }, index) =>
        button(
            `button.tint-${index % MATCH_TINTS}`,
            [
                element("b", index + 1),
                ` ${a.first_line}–${a.last_line} ↔ ${b.first_line}–${b.last_line}`,
            ],
            () => showMatch(index + 1),
        ),
    );
    const standing =
        LIKENESS_TITLES[pair.likeness].toLowerCase() ||
        `${pair.standout.toFixed(1)} times as close as is usual`;
    return [
        pageHeading(
            pairTitle(pair),
            [
                `${percentText(pair.score)} similar`,
                pair.problem && ` on ${pair.problem}`,
                `, ${standing}. ${CAUTION}`,
            ],
            report.pairs.length > 1 &&
                element("nav.chooser", step("← Previous", rank - 1), step("Next →", rank + 1)),
        ),
        withAttributes(element("div.passages", element("span.faint", "Matching lines"), passages), {
            role: "group",
            "aria-label": "Matching lines",
        }),
        element("div.pair", sideCard(report, pair, "a"), sideCard(report, pair, "b")),
        sharedTraitsCard(pair),
    ];
}
