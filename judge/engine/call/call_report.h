/* Saying how a call went. */
#pragma once

#include "engine/run/case_run.h"

/* Makes RESULT the WA of a call whose BUILD has a failure. */
void call_report_unbuilt(const struct test_case *test, const struct build *build,
                         struct case_result *result);

/* After a run of a call: has the message of a failure name the call, and any exception. */
MUST_CHECK int call_report_ending(const struct case_run *case_run, struct case_result *result,
                                  struct error *error);

/* After one that is accepted so far: makes it a WA unless the value is the one that FILE expects.
 */
MUST_CHECK int call_report_value(const struct case_run *case_run, const struct output_file *file,
                                 struct case_result *result, struct error *error);

/* The same for the reference, whose value only has to be one that others can be held against. */
MUST_CHECK int call_report_check_reference(const struct case_run *case_run,
                                           struct case_result *result, struct error *error);
