/* Further tries of a case that failed, on other forms of its files. Both functions do nothing
 * unless RESULT, which batch_judge_case_run gave for CASE_RUN, is a failure. */
#pragma once

#include "engine/run/case_run.h"

/* Where a file was converted, or might have been, tries the other forms. If the program passes on
 * one, that becomes RESULT and the form that CASE_RUN has chosen. So does a JE that is the host's
 * fault, unless a later form passes. */
MUST_CHECK int retry_other_forms(struct case_run *case_run, struct case_result *result,
                                 struct error *error);

/* Where the input lacks a last newline, notes in RESULT whether the case would pass with one. The
 * verdict stands. */
MUST_CHECK int retry_with_newline(struct case_run *case_run, struct case_result *result,
                                  struct error *error);
