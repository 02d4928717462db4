/* Steps through the names and dates that course platforms write. Each function moves *CURSOR past
 * what it reads, and leaves it alone if that is not there. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <time.h>

bool scan_text(const char **cursor, const char *text);

/* A run of digits, of any length. */
bool scan_digits(const char **cursor);

/* A date in strptime's FORMAT, as seconds since 1970 in UTC. Month names are English. */
bool scan_time(const char **cursor, const char *format, int64_t *time_s);

/* A copy of the text from START up to END. */
char *scan_copy(const char *start, const char *end);
