/* What a student may be shown of a result.
 *
 * A view for students is made from the copy that this gives, and never from the result itself. The
 * copy is built up from nothing, so a field that is added to results later stays secret. */
#pragma once

#include "model/problem.h"
#include "model/result.h"

/* What a teacher allows beyond the usual. */
struct disclosure {
    bool secret_cases; /* every case has full feedback */
    bool fixes; /* a suggestion has its edit, unless that comes from a case that is not shown */
};

/* Fills SHOWN, which the caller releases. Of a case without full feedback it has the name, the
 * verdict, the score, the hint, the team message, the diagnosis's secret text, and a message
 * without data. Of a hidden check it has no message. Of the notes it has only the source note, and
 * of a JE nothing but the verdict. Of a suggestion it has one line.
 *
 * If OPEN is not null, it is set for each case of the result to whether it has full feedback. */
void disclose(struct result *shown, const struct result *result, const struct problem *problem,
              struct disclosure disclosure, bool *open);
