/* One pass of an interactive problem. */
#pragma once

#include "engine/validation.h"

MUST_CHECK int interaction_run(struct trial *trial, struct validation *validation,
                               struct case_result *result, struct error *error);
