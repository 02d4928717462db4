/* All that grading a class is given. */
#pragma once

#include "classroom/output/graded_class.h"
#include "classroom/similarity/class_code.h"
#include "model/generated_case.h"
#include "package/package.h"

/* It owns nothing. A path may be null unless its comment says otherwise. */
struct grade_request {
    size_t problem_count;
    struct package *packages;
    struct limits *limits; /* for each; unless there is a shard, a cpu_ns of 0 gets derived */
    struct generated_cases *generated; /* for each, if fixes are to be looked for; else null */

    const char *class_path; /* not null */

    /* The class is one student's folder in Gradescope's autograder. Then there are no tables, no
     * other code, no shard and no output folder. */
    bool is_upload;

    const char *policy;
    bool all_or_nothing; /* whatever the policy says */
    const char *gradebook;
    const char *column; /* the title of the gradebook's column to fill in, or null */
    const char *roster;
    struct other_code other_code;
    struct shard shard; /* zeroed for the whole class */
    struct output_request output;

    bool use_cache; /* for results, and for the ranking of similar pairs */
    bool diagnose;
    bool allow_unsafe_tier;
};
