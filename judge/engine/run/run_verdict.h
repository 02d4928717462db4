/* From what a run used and how it ended to a verdict in words. */
#pragma once

#include "engine/run/launch.h"
#include "model/result.h"

/* Sets the figures of RESULT, and its verdict as far as that is known without the output:
 * VERDICT_AC stands for a clean exit within the limits. Any other comes with a message that reads
 * on from "the program".
 *
 * OUTPUT_BYTES counts stdout and stderr, and ERRORS is stderr. */
void run_verdict_classify(struct case_result *result, const struct sandbox_usage *usage,
                          int64_t output_bytes, const struct buffer *errors,
                          const struct allowance *allowance);

/* Whether TEXT holds one of SIGNS. */
bool messages_hold_any(const struct buffer *text, const struct strlist *signs);

/* The first line of TEXT that is not blank, escaped and cut to the length of a message. Null if
 * there is none. */
char *message_first_line(const char *text);

/* The same for the stderr of a package's own program, which may be quoted freely. If that failed
 * with an exception, an assertion or a panic, it is that with its place. */
char *message_of_tool(const char *errors);

/* Replaces the verdict and the message. */
void run_verdict_set(struct case_result *result, enum verdict verdict, const char *format, ...)
    PRINTF_LIKE(3);
