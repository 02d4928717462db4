/* What an assignment demands of a submission beyond its cases, and what came of that. */
#pragma once

#include "base/strlist.h"
#include "model/program.h"

enum check_kind {
    CHECK_DEFINES,
    CHECK_FORBIDS,
    CHECK_MEMORY,
    CHECK_WARNINGS,
    CHECK_UNIT_TESTS,
    CHECK_SCRIPT,
    CHECK_KIND_COUNT,
};

struct check {
    char *name;
    enum check_kind kind;
    struct strlist names;   /* of the functions that must be defined, or may not be called */
    struct program program; /* the unit tests, or the script */
    double points;
    bool required; /* a submission that fails it scores nothing at all */
    bool hidden;   /* students learn only whether it passed, and its hint */
    char *hint;
};

void check_release(struct check *check);

/* A check has one result, except that each unit test has its own. */
struct check_result {
    char *name;
    bool passed;
    double score;
    double max_score;
    char *message; /* one line; null if there is nothing to say */

    /* What a student sees in its place, if the message draws on a hidden case; or null. */
    char *public_message;
    char *public_name; /* likewise, since that of a hidden unit test may hold its data */
    bool hidden;       /* these two are its check's; only one that failed has the hint */
    char *hint;
};

/* A zeroed list is empty. */
struct check_results {
    ARRAY(struct check_result) all;
};

void check_results_release(struct check_results *results);

/* Adds a result that has no points yet, and returns it. It takes MESSAGE, which may be null. */
struct check_result *check_results_add_take(struct check_results *results, const char *name,
                                            bool passed, char *message);

/* Shares the points of CHECK equally among RESULTS, which are all of its own. */
void check_results_score(struct check_results *results, const struct check *check);

const char *check_result_public_name(const struct check_result *result);

size_t check_results_count_failed(const struct check_results *results);

/* The first that failed, or null. */
const struct check_result *check_results_failure(const struct check_results *results);
