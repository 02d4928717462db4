/* One failed case, explained. */
#pragma once

#include "model/result.h"
#include "report/text/page.h"

/* Each quotation gets about MOST_LINES. COMMAND is as in struct summary_options. */
void failure_put(struct page *page, const struct case_result *failure, size_t most_lines,
                 const struct strlist *command);

/* The same for a trial, which need not have failed. Its streams are left out if MOST_LINES is 0. */
void failure_put_trial(struct page *page, const struct case_result *trial,
                       const struct limits *limits, size_t most_lines);

/* The line that shows COMMAND so that a shell can read it. */
void failure_put_repeat(struct page *page, const struct strlist *command);
