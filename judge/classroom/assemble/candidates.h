/* The programs that one student's files for one problem may stand for, likeliest first.
 *
 * The first is the judge's best guess. Each further one is made only when those before it have lost
 * points, and undoes or adds one guess. One of them is what `judge run` makes of the same files. A
 * program that would behave like an earlier one is not offered, so a lone file is judged once. */
#pragma once

#include "base/facts.h"
#include "classroom/assemble/assembly.h"
#include "classroom/assemble/program_doubts.h"

enum {
    CANDIDATES_MOST_RIVALS = 3
};

/* Its texts hold the student's own words, so escape them for display. */
struct candidate_program {
    /* Its files can be read until the download is released. Its name is the file, as handed in,
     * that holds the start. */
    struct program program;
    struct facts origins; /* for each of its files, the name that it was handed in under */
    struct repairs repairs;
    struct strlist explanations; /* to add to the notes if it does not compile */
    struct selection needs;      /* the files that it compiles, or was seen to include or import */
    bool void_main;              /* so its exit code means nothing */
    bool linked;                 /* if it compiles, then its files have just one main */

    /* Names it, if it is other work of the student's, which a rule did not choose. The score of
     * such a program may raise a doubt, but never counts. */
    char *rival;

    struct program_doubts doubts;

    /* Where the problem takes a function and the student has it, but a main is run instead, this
     * says so. The main may be only for trying the function out. */
    char *uncalled_function;
    bool function_apart; /* it is in another file than that main */
};

/* The caller sets the fields up to CHOICE, which it gives away with POOL, and zeroes the rest. */
struct candidates {
    const struct languages *languages;
    const struct workspace *scratch;
    const struct problem *problem; /* may be null */
    bool stand_ins;                /* supply conio.h, scanf_s and their kin */
    const struct bundle *bundle;
    struct selection pool;
    const struct student_file *lead; /* null if there is no first guess */
    bool main_is_supplied;
    bool lead_is_given; /* by the teacher, so no other is tried */
    struct choice choice;

    ARRAY(struct candidate_program *) offered;
    struct strlist descriptions; /* of those, to tell a new one from them */
    size_t step;                 /* the next one to take */
    struct assembly_plan last;   /* of the latest offer, if that was about how to build */
    struct assembly_plan base;   /* the first plan that compiled; until then the first of all */
    enum verdict base_verdict;

    /* For a C or C++ program that does not build with all its helpers. */
    bool last_is_whole;          /* the latest offer was such a build */
    char *complaint;             /* the toolchain's, about the latest of them */
    struct selection set_aside;  /* the helpers that it blamed */
    char *clash;                 /* says so, if it blamed two at once */
    struct selection wider_pool; /* with the helpers that are named after other problems */

    bool offers_data;   /* the first program has data that it might be better off without */
    size_t next_rival;  /* among the choice's */
    size_t rivals_made; /* those that were offered */
    char *objection;    /* why the first guess makes no program, or null */
};

void candidates_release(struct candidates *candidates);

/* Sets *NEXT to the program to judge next, or to null if none is left. LAST is the result of the
 * one before, or null. Fails only if the host does. */
MUST_CHECK int candidates_next(struct candidates *candidates, const struct result *last,
                               const struct candidate_program **next, struct error *error);

/* In place of those: an empty one for the caller to fill in, after which none is left. */
struct candidate_program *candidates_offer_only(struct candidates *candidates);

/* Once none is left: the start of a program that was not offered for want of room, or null. */
const struct student_file *candidates_untried(const struct candidates *candidates);
