/* What a solver's command is asked to judge: its operands, told apart. */
#pragma once

#include "cli/command.h"
#include "package/package.h"

extern const struct flag flag_lang;
extern const struct flag flag_self_contained;
extern const struct flag flag_input_file;
extern const struct flag flag_output_file;
extern const struct flag flag_interactor;
extern const struct flag flag_interactor_args;

struct judge_target {
    char *problem; /* a path */
    bool nearby;   /* it was not named, but found near the first source */
    struct strlist sources;
};

enum problem_need {
    PROBLEM_NEEDED,
    PROBLEM_IF_NEARBY, /* with these two, the target's may be null */
    PROBLEM_IF_NAMED,
};

/* TARGET must start zeroed, and may be released whether or not this succeeds. */
MUST_CHECK int judge_target_init(struct judge_target *target, const struct invocation *invocation,
                                 enum problem_need need, struct error *error);
void judge_target_release(struct judge_target *target);

/* Reads the problem as package_load_for_solver does, or makes an empty one if there is none. */
MUST_CHECK int judge_target_load(const struct judge_target *target, enum package_purpose purpose,
                                 struct package *package, struct error *error);

/* Gives PROGRAM, which is the user's own and may be absent, their flags for the compiler. */
MUST_CHECK int judge_target_add_flags(const struct invocation *invocation, struct program *program,
                                      struct error *error);

/* Fills in a zeroed SUBMISSION from the sources, and the flags that say how to take them. */
MUST_CHECK int judge_target_gather(const struct invocation *invocation,
                                   const struct judge_target *target, struct program *submission,
                                   struct error *error);

/* Applies the flags that change the problem, and notes where it was found. */
MUST_CHECK int judge_target_adapt_problem(const struct invocation *invocation,
                                          const struct judge_target *target,
                                          struct package *package, struct error *error);
