/* The ways in which an output may have to match the answer. docs/verdicts.md has the rules. */
#pragma once

#include <stdbool.h>

enum match_mode {
    MATCH_TOKENS,
    MATCH_LINES,
    MATCH_EXACT,
    MATCH_CONTAINS,
    MATCH_REGEX,
    MATCH_NUMBERS,
    MATCH_NOTATION,   /* for pasted examples; it has no name, and cannot be asked for */
    MATCH_WHITE_DIFF, /* CMS's way: the same tokens on the same lines. It has no name either. */
};

/* In the order of the modes, and then null. */
extern const char *const match_mode_names[];

bool match_mode_find(const char *name, enum match_mode *mode);
bool match_mode_takes_tolerance(enum match_mode mode);
bool match_mode_takes_ignore_case(enum match_mode mode);

/* What to call the answer where it is shown: "Pattern". */
const char *match_mode_answer_title(enum match_mode mode);
