/* What --watch judges: the operands, or the source that was saved last in the folder that they
 * name. */
#pragma once

#include "cli/common/judge_target.h"

/* A zeroed one may be released. */
struct watched_target {
    const char *folder;           /* that is followed, or null */
    struct invocation invocation; /* the command's, with that source as its operand */
    struct judge_target target;
    struct error fault; /* why there is nothing to judge for now */
};

MUST_CHECK int watched_target_init(struct watched_target *watched,
                                   const struct invocation *invocation, struct error *error);
void watched_target_release(struct watched_target *watched);

/* Looks at the folder again. Returns whether it now stands for another source. */
bool watched_target_follow(struct watched_target *watched);
