/* What became of the mutants of a problem's reference. Strings may hold users' text. */
#pragma once

#include "model/counterexample.h"

/* A mutant that the tests accept. */
struct survivor {
    char *file;
    int line;
    const char *kind; /* "comparison", "bound" and so on */
    char *change;
    char *code; /* the line, as the mutant has it */

    size_t inputs; /* that it got right in a search that found nothing */
    struct counterexample counterexample;
    const char *doubt; /* why the counterexample proves no hole, or null */
    char *saved_as;    /* the case that has its input, after --save; or null */
};

struct mutation {
    char *problem;
    char *reference;

    size_t killed;
    size_t timed_out; /* those of the killed that passed only the short limit */
    ARRAY(struct survivor) survivors;
    struct strlist errors; /* a line for each mutant that could not be judged */

    size_t not_compiled;
    size_t same_as_reference;
    size_t same_as_another;
    size_t left_out; /* by the bound on their number */

    bool searched;
    bool interrupted;
    struct strlist notes;
};

void mutation_release(struct mutation *mutation);

bool survivor_is_hole(const struct survivor *survivor);
size_t mutation_holes(const struct mutation *mutation);

/* The killed and the survivors. */
size_t mutation_mutants(const struct mutation *mutation);
