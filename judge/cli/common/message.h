/* Lines for the user on stderr. The text is escaped, so it may hold anything. */
#pragma once

#include "base/memory.h"

void message_error(const char *format, ...) PRINTF_LIKE(1);
void message_note(const char *format, ...) PRINTF_LIKE(1);

/* This one may come in the middle of the work, so it first erases any line of progress. */
void message_warning(const char *format, ...) PRINTF_LIKE(1);

/* The same as a callback. */
void message_warn_of(const char *message);

/* Says that stderr is a terminal on which a line of progress may stand from now on. */
void message_expect_progress(void);

/* Erases that line, whoever drew it. */
void message_erase_progress(void);
