/* A build of a switched source, and its runs on the sample. */
#pragma once

#include "engine/suggest/fix_search.h"

struct switched_build {
    struct program program;
    struct build build;
    bool is_usable;
};

/* Forms that do not compile are taken out: such a proposal is made null, and such a slot frozen.
 * PROPOSALS is null for the first build of a structure.
 * BUILD may be released whether or not this succeeds. */
MUST_CHECK int switched_build_init(struct switched_build *build, struct fix_search *search,
                                   const struct structure *structure,
                                   const struct proposal **proposals, size_t count, bool *frozen,
                                   struct error *error);

/* It is taken out of the cache too, since nobody will want it again. */
void switched_build_finish(struct switched_build *build, struct fix_search *search);

struct switched_run {
    const struct sample_case *item;
    int64_t most_steps;
    const struct buffer *setting; /* of repair/switched_source.h */
    bool *ran;                    /* may be null */
    size_t slot_count;
    struct buffer *output; /* gets the start of it; may be null */

    /* What came of it. */
    double distance; /* 0 if it passed; about 1 if it is as wrong as can be */
    int64_t steps;
    bool crashed;
    bool is_endless;
};

MUST_CHECK int switched_build_run(const struct switched_build *build, struct fix_search *search,
                                  struct switched_run *run, struct error *error);
