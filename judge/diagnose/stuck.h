/* Where a program was when it passed a limit. */
#pragma once

#include "diagnose/trace_report.h"
#include "model/verdict.h"

/* Names the loop, the recursion or the line in which the tracer stopped a program whose VERDICT was
 * TLE, OLE or MLE. Leaves DIAGNOSIS alone if the report shows none. */
void stuck_explain(const struct trace_report *report, enum verdict verdict,
                   const struct user_code *code, struct diagnosis *diagnosis);

/* If DIAGNOSIS is of a write past an array, in a loop that went on reading after the end of the
 * input, this adds that. */
void stuck_add_late_reading(const struct trace_report *report, const struct user_code *code,
                            struct diagnosis *diagnosis);
