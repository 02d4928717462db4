/* Grades every student, and stages the results, the works, the feedback and the table of grades.
 *
 * Only a few students' results are in memory at a time. */
#pragma once

#include "classroom/assessment.h"
#include "classroom/outbox.h"
#include "report/progress.h"

#define RESULTS_FILE "results.jsonl"
#define GRADES_FILE "grades.csv"
#define GRADEBOOK_FILE "gradebook.csv"
#define OVERRIDES_FILE "overrides.csv"
#define FEEDBACK_FILES "feedback"

/* It must not be moved once it has run. Set the first four members, and leave the rest zeroed. */
struct grading {
    struct assessor assessor;
    struct class_marks *marks;
    struct outbox *outbox;
    struct progress *progress;

    struct assessment *assessments; /* one for each sheet */
    FILE *results;
    FILE *works;
    struct effort effort;
};

/* Names each sheet's file of feedback, and checks that OUTBOX can take all the files. */
MUST_CHECK int grading_plan(struct class_marks *marks, const struct outbox *outbox,
                            struct error *error);

MUST_CHECK int grading_run(struct grading *grading, struct error *error);

/* Free the engine first: after a failure it may still have jobs. */
void grading_release(struct grading *grading);
