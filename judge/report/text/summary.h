/* One result as text for a person. */
#pragma once

#include <stdio.h>

#include "model/result.h"
#include "report/text/terminal.h"

struct summary_options {
    struct terminal terminal;

    /* Quiet is one line. Normal fits on a screen of 24 lines. Verbose adds a line for each case and
     * the compiler's warnings, and cuts less. */
    enum verbosity verbosity;

    /* The words of a command that judges this submission, without any choice of cases, such as
     * {"judge", "run", "sortcards", "mine.c"}. It is shown with `--case NAME` added. May be
     * null. */
    const struct strlist *command;
};

/* Writes the verdict, what was used, the groups and the notes, and then explains the case that
 * result_failure names. Every string is escaped on the way out. */
void summary_write(FILE *stream, const struct result *result,
                   const struct summary_options *options);

/* For a result that has one trial, whose streams have been seen already. */
void summary_write_trial(FILE *stream, const struct result *result,
                         const struct summary_options *options);

/* The same as summary_write, as a new string. */
char *summary_text(const struct result *result, const struct summary_options *options);
