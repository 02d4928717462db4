/* judge exec: runs any command in the sandbox. */
#include <errno.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/file.h"
#include "cli/common/invocation.h"
#include "cli/common/judge_flags.h"
#include "cli/common/output.h"
#include "engine/run/exec_command.h"
#include "record/record.h"
#include "report/text/usage.h"

enum {
    KEPT_BYTES = 64 * 1024
};

static const struct limits default_limits = {.cpu_ns = 2 * NS_PER_SECOND,
                                             .memory_bytes = 2048 * MIB,
                                             .output_bytes = 8 * MIB,
                                             .processes = 1};

static const struct flag flag_read = {
    .name = "read",
    .kind = FLAG_TEXT,
    .value_name = "PATH",
    .help = "Let it read a file or a folder; may be repeated",
};

struct streams {
    bool stdout_is_free; /* no record goes there */
    struct buffer output;
    struct buffer errors;
};

static void streams_release(struct streams *streams)
{
    buffer_release(&streams->output);
    buffer_release(&streams->errors);
}

static int pass_on(int fd, const void *bytes, size_t length, struct error *error)
{
    if (fd_write_all(fd, bytes, length, error) < 0 && error->code != EPIPE)
        return -1;
    error_release(error);
    return 0;
}

static int on_output(void *context, const void *bytes, size_t length, struct error *error)
{
    struct streams *streams = context;
    buffer_append_within(&streams->output, bytes, length, KEPT_BYTES);
    return streams->stdout_is_free ? pass_on(STDOUT_FILENO, bytes, length, error) : 0;
}

static int on_errors(void *context, const void *bytes, size_t length, struct error *error)
{
    struct streams *streams = context;
    buffer_append_within(&streams->errors, bytes, length, KEPT_BYTES);
    return pass_on(STDERR_FILENO, bytes, length, error);
}

static void write_record(FILE *stream, const struct exec_command *exec, const char *tier,
                         const struct case_result *result)
{
    const struct streams *streams = exec->context;
    AUTO(json_writer) record = {0};
    record_begin(&record, "exec");
    json_put_texts(&record, "command", exec->argv);
    record_put_run(&record, result);
    record_put_limits(&record, &exec->limits);
    json_put_text(&record, "sandbox", tier);
    json_put_bytes(&record, "stdout", buffer_text(&streams->output), streams->output.length);
    json_put_bytes(&record, "stderr", buffer_text(&streams->errors), streams->errors.length);
    record_write(&record, stream);
}

static int run(const struct invocation *invocation, struct error *error)
{
    AUTO(output) output = {0};
    enum sandbox_tier best;
    enum sandbox_tier worst;
    if (output_init(&output, invocation, REPORT_TEXT | REPORT_JSON, error) < 0 ||
        judge_flags_tiers(invocation, &best, &worst, error) < 0)
        return -1;
    struct sandbox_host *host = sandbox_host_new(best, worst, error);
    if (!host)
        return -1;
    judge_flags_warn_of_tier(invocation, host);
    const char *tier = sandbox_tier_name(sandbox_host_tier(host));

    AUTO(strlist) readable = {0};
    flag_texts(invocation, &flag_read, &readable);
    AUTO(streams) streams = {.stdout_is_free = output.format != REPORT_JSON || output.path};
    const struct exec_command exec = {
        .argv = &invocation->operands,
        .readable = &readable,
        .limits = judge_flags_limits(invocation, default_limits),
        .input = STDIN_FILENO,
        .output_sink = on_output,
        .error_sink = on_errors,
        .context = &streams,
    };
    AUTO(case_result) result = {0};
    int status = exec_command_run(host, &exec, &result, error);
    sandbox_host_free(host);
    if (status < 0)
        return -1;

    if (output.format == REPORT_JSON)
        write_record(output.stream, &exec, tier, &result);
    else if (output.verbosity != VERBOSITY_QUIET)
        usage_write(output.path ? output.stream : stderr, &result, &exec.limits, tier);
    if (output_finish(&output, error) < 0)
        return -1;
    return result.verdict == VERDICT_AC ? EXIT_CLEAN : EXIT_FINDING;
}

const struct command command_exec = {
    .name = "exec",
    .operands = "-- COMMAND...",
    .summary = "Run any command in the sandbox and report what it used",
    .description =
        "Runs a command as a submission would be run, by default with 2 s and 2048 MiB.\n"
        "It works in an empty folder, with a copy of each file below the current folder\n"
        "that its words name. The report goes to stderr. With --json, the record goes to\n"
        "stdout and holds the first 64 KiB of the command's output.\n",
    .example = "judge exec -t 1 -m 256 -- ./a.out < 1.in",
    .flags = (const struct flag *const[]){LIMIT_FLAGS, &flag_read, &flag_sandbox, &flag_format,
                                          &flag_json, &flag_output, &flag_quiet, NULL},
    .fewest_operands = 1,
    .most_operands = ANY_NUMBER,
    .flags_first = true,
    .run = run,
};
