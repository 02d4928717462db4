/* The small edits that might mend a program, the likeliest first. */
#pragma once

#include "repair/structure.h"

/* What the runs of a program showed. */
struct symptoms {
    const double *suspicion; /* for each slot, from 0 if no failing case runs it, to 1 */
    ARRAY(struct wrong_output {
        const char *output;
        const char *answer;
        bool is_secret;
    }) outputs;                  /* those that are not secret come first */
    ARRAY(const char *) answers; /* of all the cases, even those that pass */
    bool crashes;
    bool never_ends;
    bool has_large_numbers; /* in a failing case's input or answer */
};

struct proposal {
    struct patch patch; /* a change that is in no slot only adds braces, unless all are so */
    double weight;
    int slot; /* the most suspect of its changes'; without any it needs a build of its own */
    size_t number;
};

struct proposals {
    ARRAY(struct proposal) all;
};

/* Not every one will compile. */
void proposals_init(struct proposals *proposals, const struct structure *structure,
                    const struct symptoms *symptoms);
void proposals_release(struct proposals *proposals);

/* Whether no slot has a change of both. */
bool proposals_are_apart(const struct proposal *a, const struct proposal *b);

/* Whether it changes only how results are printed. */
bool proposal_is_cosmetic(const struct proposal *proposal);

/* Gives a zero to the local variables that may be read before they are set, so that runs repeat.
 * In Java all get one, so that no edit leaves one unset. Each is a step, from 0. */
void propose_initial_values(struct patch *patch, const struct structure *structure);
