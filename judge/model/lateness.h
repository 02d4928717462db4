/* Due times, and what it costs to miss one. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* A zeroed one is not set. */
struct deadline {
    bool set;
    int64_t wall_s; /* the last second that is in time, read as if it were UTC */
    bool zoned;
    int64_t offset_s; /* east of UTC */
};

/* Reads "2026-09-20 23:59 +02:00". A time that is given to the minute or to the day lasts to the
 * end of it. */
bool deadline_parse(const char *text, struct deadline *due);

/* The shortest text that gives DUE again; null if it is not set. */
char *deadline_text(const struct deadline *due);

struct late_rules {
    struct deadline due;
    double percent;
    double percent_per_day;
};

/* When work was handed in. The fields are those of an attempt. */
struct arrival {
    int64_t time_s;
    bool zoned;
    bool late;
    int64_t due_s;
};

struct lateness {
    bool late;
    int days;               /* that were begun; 0 if that is not known */
    double penalty_percent; /* of the score */
};

/* EXTENSION need not be set, and never makes work later. Where nobody knows when the work came, it
 * excuses the work. */
struct lateness lateness_of(const struct arrival *arrival, const struct late_rules *rules,
                            const struct deadline *extension);
