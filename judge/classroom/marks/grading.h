/* Grades every student, writes their files, and keeps their code to be compared.
 *
 * Only a few students' results are in memory at a time. */
#pragma once

#include "classroom/marks/assessment.h"
#include "classroom/output/student_output.h"
#include "classroom/similarity/corpus.h"
#include "report/text/progress.h"

/* It must not be moved once it has run. Set the first four fields, and leave the rest zeroed. */
struct grading {
    struct assessor assessor;
    struct student_output *files; /* which are open */
    struct corpus *corpus;
    struct progress *progress;

    struct assessment *assessments; /* one for each sheet */
    struct grading_totals totals;
    struct strlist languages; /* those that the programs were in */
};

MUST_CHECK int grading_run(struct grading *grading, struct error *error);

void grading_release(struct grading *grading);
