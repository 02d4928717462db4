/* Brings the files of an output folder up to date with a reviewed class. It takes two steps, since
 * the second is too slow to follow every mark. OUTPUT_DIR has the class's folder locked. */
#pragma once

#include "classroom/review/reviewed_class.h"

bool rewriting_is_due(const struct reviewed_class *reviewed);

/* Writes the grades, the gradebook and the feedback that has changed. It removes the files for the
 * platform, so that old marks cannot be uploaded. */
MUST_CHECK int rewriting_write_marks(struct reviewed_class *reviewed, struct output_dir *output_dir,
                                     struct error *error);

/* Writes those again, and the records and the page, and gives the summary its steps. */
MUST_CHECK int rewriting_write_class(struct reviewed_class *reviewed, struct output_dir *output_dir,
                                     struct error *error);
