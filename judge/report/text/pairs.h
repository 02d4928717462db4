/* Similar programs, as text for the teacher. */
#pragma once

#include <stdio.h>

#include "base/strlist.h"
#include "model/pair.h"
#include "report/text/terminal.h"

struct pairs_summary {
    const struct pairs *pairs;
    size_t found; /* with those that PAIRS leaves out */
    double least_score;
    size_t students;
    size_t earlier_students;
    const struct strlist *notes;
};

/* Quiet gives one line. Verbose gives every match, and not only the longest of each pair. */
void pairs_write(FILE *stream, const struct pairs_summary *summary, const struct terminal *terminal,
                 enum verbosity verbosity);
