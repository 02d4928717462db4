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

export interface Diagnosis {
    text: string | null;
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
}

/** One program on one problem. In a contest it belongs to the last `problem` record. */
export interface Check {
    name: string;
    passed: boolean;
    score: number;
    max_score: number;
    message: string | null;
}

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
    problems: { name: string; weight: number; max_score: number }[];
}

export interface Mark {
    status: Status;
    reason: string | null;
    score: number | null;
    overridden: boolean;
    flagged: boolean;
    late: boolean;
    penalty_percent: number;
    comment: string | null;
}

export interface Sheet {
    type: "sheet";
    name: string;
    id: string;
    status: Status;
    grade: number | null;
    overridden: boolean;
    comment: string | null;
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

export interface Pair {
    type: "pair";
    problem: string | null;
    score: number;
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

export type AnyRecord = Class | Sheet | Pair | Review | Work;
