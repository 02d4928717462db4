/* What `judge run` or `judge stress` is asked to judge: its operands, told apart. */
#pragma once

#include "cli/command.h"
#include "package/package.h"

extern const struct flag flag_lang;
extern const struct flag flag_self_contained;
extern const struct flag flag_input_file;
extern const struct flag flag_output_file;

struct judge_target {
    char *problem; /* a path */
    bool nearby;   /* it was not named, but found near the first source */
    struct strlist sources;
};

/* TARGET must start zeroed, and may be released whether or not this succeeds. Unless a problem is
 * NEEDED, none is looked for nearby, and one that is not named is null. */
MUST_CHECK int judge_target_init(struct judge_target *target, const struct invocation *invocation,
                                 bool needed, struct error *error);
void judge_target_release(struct judge_target *target);

/* Fills in a zeroed SUBMISSION from the sources, and the flags that say how to take them. */
MUST_CHECK int judge_target_gather(const struct invocation *invocation,
                                   const struct judge_target *target, struct program *submission,
                                   struct error *error);

/* Applies the flags that change the problem, and notes where it was found. */
MUST_CHECK int judge_target_adapt_problem(const struct invocation *invocation,
                                          const struct judge_target *target,
                                          struct package *package, struct error *error);
