/* What the views of a problem's statement share, and the view in HTML. */
#pragma once

#include <stdio.h>

#include "model/materials.h"

/* What to say in place of the statement at PATH if that is null or a PDF; otherwise null. */
char *statement_excuse(const struct problem *problem, const char *path);

/* Reads the Markdown or LaTeX at PATH into TEXT, which is empty, with the problem's constants
 * filled in. */
MUST_CHECK int statement_read_source(const struct problem *problem, const char *path,
                                     struct buffer *text, struct error *error);

/* The same without the marks that place the samples. */
MUST_CHECK int statement_read_text(const struct problem *problem, const char *path,
                                   struct buffer *text, struct error *error);

/* The real path of the file that the statement at PATH calls NAME, or null. A statement gets passed
 * on, so it cannot reach a file outside its package. */
char *statement_find_file(const struct problem *problem, const char *path, const char *name);

/* Adds the files that TEXT, the statement at PATH, may need in its own folder. The names of the
 * images that are not there go to MISSING. */
MUST_CHECK int statement_list_files(const struct problem *problem, const char *path,
                                    const char *text, struct program *files,
                                    struct strlist *missing, struct error *error);

/* Reads the start of a sample's file into TEXT, and sets *UNSHOWN_BYTES to the size of the rest. */
MUST_CHECK int statement_read_sample(const char *path, struct buffer *text, int64_t *unshown_bytes,
                                     struct error *error);

/* One page with the title, the limits, the statement, its images and the samples. */
MUST_CHECK int statement_write_html(FILE *stream, const struct problem *problem,
                                    const struct materials *materials, struct error *error);
