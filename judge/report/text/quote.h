/* Parts of what programs read and wrote, cut to size and set off from our own words. */
#pragma once

#include "model/result.h"
#include "report/text/page.h"

/* Quotations that share one of these line up. */
struct quote_style {
    size_t most_lines;
    int number_columns; /* for line numbers */
};

/* Begins a quoted line. NUMBER is left out if it is 0. */
void quote_begin_line(struct page *page, const struct quote_style *style, const char *label,
                      int64_t number);

/* Each of these adds whole lines, and nothing if it has nothing to quote. */

/* The start of an input or an output, with tabs and other invisible characters shown. */
void quote_sample(struct page *page, const struct quote_style *style, const char *label,
                  const struct sample *sample);

/* The start of a message of several lines, which may be null. */
void quote_message(struct page *page, const struct quote_style *style, const char *label,
                   const char *message);

/* The end of stderr, where a program says why it died. */
void quote_errors(struct page *page, const struct quote_style *style, const char *label,
                  const struct buffer *errors);

/* The end of a dialogue; see model/dialogue.h. */
void quote_dialogue(struct page *page, const struct quote_style *style, const char *label,
                    const struct buffer *dialogue);

/* A compiler's messages, which may be null, over the whole width. If they do not all fit, the first
 * error is among those shown. */
void quote_compiler(struct page *page, size_t most_lines, const char *messages);
