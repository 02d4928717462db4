/* What the suites of the language table share. */
#pragma once

#include "language/language.h"
#include "tests/harness.h"

/* The table without the settings of whoever runs the tests. */
static inline void load_built_in(struct languages *languages)
{
    setenv("XDG_CONFIG_HOME", "/dev/null", 1);
    ASSERT_OK(languages_init(languages, &error));
}
