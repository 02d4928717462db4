/* The first wrong byte of an output, and the line that printed it. */
#pragma once

#include "compare/compare.h"
#include "diagnose/trace_report.h"

/* A zeroed one is unknown. */
struct wrong_output {
    bool is_known;
    int64_t byte; /* the first wrong one; the last, or -1, if the output ends too soon */
    size_t end;   /* of the wrong word; past the output if that ends too soon */
    char *words;  /* what was printed there, and what was expected */
    bool ends_early;
};

/* COMPARISON is that of OUTPUT. WRONG stays unknown unless it has one place where the texts part.
 */
void wrong_output_init(struct wrong_output *wrong, const struct comparison *comparison,
                       const struct buffer *output);
void wrong_output_release(struct wrong_output *wrong);

/* Whether OTHER is the same as OUTPUT, of which WRONG tells, up to the end of the wrong word. */
bool wrong_output_recurs(const struct wrong_output *wrong, const struct buffer *output,
                         const struct buffer *other);

/* Names the line that printed the byte, if REPORT has it. The text for a secret case has the
 * diagnosis's kind of mistake in place of the words. */
void wrong_output_explain(const struct wrong_output *wrong, const struct trace_report *report,
                          const struct user_code *code, struct diagnosis *diagnosis);
