/* The time limit of a problem that states none, derived from its example submissions.
 *
 * The time that it follows from is cached by the content of the examples, their toolchains and the
 * cases, so the limit changes only when one of those does. */
#pragma once

#include "cache/stamp.h"
#include "engine/engine.h"
#include "package/package.h"

/* Does nothing unless LIMITS->cpu_ns is 0. Then sets it, and adds a note to the problem that says
 * how. The other LIMITS are not read. PACKAGE may have been loaded for any purpose, and must
 * outlive ENGINE, which must be idle. It is an input error if no example can be timed. */
MUST_CHECK int time_limit_settle(struct engine *engine, struct package *package,
                                 struct limits *limits, struct error *error);

/* The same without waiting, for a package that has its materials. Set the first five fields. */
struct derivation {
    struct engine *engine;
    struct package *package;
    bool wants_results; /* judge the examples even if the limit is cached; see derivation_take */
    void (*on_done)(struct derivation *derivation); /* may be null */
    void *context;

    int64_t limit_ns; /* 0 if there is an error */
    struct error error;
    bool raised_by_cpython; /* the examples that did not run under CPython would give less */

    struct job survey;
    struct digest key;
    bool was_cached;
    int64_t slowest_ns;
    struct stamps stamps; /* of the files that went into the key */
    ARRAY(struct timed_example) timed;
    struct strlist left_out; /* why each example that bounds the limit was not timed */
    size_t pending;
};

void derivation_start(struct derivation *derivation);
void derivation_release(struct derivation *derivation);

/* If EXAMPLE was judged in full, and would have got just the same under the derived limit, moves
 * that result to a zeroed RESULT. */
bool derivation_take(struct derivation *derivation, const struct example *example,
                     struct result *result);

/* The time of a case of RESULT without its language's factor, if the problem's limit was
 * LIMIT_NS. */
int64_t time_limit_plain_ns(const struct case_result *item, const struct result *result,
                            int64_t limit_ns);
