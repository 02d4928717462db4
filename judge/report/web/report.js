/* Joins the records, and counts them. Every verdict and every mark is taken as it is written. */

/** @typedef {import("./model").Report} Report */
/** @typedef {import("./model").Problem} Problem */
/** @typedef {import("./model").Author} Author */
/** @typedef {import("./model").Entry} Entry */
/** @typedef {import("./records").Work} Work */

/** A case is possibly wrong if at least so many ran it, and at most this share of them pass. */
const FEWEST_WITNESSES = 3;
const SUSPECT_PASS_RATE = 0.1;

/** The items that have each key, in the order in which the keys first appear.
 * @template Item
 * @param {Item[]} items
 * @param {(item: Item) => string} keyOf */
export function groupBy(items, keyOf) {
    /** @type {Map<string, Item[]>} */
    const groups = new Map();
    for (const item of items) {
        const key = keyOf(item);
        const group = groups.get(key) ?? [];
        group.push(item);
        groups.set(key, group);
    }
    return groups;
}

/** The text that occurs most often, and how often.
 * @param {string[]} texts */
export function commonest(texts) {
    const groups = [...groupBy(texts, text => text).values()];
    const largest = groups.reduce((a, b) => (b.length > a.length ? b : a), []);
    return { text: largest[0] ?? "", count: largest.length };
}

/** A grade that the teacher has set settles all of the student's marks.
 * @param {Entry} entry */
export function statusOf({ author, mark }) {
    return author.sheet?.entered.grade ? "graded" : mark?.status;
}

/** Whether it is missing, and so keeps a student who did other problems from a grade.
 * @param {Entry} entry */
export function holdsBackGrade(entry) {
    const { author, problem, mark } = entry;
    return (
        statusOf(entry) === "missing" &&
        mark?.score === null &&
        problem.weight !== 0 &&
        author.entries.some(other => other.mark?.status !== "missing")
    );
}

/** Whether it waits for the teacher.
 * @param {Entry} entry */
export function isToMark(entry) {
    const status = statusOf(entry);
    return status === "needs_review" || status === "unmarked" || holdsBackGrade(entry);
}

/** The verdict, unless there is none or it is in doubt, and then why.
 * @param {Entry} entry */
export function outcomeOf(entry) {
    const status = statusOf(entry);
    return status === "needs_review" ? status : entry.work.verdict ?? status ?? "skipped";
}

/** @param {Report} report
 * @param {import("./records").Sheet} sheet a newer one */
export function replaceSheet(report, sheet) {
    const author = /** @type {Author} */ (report.authors.get(sheet.id));
    author.sheet = sheet;
    author.entries.forEach((entry, index) => {
        entry.mark = sheet.marks[index];
        entry.score = entry.mark.score;
    });
}

/** @param {string} text one on each line
 * @returns {import("./records").AnyRecord[]} */
export function parseRecords(text) {
    return text
        .split("\n")
        .filter(Boolean)
        .map(line => JSON.parse(line));
}

/** @param {Report} report
 * @param {string} name
 * @param {number | null} max_score
 * @param {import("./records").Review} [review] */
function addProblem(report, name, max_score, review) {
    const index = report.problems.length;
    report.problems.push({ index, name, max_score, review, cases: [], entries: [] });
}

/** @param {Report} report
 * @param {Work} work
 * @returns {[Author | undefined, Problem | undefined]} */
function placeOf(report, work) {
    if (work.student_id !== undefined)
        return [
            report.authors.get(work.student_id),
            report.problems.find(problem => problem.name === work.problem),
        ];
    if (report.problems.length === 0) addProblem(report, work.problem, work.max_score);
    const problem = report.problems[report.problems.length - 1];
    const name = work.submission ?? "";
    const author = { key: `${problem.index}/${name}`, name, entries: [] };
    report.authors.set(author.key, author);
    return [author, problem];
}

/** @param {Report} report
 * @param {Work} work */
