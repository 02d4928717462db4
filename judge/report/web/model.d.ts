/* The records, joined and counted by report.js. */
import { Class, Edit, Mark, Pair, Review, Run, Sheet, SimilarGroup, State, Work } from "./records";

/** A student, or in a contest a submission. */
export interface Author {
    key: string;
    name: string;
    sheet?: Sheet;
    entries: Entry[];
}

/** An author on one problem. */
export interface Entry {
    author: Author;
    problem: Problem;
    work: Work;
    mark?: Mark;
    /** The mark if there is one, else what the program scored. */
    score: number | null;
    /** By the index of the problem's case. */
    runs: (Run | undefined)[];
    passed: number;
    slowest_us: number | null;
}

export interface Case {
    index: number;
    name: string;
    ran: number;
    passed: number;
    /** How many runs had each verdict. */
    verdicts: Map<string, number>;
    /** Nearly everyone fails it. */
    suspect: boolean;
}

export interface Problem {
    index: number;
    name: string;
    max_score: number | null;
    weight?: number;
    review?: Review;
    cases: Case[];
    entries: Entry[];
}

export interface Report {
    kind: "class" | "contest" | "run";
    /** What an author is called. */
    noun: "student" | "submission";
    course?: Class;
    problems: Problem[];
    authors: Map<string, Author>;
    pairs: Pair[];
    similarGroups: SimilarGroup[];
    /** It is there if marks can be changed. */
    state?: State;
}

/** Something that was typed, and that the server does not have yet. */
export interface Draft extends Edit {
    /** "failed" is tried again. The last three wait for the teacher. */
    stage: "waiting" | "failed" | "invalid" | "conflict" | "recovered";
    message?: string;
    /** What the field held when the teacher began to type in it. */
    original?: string;
}

/** Programs that failed in the same way. */
export interface Mistake {
    problem: Problem;
    title: string;
    entries: Entry[];
}

/** Something that a person should look at. */
export interface Concern {
    heading: string;
    /** There is none if it is about the class as a whole. */
    problem?: Problem;
    author?: Author;
    reason: string;
    /** It holds back a grade, or is a fault or a warning of a package. */
    pressing: boolean;
}
