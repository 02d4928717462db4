/* Joins the setter's stress to the engine's search for a fix. */
#include "cli/common/suggest_flag.h"

#include "cli/common/message.h"
#include "engine/suggest/suggest.h"
#include "setter/stress/short_stress.h"

const struct flag flag_suggest = {
    .name = "suggest",
    .help = "Look for a small edit with which a failing program passes",
};

void suggest_flag_generate(struct engine *engine, const struct problem *problem,
                           struct limits limits, struct progress *progress,
                           struct generated_cases *cases)
{
    AUTO(error) error = {0};
    progress_say(progress, "generating inputs for %s", problem->name);
    if (short_stress_generate(engine, problem, limits, cases, &error) < 0)
        message_warning("fixes are not tried on generated inputs: %s", error.message);
}

void suggest_flag_search(struct engine *engine, struct job *job, struct progress *progress)
{
    if (!suggest_applies_to(&job->result))
        return;
    AUTO(generated_cases) generated = {0};
    suggest_flag_generate(engine, job->problem, job->limits, progress, &generated);
    progress_say(progress, "looking for a fix for %s", job->submission->name);
    struct suggest_request request;
    suggest_request_init(&request, job, &generated);
    engine_submit(engine, &request.task);
    engine_finish(engine);
}
