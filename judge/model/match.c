/* The names of the ways to match, and what goes with each. */
#include "model/match.h"

#include <stddef.h>

#include "base/text.h"

const char *const match_mode_names[] = {"tokens", "lines",   "exact", "contains",
                                        "regex",  "numbers", NULL};

bool match_mode_find(const char *name, enum match_mode *mode)
{
    for (*mode = MATCH_TOKENS; match_mode_names[*mode]; ++*mode) {
        if (text_equal(name, match_mode_names[*mode]))
            return true;
    }
    return false;
}

bool match_mode_takes_tolerance(enum match_mode mode)
{
    return mode == MATCH_TOKENS || mode == MATCH_LINES || mode == MATCH_NUMBERS ||
           mode == MATCH_NOTATION || mode == MATCH_WHITE_DIFF;
}

bool match_mode_takes_ignore_case(enum match_mode mode)
{
    return mode != MATCH_NUMBERS;
}

const char *match_mode_answer_title(enum match_mode mode)
{
    if (mode == MATCH_NOTATION)
        return "Expected";
    return mode == MATCH_REGEX ? "Pattern" : mode == MATCH_CONTAINS ? "Must have" : "Answer";
}
