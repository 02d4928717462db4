/* One source that holds many edits, of which each run chooses some through its environment.
 *
 * Every slot asks which of its forms to take. That also counts the run's steps, so an endless loop
 * is ended by a count and not by a clock, and it tells which slots a case runs. The program reports
 * both on stderr. */
#pragma once

#include <stdint.h>

#include "repair/proposals.h"

struct switched_source {
    struct buffer text;

    /* What each line of the text holds, from line 1. Either may be -1. */
    ARRAY(struct line_owner {
        int slot;
        int proposal;
    }) lines;
};

/* PROPOSALS may hold nulls, which are left out. FROZEN says which slots must stay as they are. */
void switched_source_init(struct switched_source *switched, const struct structure *structure,
                          const struct proposal *const *proposals, size_t count,
                          const bool *frozen);
void switched_source_release(struct switched_source *switched);

/* Begins the variable of the environment for a run that ends after MOST_STEPS. */
void switched_setting_init(struct buffer *setting, int64_t most_steps, bool traces);

/* Has that run use PROPOSAL, which had the index NUMBER. */
void switched_setting_add(struct buffer *setting, const struct proposal *proposal, size_t number);

/* Reads a run's stderr. Returns its steps to within half, and marks in a non-null RAN those of the
 * SLOT_COUNT slots that it traced. */
int64_t switched_report_read(const struct buffer *errors, bool *ran, size_t slot_count);
