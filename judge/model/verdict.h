/* The outcomes of judging. */
#pragma once

#include <stdbool.h>

enum verdict {
    VERDICT_NONE, /* nothing was judged */
    VERDICT_AC,
    VERDICT_WA,
    VERDICT_TLE,
    VERDICT_MLE,
    VERDICT_OLE,
    VERDICT_RTE,
    VERDICT_CE,
    VERDICT_JE,
};

enum {
    VERDICT_COUNT = VERDICT_JE + 1
};

/* "AC", "WA" and so on; "-" for VERDICT_NONE. */
const char *verdict_code(enum verdict verdict);

/* "Accepted", "Wrong answer" and so on. */
const char *verdict_title(enum verdict verdict);

bool verdict_from_code(const char *code, enum verdict *verdict);
