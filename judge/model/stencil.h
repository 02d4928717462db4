/* A generator's arguments with gaps in them, from which any number of fresh calls can be made.
 *
 * As text it is words, in which {seed} stands for a seed and {1..50} for a size. */
#pragma once

#include <stdint.h>

#include "base/error.h"
#include "base/strlist.h"

enum gap {
    GAP_NONE,
    GAP_SEED,
    GAP_SIZE,
};

/* A zeroed one has no words. */
struct stencil {
    ARRAY(struct stencil_word {
        enum gap gap;
        char *before; /* the gap; or the whole word */
        char *after;  /* may be null */
        int64_t least;
        int64_t most;
    }) words;
};

void stencil_release(struct stencil *stencil);

/* STENCIL must start zeroed, and may be released whether or not this succeeds. */
MUST_CHECK int stencil_read(struct stencil *stencil, const char *text, struct error *error);

/* Makes a zeroed STENCIL of the arguments of a call. A whole number that is named a seed, or else
 * the last one, is the seed. Each of the others is the top of a range of sizes. */
void stencil_derive(struct stencil *stencil, const struct strlist *args);

/* Adds the arguments of call NUMBER, from 0, of the search SEED. The sizes grow with NUMBER. */
void stencil_fill(const struct stencil *stencil, uint64_t seed, size_t number,
                  struct strlist *args);

/* A well-mixed number for call NUMBER of the search SEED, for other choices. */
uint64_t stencil_lot(uint64_t seed, size_t number);
