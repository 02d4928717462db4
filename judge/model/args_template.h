/* A generator's arguments with gaps in them, from which any number of fresh calls can be made.
 *
 * As text it is words, in which {seed} stands for a seed and {1..50} for a size. */
#pragma once

#include <stdint.h>

#include "base/error.h"
#include "base/strlist.h"
#include "model/generation.h"

enum gap {
    GAP_NONE,
    GAP_SEED,
    GAP_SIZE,
};

/* A zeroed one has no words. */
struct args_template {
    ARRAY(struct args_template_word {
        enum gap gap;
        char *before; /* the gap; or the whole word */
        char *after;  /* may be null */
        int64_t least;
        int64_t most;
    }) words;
};

void args_template_release(struct args_template *args_template);

/* ARGS_TEMPLATE must start zeroed, and may be released whether or not this succeeds. */
MUST_CHECK int args_template_read(struct args_template *args_template, const char *text,
                                  struct error *error);

/* Makes a zeroed ARGS_TEMPLATE of the arguments of a call. Each whole number but the seed is the
 * top of a range of sizes. Where SEEDING is unknown, the seed is the one that is named so, or else
 * the last. */
void args_template_derive(struct args_template *args_template, const struct strlist *args,
                          enum seeding seeding);

/* Adds the arguments of call NUMBER, from 0, of the search SEED. The sizes grow with NUMBER. */
void args_template_fill(const struct args_template *args_template, uint64_t seed, size_t number,
                        struct strlist *args);

/* A well-mixed number for call NUMBER of the search SEED, for other choices. */
uint64_t args_template_lot(uint64_t seed, size_t number);
