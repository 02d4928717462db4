/* All that stress is given: the problem, the programs, the inputs and the bounds. */
#pragma once

#include "cli/common/judge_target.h"
#include "setter/stress/stress.h"

extern const struct flag flag_stress_seed;
extern const struct flag flag_save_to;

/* All that the command takes. It ends with a null. */
extern const struct flag *const stress_flags[];

/* It must not be moved once it is set up. A zeroed one may be released. */
struct stress_request {
    const struct invocation *invocation;
    struct judge_target target;
    struct package package;
    struct program submission;
    ARRAY(struct given_input) given;
    struct budget shrinking;
    struct stress_options options;
    bool saves_as_test;
    const char *save_folder; /* or null */
};

/* Changes nothing on the disk. REQUEST may be released whether or not this succeeds. */
MUST_CHECK int stress_request_init(struct stress_request *request,
                                   const struct invocation *invocation, struct error *error);
void stress_request_release(struct stress_request *request);
