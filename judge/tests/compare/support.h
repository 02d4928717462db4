/* What the suites of compare/ share. */
#pragma once

#include "tests/compare/chunks.h"
#include "tests/harness.h"

static inline struct compare_options parse_options(const char *words)
{
    AUTO(strlist) args = {0};
    strlist_split(&args, words, " ");
    struct compare_options options;
    ASSERT_OK(compare_options_parse(&options, &args, &error));
    return options;
}
