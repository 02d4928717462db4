/* Starting a submission under the tracer of its language; see model/trace_events.h. */
#pragma once

#include "engine/build/build.h"

struct tracer {
    int64_t byte; /* of stdout, whose origin is wanted; or -1 */
    bool wants_return;
    struct limits bounds;  /* at which the program is stopped; each may be 0 */
    bool outlives_finding; /* of AddressSanitizer's */

    const struct build *java_tracer; /* tracer_prepare sets it */
};

enum tracer_kind {
    TRACER_NONE,
    TRACER_COMPILED, /* it is in the builds that have an enum tracing */
    TRACER_PYTHON,
    TRACER_JAVA,
};

enum tracer_kind tracer_kind_of(const struct build *build);

/* Builds the tracer for SUBMISSION, if it needs that and the cache lacks it. */
MUST_CHECK int tracer_prepare(struct tracer *tracer, struct worker *worker,
                              const struct problem *problem, const struct build *submission,
                              struct error *error);

/* What the sandbox of BUILD must show. TRACER may be null, and the empty ROOM may be filled. */
const struct strlist *tracer_visible(const struct tracer *tracer, const struct build *build,
                                     struct strlist *room);

/* LAUNCH is as build_launch left it. */
void tracer_adapt_launch(const struct tracer *tracer, const struct build *build,
                         struct launch *launch);
