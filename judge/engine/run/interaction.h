/* One pass of an interactive problem. */
#pragma once

#include "engine/run/validation.h"

MUST_CHECK int interaction_run(struct case_run *case_run, struct validation *validation,
                               struct case_result *result, struct error *error);
