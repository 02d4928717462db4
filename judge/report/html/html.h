/* Reports as single pages of HTML, which need nothing outside themselves. */
#pragma once

#include <stdio.h>

#include "base/error.h"
#include "model/pair.h"
#include "report/text/class.h"
#include "report/text/verification.h"

/* It owns nothing. */
struct class_report {
    const struct class_summary *summary;

    /* A descriptor from which to read `work` records, one for each student and problem, in any
     * order. They pass through in pieces. */
    int works;
    const struct pairs *pairs; /* the page has the first of these, a hundred at most */
    const char *server_state;  /* a record, if the page comes from review; or null */
};

MUST_CHECK int html_write_class(FILE *stream, const struct class_report *report,
                                struct error *error);

/* Only the records of that page. */
MUST_CHECK int html_write_class_records(FILE *stream, const struct class_report *report,
                                        struct error *error);

/* The record of one student in it, without a line end. */
char *html_sheet_record(const struct class_marks *marks, const struct mark_sheet *sheet);

/* These read the sources now. A failure to write shows in ferror(STREAM). */
void html_write_verifications(FILE *stream, const struct verification *verifications, size_t count,
                              const struct verification_options *options);
void html_write_result(FILE *stream, const struct result *result, const struct program *program);
