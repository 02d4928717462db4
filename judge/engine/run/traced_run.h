/* One more run of a failed case, under a tracer and any sanitizers, and what they report. */
#pragma once

#include "diagnose/trace_report.h"
#include "engine/run/case_run.h"
#include "engine/run/tracer.h"

enum {
    MOST_COMPARED_BYTES = 4 << 20
};

/* A zeroed one may be released. */
struct traced_run {
    struct case_result result; /* its evidence has the output, up to MOST_COMPARED_BYTES */
    enum tracing tracing;      /* that the compiler could give */
    struct strlist lines;      /* of its stderr */
    struct trace_report report;
};

/* Repeats JUDGED. TRACING is for a compiled language, and is TRACING_UNFILLED in effect if the
 * compiler is too old for it. */
MUST_CHECK int traced_run_init(struct traced_run *run, const struct case_run *judged,
                               struct tracer tracer, enum tracing tracing,
                               const struct user_code *code, struct error *error);
void traced_run_release(struct traced_run *run);

const struct buffer *traced_run_output(const struct traced_run *run);
