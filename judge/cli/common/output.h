/* Where a command's report goes, and in what form. */
#pragma once

#include <stdio.h>

#include "cli/command.h"
#include "report/text/progress.h"
#include "report/text/terminal.h"

/* A command lists those of these that it takes. */
extern const struct flag flag_format;
extern const struct flag flag_json;
extern const struct flag flag_output;
extern const struct flag flag_verbose;
extern const struct flag flag_quiet;

/* Bits, so that a command can say which it offers. */
enum report_format {
    REPORT_TEXT = 1,
    REPORT_JSON = 2,
    REPORT_JUNIT = 4,
    REPORT_GRADESCOPE = 8,
    REPORT_HTML = 16,
    REPORT_PDF = 32,
};

/* It must not be moved once it is set up. A zeroed output may be released. */
struct output {
    enum report_format format;
    enum verbosity verbosity;
    struct terminal terminal; /* of the stream */
    FILE *stream;

    char *path;   /* null for stdout */
    bool publish; /* the stream fills contents, which then replace the file at path */
    char *contents;
    size_t length;
    bool finished; /* output_finish has been called, whether or not it succeeded */
};

/* Reads the flags above and opens the stream. Call it before the work starts: a format that is not
 * among those OFFERED, and a path that cannot be written, are input errors. */
MUST_CHECK int output_init(struct output *output, const struct invocation *invocation,
                           unsigned offered, struct error *error);

/* For a command without flag_output: sends the report to PATH as that flag would. */
MUST_CHECK int output_redirect(struct output *output, const char *path, struct error *error);

/* Ends the report. A regular file gets it now, whole; without this call the file stays as it was.
 * A device or a FIFO has been written to all along. */
MUST_CHECK int output_finish(struct output *output, struct error *error);

void output_release(struct output *output);

/* What can be shown on FD. */
struct terminal output_terminal_of(int fd);

/* Not under --quiet, nor if nobody is watching stderr. */
bool output_shows_progress(const struct output *output);

/* A line of progress on stderr, or null if none is shown. */
struct progress *output_progress_new(const struct output *output);