function addWork(report, work) {
    const [author, problem] = placeOf(report, work);
    if (!author || !problem) return;
    const mark = author.sheet?.marks[problem.index];
    const score = mark ? mark.score : work.score;
    const entry = { author, problem, work, mark, score, runs: [], passed: 0, slowest_us: null };
    author.entries[author.sheet ? problem.index : 0] = entry;
    problem.entries.push(entry);
}

/** A program may have stopped early, so the order of the cases is that of the longest list.
 * @param {Problem} problem */
function caseNames(problem) {
    const names = new Set(problem.review?.cases);
    const lists = problem.entries.map(entry => entry.work.cases);
    for (const runs of lists.sort((a, b) => b.length - a.length))
        runs.forEach(([name]) => names.add(name));
    return [...names];
}

/** @param {Problem} problem */
function countRuns(problem) {
    problem.cases = caseNames(problem).map((name, index) => ({
        index,
        name,
        ran: 0,
        passed: 0,
        verdicts: new Map(),
        suspect: false,
    }));
    const byName = new Map(problem.cases.map(item => [item.name, item]));
    for (const entry of problem.entries) {
        for (const run of entry.work.cases) {
            const [name, verdict, cpu_us] = run;
            const item = /** @type {import("./model").Case} */ (byName.get(name));
            entry.runs[item.index] = run;
            entry.passed += Number(verdict === "AC");
            entry.slowest_us = Math.max(entry.slowest_us ?? 0, cpu_us);
            item.ran++;
            item.passed += Number(verdict === "AC");
            item.verdicts.set(verdict, (item.verdicts.get(verdict) ?? 0) + 1);
        }
    }
}

/** Most of a package's examples are meant to fail, so there one that passes clears the case.
 * @param {Problem} problem */
function findSuspects(problem) {
    const rate = problem.review ? 0 : SUSPECT_PASS_RATE;
    for (const item of problem.cases) {
        const witnesses = item.ran - (item.verdicts.get("JE") ?? 0);
        item.suspect = witnesses >= FEWEST_WITNESSES && item.passed <= rate * witnesses;
    }
}

/** Students who share a name get their ids with it, wherever they are named.
 * @param {Report} report */
function tellNamesakesApart({ authors, pairs, similarGroups }) {
    const students = [...authors.values()].filter(({ sheet }) => sheet);
    for (const namesakes of groupBy(students, ({ name }) => name).values()) {
        if (namesakes.length > 1) namesakes.forEach(one => (one.name += ` (${one.key})`));
    }
    const members = similarGroups.flatMap(group => group.members);
    for (const side of [...pairs.flatMap(({ a, b }) => [a, b]), ...members]) {
        if (!side.earlier_class) side.name = authors.get(side.id ?? "")?.name ?? side.name;
    }
}

/** @param {string} text records, one on each line */
export function readReport(text) {
    /** @type {Report} */
    const report = {
        kind: "run",
        noun: "submission",
        problems: [],
        authors: new Map(),
        pairs: [],
        similarGroups: [],
    };
    for (const record of parseRecords(text)) {
        if (record.type === "state") {
            report.state = record;
        } else if (record.type === "class") {
            Object.assign(report, { kind: "class", noun: "student", course: record });
            record.problems.forEach(({ name, max_score, weight }, index) => {
                addProblem(report, name, max_score);
                report.problems[index].weight = weight;
            });
        } else if (record.type === "problem") {
            report.kind = "contest";
            addProblem(report, record.name, null, record);
        } else if (record.type === "sheet") {
            const { id: key, name } = record;
            report.authors.set(key, { key, name, sheet: record, entries: [] });
        } else if (record.type === "pair") {
            report.pairs.push(record);
        } else if (record.type === "similar_group") {
            report.similarGroups.push(record);
        } else {
            addWork(report, record);
        }
    }
    tellNamesakesApart(report);
    report.problems.forEach(countRuns);
    report.problems.forEach(findSuspects);
    return report;
}
