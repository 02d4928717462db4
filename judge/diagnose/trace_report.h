/* What a tracer said about a run; see model/trace_events.h. */
#pragma once

#include "diagnose/user_code.h"

struct places {
    ARRAY(struct source_location) all; /* only the user's own */
};

struct trace_report {
    struct places printed;       /* the calls that printed the byte, with the innermost first */
    size_t lines_before_printed; /* of stderr; all of them if the byte was never printed */

    bool was_stopped;
    struct places stopped;
    ARRAY(struct places) spins;
    bool read_again;
    bool input_ended;
    bool still_reading;

    struct source_location returned;
    bool returned_nothing;

    bool met_fill;
    struct source_location fill_place; /* may be nowhere */
    bool fill_was_scanned;
    bool fill_was_late; /* the byte had been printed */
};

/* LINES is the program's stderr. With BY_LAST_PART its files have no folders. */
void trace_report_init(struct trace_report *report, const struct strlist *lines,
                       const struct user_code *code, bool by_last_part);
void trace_report_release(struct trace_report *report);
