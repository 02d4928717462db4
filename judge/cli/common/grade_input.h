/* All that grade is given: the problems, the policy, the class and the teacher's tables. */
#pragma once

#include "classroom/import/intake.h"
#include "classroom/marks/policy.h"
#include "classroom/shard/shard_class.h"
#include "cli/command.h"
#include "package/package.h"

extern const struct flag flag_policy;
extern const struct flag flag_gradebook;
extern const struct flag flag_column;
extern const struct flag flag_roster;
extern const struct flag flag_all_or_nothing;

/* It must not be moved once it is read. A zeroed one may be released. */
struct class_input {
    const struct invocation *invocation;
    struct shard shard;
    size_t problem_count;
    struct package *packages;
    const struct problem **problems;
    struct limits *limits; /* unless there is a shard, a time limit may still have to be derived */
    struct strlist problem_names;
    struct policy policy;
    struct intake intake;
    const char *overrides; /* the path of those that were applied, or null */

    /* It has a sheet for everyone, and the code of --base and --against. */
    struct graded_class graded_class;
};

/* Changes nothing on the disk. CLASS_INPUT may be released whether or not this succeeds. */
MUST_CHECK int class_input_read(struct class_input *class_input,
                                const struct invocation *invocation, struct error *error);

/* The same where the last operand is one student's hand-in, in Gradescope's autograder. */
MUST_CHECK int class_input_read_upload(struct class_input *class_input,
                                       const struct invocation *invocation, struct error *error);

void class_input_release(struct class_input *class_input);
