/* What grade and merge share: the flags for the output folder, and the closing report. */
#pragma once

#include "classroom/output/graded_class.h"
#include "cli/common/output.h"

extern const struct flag flag_folder;
extern const struct flag flag_overrides;

/* It is an input error if there is no -o. */
MUST_CHECK int class_output_read_flags(const struct invocation *invocation,
                                       struct output_request *request, struct error *error);

/* Reports a class whose files are in place. Returns the exit status, or -1. */
int class_output_report(const struct class_summary *summary, struct output *output,
                        struct error *error);
