/* What the cache remembers of the mutants of one reference, under one way of judging.
 *
 * Programs and cases go by marks, which are positive numbers made from their digests. A fate is
 * stored with a witness: the case that killed the program, or the whole suite if it survived. So a
 * kill stands for as long as that case does, whatever else is added. */
#pragma once

#include "cache/stamp.h"
#include "engine/build.h"
#include "mutation/mutant_set.h"

enum fate {
    FATE_OPEN,
    FATE_NOT_COMPILED,
    FATE_SAME_AS_REFERENCE,
    FATE_SAME_AS_ANOTHER, /* as an earlier mutant */
    FATE_KILLED,
    FATE_TIMED_OUT, /* under the short limit, so the real one would very likely kill it */
    FATE_SURVIVED,
    FATE_ERROR, /* the judge or a validator failed */
};

struct fate_cache {
    struct cache *cache;
    struct digest setting; /* covers the reference, and all about judging but the cases */
    ARRAY(int64_t) case_marks;
    int64_t suite_mark;
    struct stamps stamps; /* no fate is stored once one of these files has changed */
};

/* For an errand. FATES may be released whether or not this succeeds. */
MUST_CHECK int fate_cache_init(struct fate_cache *fates, struct worker *worker,
                               const struct problem *problem, const struct program *reference,
                               const struct limits *limits, struct error *error);
void fate_cache_release(struct fate_cache *fates);

/* Sets *PROGRAM to the mark of what BUILD compiled to, or to 0 if it did not compile. */
MUST_CHECK int fate_cache_mark_build(const struct build *build, int64_t *program,
                                     struct error *error);

bool fate_cache_find_program(const struct fate_cache *fates, const struct mutant *mutant,
                             int64_t *program);
void fate_cache_store_program(const struct fate_cache *fates, const struct mutant *mutant,
                              int64_t program);

/* Whether PROGRAM is known to meet FATE on the present cases. */
bool fate_cache_has_fate(const struct fate_cache *fates, int64_t program, enum fate fate);

/* KILLER is the index of a case. It is not used for FATE_SURVIVED. */
void fate_cache_store_fate(const struct fate_cache *fates, int64_t program, enum fate fate,
                           size_t killer);
