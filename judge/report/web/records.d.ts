/* The records in a report, as report/html/html.c and record/work.c write them. */

export type Verdict = "AC" | "WA" | "TLE" | "MLE" | "OLE" | "RTE" | "CE" | "JE";
export type Status = "graded" | "missing" | "needs_review" | "unmarked";
export type Level = "passed" | "skipped" | "warning" | "fault" | "error";

/** The start of something that may be long. */
export interface Quotation {
    text: string;
    more_bytes: number;
}

/** A line of output, around its first difference. */
export interface Excerpt {
    line: number;
    before: string;
    marked: string;
    after: string;
    cut_before: boolean;
    cut_after: boolean;
    ended: boolean;
}

/** The case that gave a program its verdict. */
export interface Failure {
    name: string;
    message: string | null;
    judge_message?: Quotation;
    team_message?: Quotation;
    hint?: Quotation;
    call?: Quotation;
    args?: Quotation;
    files?: { name: string; contents?: Quotation }[];
    input?: Quotation;
    answer?: Quotation;
    answer_title?: string;
    output?: Quotation;
    /** The line at which each of those two begins, if that is not the first. */
    answer_line?: number;
    output_line?: number;
    output_file?: string;
    errors?: Quotation;
    expected?: Excerpt;
    actual?: Excerpt;
}

/** The first error in what a compiler said, and its place if that is given. */
export interface CompileError {
    text: string;
    file?: string;
    line?: number;
}

export interface Suggestion {
    text: string;
    kind: string;
    file: string;
    line: number;
    preview: string;
}

export interface Diagnosis {
    text: string | null;
    suggestion?: Suggestion;
    file?: string;
    line?: number;
    mistake?: string;
    trace: string[];
    warnings: string[];
}

export interface Group {
    name: string;
    verdict: Verdict | null;
    score: number | null;
    max_score: number | null;
    message?: string;
}

export type Run = [name: string, verdict: Verdict, cpu_us: number, kib: number, message?: string];

export interface SourceFile {
    name: string;
    text: string;
    cut?: boolean;
    handed_name?: string;
    is_data?: boolean;
    /** It is no part of the program that was judged. */
    passed_over?: boolean;
}

export interface Check {
    name: string;
    passed: boolean;
    score: number;
    max_score: number;
    message: string | null;
}

/** One program on one problem. In a contest it belongs to the last `problem` record. */
export interface Work {
    type: "work";
    problem: string;
    submission: string | null;
    language: string | null;
    verdict: Verdict | null;
    score: number | null;
    max_score: number | null;
    message: string | null;
    limits: { cpu_ms: number; memory_kib: number };
    notes: string[];
    chosen_cases: number;
    compiler_output?: Quotation;
    compile_error?: CompileError;
    diagnosis?: Diagnosis;
    failure?: Failure;
    scoring: boolean;
    groups: Group[];
    checks?: Check[];
    unmet_check?: string;
    cases: Run[];
    files: SourceFile[];

    /** In a class. */
    student_id?: string;
    attempts?: { time: string | null; judged: boolean }[];

    /** In a contest. */
    expected?: string;
    level?: Level;
    reasons?: string[];
}

export interface Class {
    type: "class";
    scale: number;
    pair_count: number;
    /** A line for each file of no student, and for each hand-in that the roster does not have. */
    strays: string[];
    strangers: string[];
    /** The steps back to the platform, and what became of the gradebook. */
    upload: string[];
    gradebook: string[];
    problems: { name: string; weight: number; max_score: number; rubric: RubricItem[] }[];
}

export interface RubricItem {
    name: string;
    points: number;
}

/** What the teacher has set, by the names of the fields in model/override.h. */
export type Entered = Record<string, string | undefined>;

export interface Mark {
    status: Status;
    reason: string | null;
    score: number | null;
    flagged: boolean;
    late: boolean;
    penalty_percent: number;
    entered: Entered;
}

export interface Sheet {
    type: "sheet";
    name: string;
    id: string;
    status: Status;
    grade: number | null;
    team: string | null;
    entered: Entered;
    feedback: string | null;
    marks: Mark[];
}

export interface Side {
    name: string;
    id: string | null;
    earlier_class: string | null;
    files: SourceFile[];
}

export interface Passage {
    file: number;
    first_line: number;
    last_line: number;
}

export interface SharedTrait {
    kind: "wrong_output" | "comment" | "string" | "name" | "number";
    text: string;
    programs: number;
}

export type Member = Omit<Side, "files">;

export interface SimilarGroup {
    type: "similar_group";
    problem: string | null;
    members: Member[];
    identical: number;
    may_be_starter_code: boolean;
    short: boolean;
    example?: Side;
}

export interface Pair {
    type: "pair";
    problem: string | null;
    score: number;
    standout: number;
    likeness: "partial" | "nearly_identical" | "identical";
    evidence: SharedTrait[];
    a: Side;
    b: Side;
    matches: { a: Passage; b: Passage }[];
}

export interface Margin {
    submission: string;
    case: string;
    cpu_ms: number;
    stopped: boolean;
    wanted: number;
}

/** What verify found of one problem. */
export interface Review {
    type: "problem";
    name: string;
    passed: boolean;
    limit_ms: number;
    derived: boolean;
    below?: Margin;
    above?: Margin;
    cases: string[];
    findings: { topic: string; level: Level; message: string }[];
}

/** One field of one student. Without a problem it is about the grade as a whole. */
export interface Field {
    student: string;
    problem: string | null;
    field: string;
}

export interface Edit extends Field {
    value: string;
    /** What the teacher saw there before. */
    was: string;
}

/** Only a page that `judge review` serves has this; see classroom/review/routes.c. */
export interface State {
    type: "state";
    folder: string;
    generation: number;
    revision: number;
    refusal: string | null;
    is_judging: boolean;
    files_are_current: boolean;
    is_in_spreadsheet: boolean;
    overrides_fault: string | null;
    files_fault: string | null;
    regrade_fault: string | null;
    upload: string[];
    gradebook: string[];
    overwritten: (Field & { value: string })[];
    /** Those that were given for other code than counts now. */
    outdated: (Field & { value: string })[];
}

export type AnyRecord = Class | Sheet | Pair | Review | SimilarGroup | State | Work;
