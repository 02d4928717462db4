/* One line on a terminal that shows how far the work has come.
 *
 * The calls only note the news. A thread draws it, at most every 50 ms, so they are cheap, and work
 * that ends sooner shows nothing. Each function does nothing with a null PROGRESS. */
#pragma once

#include <stdint.h>
#include <stdio.h>

#include "base/memory.h"
#include "report/text/terminal.h"

/* Null if TERMINAL has no width, or no thread can be started. */
struct progress *progress_new(FILE *stream, const struct terminal *terminal);

/* Erases the line. */
void progress_free(struct progress *progress);

/* Shows a text alone, such as "compiling mine.c". It is escaped. */
void progress_say(struct progress *progress, const char *format, ...) PRINTF_LIKE(2);

/* Shows LABEL, a bar, DONE of TOTAL, and how many have FAILED so far. */
void progress_count(struct progress *progress, const char *label, size_t done, size_t total,
                    size_t failed);

/* Adds the time that is left to the count, until the next news. */
void progress_expect(struct progress *progress, int64_t left_ns);
