/* Tells a number that is imprecise from one that is wrong. This file is private to compare/. */
#pragma once

#include "compare/number.h"

/* From the mildest to the worst. */
enum imprecision {
    IMPRECISION_NONE,
    IMPRECISION_NOTATION,    /* the same value, written otherwise */
    IMPRECISION_MORE_DIGITS, /* the expected number is the actual one, rounded */
    IMPRECISION_FEWER_DIGITS,
    IMPRECISION_CLOSE,
    IMPRECISION_WRONG, /* also if either is not a number, or both are integers */
};

/* For two tokens that the validator does not take as equal. Never IMPRECISION_NONE. */
enum imprecision imprecision_of(const struct compare_options *options, struct token expected,
                                struct token actual);
