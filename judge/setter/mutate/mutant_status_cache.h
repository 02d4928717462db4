/* What the cache remembers of the mutants of one reference, under one way of judging.
 *
 * Programs and cases go by marks, which are positive numbers made from their digests. A status is
 * stored with a witness: the case that killed the program, or the whole suite if it survived. So a
 * kill stands for as long as that case does, whatever else is added. */
#pragma once

#include "cache/stamp.h"
#include "engine/build/build.h"
#include "setter/mutate/mutant_set.h"

enum mutant_status {
    MUTANT_STATUS_OPEN,
    MUTANT_STATUS_NOT_COMPILED,
    MUTANT_STATUS_SAME_AS_REFERENCE,
    MUTANT_STATUS_SAME_AS_ANOTHER, /* as an earlier mutant */
    MUTANT_STATUS_KILLED,
    MUTANT_STATUS_TIMED_OUT, /* under the short limit, so the real one would very likely kill it */
    MUTANT_STATUS_SURVIVED,
    MUTANT_STATUS_ERROR, /* the judge or a validator failed */
};

struct mutant_status_cache {
    struct cache *cache;
    struct digest setup; /* covers the reference, and all about judging but the cases */
    ARRAY(int64_t) case_marks;
    int64_t suite_mark;
    struct stamps stamps; /* no status is stored once one of these files has changed */
};

/* For a task. STATUSES may be released whether or not this succeeds. */
MUST_CHECK int mutant_status_cache_init(struct mutant_status_cache *statuses, struct worker *worker,
                                        const struct problem *problem,
                                        const struct program *reference,
                                        const struct limits *limits, struct error *error);
void mutant_status_cache_release(struct mutant_status_cache *statuses);

/* Sets *PROGRAM to the mark of what BUILD compiled to, or to 0 if it did not compile. */
MUST_CHECK int mutant_status_cache_mark_build(const struct build *build, int64_t *program,
                                              struct error *error);

bool mutant_status_cache_find_program(const struct mutant_status_cache *statuses,
                                      const struct mutant *mutant, int64_t *program);
void mutant_status_cache_store_program(const struct mutant_status_cache *statuses,
                                       const struct mutant *mutant, int64_t program);

/* Whether PROGRAM is known to meet STATUS on the present cases. */
bool mutant_status_cache_has(const struct mutant_status_cache *statuses, int64_t program,
                             enum mutant_status status);

/* KILLER is the index of a case. It is not used for MUTANT_STATUS_SURVIVED. */
void mutant_status_cache_store(const struct mutant_status_cache *statuses, int64_t program,
                               enum mutant_status status, size_t killer);
