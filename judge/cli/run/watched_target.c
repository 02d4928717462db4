/* The tests of a followed source are looked for each time, since they may come after it. */
#include "cli/run/watched_target.h"

#include <unistd.h>

#include "base/path.h"
#include "base/text.h"
#include "cli/common/invocation.h"
#include "cli/run/last_saved.h"
#include "cli/run/submission_job.h"

int watched_target_init(struct watched_target *watched, const struct invocation *invocation,
                        struct error *error)
{
    const struct strlist *operands = &invocation->operands;
    *watched = (struct watched_target){.invocation.command = invocation->command};
    ARRAY_EACH (use, &invocation->flags)
        ARRAY_PUSH(&watched->invocation.flags, *use);
    if (operands->count == 1 && path_is_folder(operands->items[0])) {
        watched->folder = operands->items[0];
        return 0;
    }
    strlist_add_all(&watched->invocation.operands, operands);
    if (submission_job_find_target(&watched->target, invocation, error) < 0)
        return -1;
    ARRAY_EACH (source, &watched->target.sources) {
        if (access(*source, F_OK) < 0)
            return error_input_errno(error, "%s", *source);
    }
    return 0;
}

void watched_target_release(struct watched_target *watched)
{
    invocation_release(&watched->invocation);
    judge_target_release(&watched->target);
    error_release(&watched->fault);
}

bool watched_target_follow(struct watched_target *watched)
{
    if (!watched->folder)
        return false;
    struct strlist *operands = &watched->invocation.operands;
    AUTO_FREE char *source = last_saved_source(watched->folder);
    bool is_other = !text_equal(source, operands->count > 0 ? operands->items[0] : NULL);
    strlist_release(operands);
    judge_target_release(&watched->target);
    watched->target = (struct judge_target){0};
    error_release(&watched->fault);
    if (!source) {
        error_set(&watched->fault, ERROR_INPUT, "%s has no source file yet", watched->folder);
        return is_other;
    }
    strlist_add(operands, source);
    if (submission_job_find_target(&watched->target, &watched->invocation, &watched->fault) < 0)
        free(TAKE(watched->target.problem));
    return is_other;
}
