/* The values in the cells of the overrides file. Every fault is an input error. */
#pragma once

#include "base/error.h"
#include "model/lateness.h"

/* A number from 0 to MOST. */
MUST_CHECK int override_read_grade(const char *text, double most, double *grade,
                                   struct error *error);

/* A number from -MOST to MOST. */
MUST_CHECK int override_read_adjustment(const char *text, double most, double *adjust_by,
                                        struct error *error);

MUST_CHECK int override_read_due(const char *text, struct deadline *due, struct error *error);
MUST_CHECK int override_read_attempt(const char *text, size_t *attempt, struct error *error);
