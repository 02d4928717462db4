/* What `judge run` or `judge stress` is asked to judge: its operands, told apart. */
#pragma once

#include "cli/command.h"

struct subject {
    char *problem; /* a path */
    bool nearby;   /* it was not named, but found near the first source */
    struct strlist sources;
};

/* SUBJECT must start zeroed, and may be released whether or not this succeeds. Unless a problem is
 * NEEDED, none is looked for nearby, and one that is not named is null. */
MUST_CHECK int subject_init(struct subject *subject, const struct invocation *invocation,
                            bool needed, struct error *error);
void subject_release(struct subject *subject);
