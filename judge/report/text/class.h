/* The closing summary of a class, for the teacher. */
#pragma once

#include <stdio.h>

#include "model/marks.h"
#include "model/shard.h"
#include "report/text/terminal.h"

/* A zeroed summary may be released, which frees all that is not const. */
struct class_summary {
    const struct class_marks *marks;
    const char *layout;
    const char *folder;
    const char *page;       /* the HTML report, within the folder; null in a shard */
    const char *pairs_file; /* likewise */
    struct shard shard;
    bool merged;
    char *overrides; /* the path that is, or would be, read */
    struct grading_totals totals;
    bool regrade;

    /* One line for each thing to tell. */
    struct strlist strays;    /* files of no student */
    struct strlist strangers; /* hand-ins that a roster or a gradebook does not have */
    struct strlist groups;    /* whose work counts for whom */
    struct strlist changes;
    struct strlist gradebook;
    struct strlist similar;
    struct strlist upload;    /* the steps back to the platform */
    struct strlist conflicts; /* entries from the browser that are gone, or were for other code */
};

void class_summary_release(struct class_summary *summary);

/* Quiet gives one line, and any conflicts. Verbose adds every student's grade. */
void class_summary_write(FILE *stream, const struct class_summary *summary,
                         const struct terminal *terminal, enum verbosity verbosity);

/* Only how far the marking has come, and what to upload. */
void class_summary_write_marking(FILE *stream, const struct class_summary *summary,
                                 const struct terminal *terminal);
