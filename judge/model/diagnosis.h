/* Why a case probably failed. */
#pragma once

#include <stdint.h>

#include "base/strlist.h"
#include "model/suggestion.h"

/* A zeroed diagnosis says nothing. */
struct diagnosis {
    struct suggestion suggestion; /* it may be there without the rest */

    char *text; /* one sentence, which begins "FILE:LINE: " where those are known */

    /* The same for a secret case. A program chooses what it reports, and each choice could spell
     * out some of its input. So this has fixed words, and at most one place, on a line of code. */
    char *secret_text;

    char *file; /* one of the submission's, or null */
    int64_t line;
    char *mistake;           /* the kind of wrong answer, if TEXT says something else; or null */
    struct strlist trace;    /* "FILE:LINE" of the user's own calls, the innermost first */
    struct strlist warnings; /* the compiler's that probably explain the failure */
};

void diagnosis_release(struct diagnosis *diagnosis);
void diagnosis_copy(struct diagnosis *copy, const struct diagnosis *original);
