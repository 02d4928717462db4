/* Turns the files of one attempt into a program for each problem. */
#pragma once

#include "classroom/bundle.h"
#include "language/language.h"
#include "model/problem.h"

enum handin_state {
    HANDIN_READY,
    HANDIN_MISSING,      /* nothing was handed in, or only for other problems */
    HANDIN_NEEDS_REVIEW, /* there is something, but no program that could be graded fairly */
};

/* What one student handed in for one problem. Its texts are single lines without a full stop, and
 * hold the student's own words, so escape them for display. */
struct handin {
    enum handin_state state;
    char *reason; /* unless it is ready */

    /* Its files can be read until the intake is released. Its name is the file, as handed in, that
     * holds the start of the program. */
    struct program program;
    struct strlist notes; /* each repair made, each choice, and each file that was left out */
    bool flagged;         /* a rule chose among several programs; a note says which */
    bool void_main;       /* so its exit code means nothing */

    /* Where the problem takes a function and the student has it, but a main is run instead, this
     * says so. The main may be only for trying the function out. */
    char *uncalled_function;
    bool function_apart; /* it is in another file than that main */

    /* If this is present and PROGRAM does not compile, judge it instead. If it does compile, add
     * FALLBACK_NOTE to the notes. */
    struct program fallback;
    char *fallback_note;

    struct strlist explanations; /* to add to the notes if nothing compiles */
};

struct handin_request {
    const struct languages *languages;
    const struct strlist *problems;           /* their names */
    bool stand_ins;                           /* supply conio.h, scanf_s and their kin */
    const struct problem *const *definitions; /* of those problems; null if none takes a function */
};

struct handins {
    ARRAY(struct handin) all; /* one for each problem, in the request's order */
    struct bundle *bundle;    /* what they were made from */
};

/* Fails only if the judge or the host does. Threads may share INTAKE and REQUEST. HANDINS may be
 * released whether or not this succeeds. */
MUST_CHECK int handins_prepare(struct handins *handins, const struct intake *intake,
                               const struct attempt *attempt, const struct handin_request *request,
                               struct error *error);
void handins_release(struct handins *handins);
