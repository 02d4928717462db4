/* One version of the source on the way to a fix: the original, or that with edits that helped. */
#pragma once

#include "engine/suggest/switched_build.h"

/* It must not be moved once it is open. */
struct version {
    struct patch patch; /* from the original */
    int steps;          /* that it has */
    double penalty;     /* for its edits, and for the batches that have been tried on it */
    double distance;    /* summed over the sample; an estimate until it is open */
    bool must_improve;  /* on that estimate, or it is not worth going on from */
    bool is_open;
    bool is_spent;

    struct buffer text;
    struct structure structure;
    bool *frozen; /* for each slot */
    struct proposals proposals;
    size_t tried; /* of those */
    bool crashes;
    bool never_ends;
    ARRAY(struct traced_case {
        double distance;
        int64_t most_steps; /* for an edited run */
        bool *ran;          /* for each slot */
        struct buffer output;
    }) cases; /* the first so many of the sample */
};

/* Runs it on the sample, to learn its distance and which slots each case runs. */
MUST_CHECK int version_open(struct version *version, struct fix_search *search,
                            struct error *error);

/* Finds the edits that might mend an open VERSION. */
void version_propose(struct version *version, const struct fix_search *search);

/* The first failing case that runs SLOT, or -1. */
int version_lead_case(const struct version *version, int slot);

/* How many steps an edited run of case INDEX of the sample may take. */
int64_t version_most_steps(const struct version *version, const struct fix_search *search,
                           size_t index);

void version_free(struct version *version);
