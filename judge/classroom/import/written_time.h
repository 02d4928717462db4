/* Dates and times as a course platform writes them for people. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Reads "Sunday, 20 September 2026, 9:35 PM", "20. März 2026, 21:35" or "2026-09-20 21:35" as
 * seconds since 1970, as if it were UTC. Any words may come before the date. It fails where there
 * could be doubt: on "01/02/2026", a month that it does not know, or an unknown word after the
 * time. */
bool written_time_read(const char *text, int64_t *time_s);
