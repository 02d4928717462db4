/* What the parts of one search for a fix share. */
#pragma once

#include "engine/run/case_run.h"
#include "engine/suggest/suggest.h"
#include "repair/switched_source.h"

/* Work is counted and never timed, so a search ends in the same place on any machine. */
struct effort {
    int64_t runs;
    int64_t builds;
    size_t first_batch; /* how many edits go into one build */
    size_t later_batch;
    int64_t steps_in_a_run; /* that cost as much as starting one */
};

/* A case on which edits are tried. */
struct sample_case {
    const struct test_case *test;
    const struct generated_case *generated; /* or null for one of the problem's */
    struct case_files files;
    struct buffer answer; /* its start */
    int64_t input_bytes;
    enum verdict verdict; /* of the real build that put it here; VERDICT_NONE if not known */
    bool is_left_out;     /* it is too long a run, and was not seen to fail */
    bool minds_blanks;
    bool has_large_numbers;
};

struct fix_search {
    struct worker *worker;
    const struct suggest_request *request;
    const struct built_submission *original;
    struct workspace workspace;
    ARRAY(struct sample_case) sample;

    /* The file that is being edited. */
    const char *file;
    const struct dialect *dialect;
    struct buffer source;
    int initial_values; /* the steps of a patch below this only give those */

    struct effort left;
    size_t tried_edits;
    struct patch fix; /* empty until one is found */
};

/* Chooses a few small cases, of which at least one fails if any that can be used does. */
MUST_CHECK int sample_choose(struct fix_search *search, struct error *error);

/* Adds a case that told a fix from the truth. GENERATED may be null. *ADDED is false if it was
 * there already, or cannot be used. */
MUST_CHECK int sample_add(struct fix_search *search, const struct test_case *test,
                          const struct generated_case *generated, enum verdict verdict, bool *added,
                          struct error *error);
void sample_release(struct fix_search *search);

/* Makes a zeroed PROGRAM the submission with TEXT in the place of the file. It can be built until
 * this is called again. */
MUST_CHECK int fix_search_write(struct fix_search *search, const struct buffer *text,
                                struct program *program, struct error *error);

/* Sets the fix, or leaves it empty once the effort is spent or nothing is left to try. */
MUST_CHECK int fix_search_run(struct fix_search *search, struct error *error);

/* Judges the source with PATCH as any submission is judged, and then on the generated cases. If it
 * passes, as little of PATCH as is needed becomes the fix. Otherwise *LEARNED says whether the
 * sample has gained the case that it failed. */
MUST_CHECK int fix_confirm(struct fix_search *search, const struct patch *patch, bool *learned,
                           struct error *error);
