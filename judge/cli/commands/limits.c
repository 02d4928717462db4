/* judge limits: fixes the time limits of problems, for shards to share. */
#include "cli/common/judge_flags.h"
#include "cli/common/output.h"
#include "cli/common/verify_command.h"
#include "engine/time_limit.h"
#include "record/limit.h"

static int settle(const struct invocation *invocation, const char *path, FILE *stream,
                  struct error *error)
{
    AUTO(package) package = {0};
    if (package_load(&package, path, error) < 0)
        return -1;
    struct limits limits = package.problem->limits;
    bool derived = limits.cpu_ns == 0;
    if (derived) {
        struct engine *engine = judge_flags_start_engine(invocation, limits.memory_bytes, error);
        int status = engine ? time_limit_settle(engine, &package, &limits, error) : -1;
        engine_free(engine);
        if (status < 0)
            return -1;
    }
    record_write_limit(stream, package.problem->name, limits.cpu_ns, derived);
    return 0;
}

static int run(const struct invocation *invocation, struct error *error)
{
    AUTO(output) output = {0};
    AUTO(strlist) paths = {0};
    if (output_init(&output, invocation, REPORT_TEXT | REPORT_JSON, error) < 0 ||
        verify_command_list_problems(invocation, true, &paths, error) < 0)
        return -1;
    ARRAY_EACH (path, &paths) {
        if (settle(invocation, *path, output.stream, error) < 0)
            return -1;
    }
    return output_finish(&output, error) < 0 ? -1 : EXIT_CLEAN;
}

const struct command command_limits = {
    .name = "limits",
    .operands = "[PROBLEM...]",
    .summary = "Fix time limits, before work is split",
    .description =
        "Writes a record with the time limit of each problem, and derives it from the\n"
        "example submissions where the problem states none. Give the file to every shard\n"
        "of grade or verify with --limits. The problems are named as for verify.\n",
    .example = "judge limits sortcards bridgehand -o limits.jsonl",
    .flags = (const struct flag *const[]){&flag_output, ENGINE_FLAGS, &flag_json, NULL},
    .most_operands = ANY_NUMBER,
    .run = run,
};
