/* Runs a language's trivial program. */
#include "engine/run/startup_check.h"

#include "base/clock.h"
#include "engine/run/run_verdict.h"

/* They suffice for any runtime, so that the answer holds for every problem. */
static const struct limits ample_limits = {
    .cpu_ns = 30 * NS_PER_SECOND,
    .memory_bytes = 1024 * MIB,
    .output_bytes = MIB,
};

struct startup_request {
    struct worker *worker;
    const struct toolchain *toolchain;
};

static int run(const struct build *build, struct worker *worker, struct error *error)
{
    struct sandbox *sandbox = worker_tool_sandbox(worker, &build->visible, error);
    if (!sandbox)
        return -1;
    AUTO(launch) launch = {0};
    build_launch(build, sandbox, ample_limits.memory_bytes, &launch);
    const struct allowance allowance = {.limits = ample_limits, .language = build_language(build)};
    const struct run_request request = {
        .sandbox = sandbox,
        .launch = &launch,
        .allowance = &allowance,
        .input = -1,
        .cancel = -1,
        .attempts = &(struct attempts){0},
    };
    AUTO(case_result) result = {0};
    AUTO(buffer) errors = {0};
    if (run_program(&request, &result, &errors, error) < 0)
        return -1;
    if (result.verdict != VERDICT_RTE)
        return 0;
    AUTO_FREE char *line = message_first_line(buffer_text(&errors));
    return error_system(error, "%s cannot run even an empty program here: it %s%s%s",
                        allowance.language->title, result.message, line ? ": " : "",
                        line ? line : "");
}

static int build_and_run(void *nothing, void *context, struct error *error)
{
    (void)nothing;
    const struct startup_request *request = context;
    AUTO(cancel_shield) shield = worker_shield(request->worker);
    AUTO(build) build = {0};
    AUTO(error) unbuilt = {0};

    /* The submission did compile, so a failure to build says nothing about its runtime. */
    if (build_init_trivial(&build, request->worker, request->toolchain, ample_limits, &unbuilt) <
            0 ||
        build.failure)
        return 0;
    return run(&build, request->worker, error);
}

int startup_check(const struct case_run *case_run, const struct case_result *result,
                  struct error *error)
{
    static const struct memo_kind kind = {1, build_and_run, NULL};
    const struct build *build = case_run->submission->build;
    if (result->verdict != VERDICT_RTE || case_run->attempts.cancelled || build->scripted ||
        !build->toolchain->language->trivial)
        return 0;
    struct startup_request request = {case_run->worker, build->toolchain};
    struct memos *memos = &case_run->worker->shared->host_memos;
    return memos_get(memos, &kind, build->toolchain->language->name, &request, error) ? 0 : -1;
}
