/* Sets up the means of a search. */
#include "cli/common/search_setup.h"

#include "base/file.h"
#include "cli/common/interrupt.h"
#include "cli/common/judge_flags.h"
#include "engine/time_limit.h"

static int start(struct stress_context_options *setup, const struct invocation *invocation,
                 const struct output *output, struct package *package, struct error *error)
{
    /* The workers start while the signals are held back, and so never get one. */
    if ((setup->stop = interrupt_open(error)) < 0 ||
        !(setup->engine = judge_flags_start_engine(invocation, setup->limits.memory_bytes, error)))
        return -1;
    interrupt_hold(false);
    setup->progress = output_progress_new(output);
    if (setup->limits.cpu_ns == 0)
        progress_say(setup->progress, "timing the examples of %s", package->problem->name);
    return time_limit_settle(setup->engine, package, &setup->limits, error);
}

int search_setup_begin(struct stress_context_options *setup, const struct invocation *invocation,
                       const struct output *output, struct package *package, struct error *error)
{
    *setup = (struct stress_context_options){
        .package = package, .limits = judge_flags_limits(invocation, package->problem->limits)};
    if (start(setup, invocation, output, package, error) == 0)
        return 0;
    search_setup_end(setup);
    return -1;
}

void search_setup_end(struct stress_context_options *setup)
{
    progress_free(TAKE(setup->progress));
    engine_free(TAKE(setup->engine));
    fd_close(&setup->stop);
}
