/* Starting a problem from the templates beside this file. */
#pragma once

#include <stdbool.h>

#include "base/error.h"

struct scaffold {
    bool is_assignment; /* which has none of the others */
    bool has_checker;
    bool has_interactor; /* in place of a checker */
    bool has_subtasks;
};

/* Makes a package in the new folder PATH. One that exists, even if empty, is an input error. */
MUST_CHECK int scaffold_create(const char *path, const struct scaffold *scaffold,
                               struct error *error);
