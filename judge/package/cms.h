/* What the parts of the reader of CMS's Italian layout share. */
#pragma once

#include "package/loader.h"

/* The value of KEY, or else that of its older Italian spelling; or null. */
const struct node *cms_get(const struct node *map, const char *key, const char *old_key);

enum cms_score_type {
    CMS_SUM,
    CMS_GROUP_MIN,
    CMS_GROUP_MUL,
    CMS_GROUP_THRESHOLD,
};

/* Tests go by their numbers, from 0. */
struct cms_subtask {
    double points;
    double threshold;
    ARRAY(size_t) tests;
};

struct cms_scoring {
    enum cms_score_type type;
    size_t test_count;
    double total_points;                /* with CMS_SUM */
    ARRAY(struct cms_subtask) subtasks; /* with the others */
    ARRAY(size_t) statement_tests;      /* those that gen/GEN copies from the statement's folder */
};

/* Reads it from TASK, which is the root of task.yaml, and from gen/GEN. If neither says how many
 * tests there are, there are FOUND. */
void cms_scoring_read(struct loader *loader, const struct node *task, size_t found,
                      struct cms_scoring *scoring);
void cms_scoring_release(struct cms_scoring *scoring);

/* Reads the checker or the manager, and the graders or the stubs. */
void cms_programs_read(struct loader *loader, const struct node *task);

/* Makes examples of the solutions in sol/. */
void cms_solutions_read(struct loader *loader);

/* Reads the tests, and puts them into groups. This comes after the programs. */
void cms_tests_read(struct loader *loader, const struct node *task);
