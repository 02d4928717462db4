/* Starting a problem from the template in setter/generate/template/. */
#pragma once

#include "base/error.h"

enum scaffold_kind {
    SCAFFOLD_PACKAGE,
    SCAFFOLD_ASSIGNMENT,
};

/* Makes a package in the new folder PATH. One that exists, even if empty, is an input error. */
MUST_CHECK int scaffold_create(const char *path, enum scaffold_kind kind, struct error *error);
