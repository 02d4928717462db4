/* Similar programs, as text for the teacher. */
#pragma once

#include <stdio.h>

#include "base/strlist.h"
#include "model/pair.h"
#include "report/text/terminal.h"

struct pairs_summary {
    const struct pairs *pairs;
    size_t found;       /* with those that PAIRS leaves out */
    double least_score; /* negative if the pairs are those that stand out */
    size_t students;
    size_t earlier_students;
    const struct strlist *notes;
};

/* For the summary of a class: "1 group of 30 and 2 pairs among 40 programs, the closest at 81%".
 * FOUND is as above. */
char *pairs_in_brief(const struct pairs *pairs, size_t found, size_t programs);

/* Quiet gives one line. Verbose gives every match and all the evidence of each pair, and every
 * member of a group. */
void pairs_write(FILE *stream, const struct pairs_summary *summary, const struct terminal *terminal,
                 enum verbosity verbosity);
