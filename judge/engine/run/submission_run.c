/* Starts a submission in the surroundings that the problem prescribes. */
#include "engine/run/submission_run.h"

#include <errno.h>
#include <string.h>
#include <sys/param.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "engine/call/call_build.h"
#include "engine/call/call_report.h"
#include "engine/run/handed_output.h"
#include "engine/run/named_files.h"
#include "engine/run/tracer.h"
#include "function/arguments.h"
#include "language/runtime/leaks.h"
#include "language/support.h"

#define LEAST_SCRATCH_BYTES (64 * MIB)

/* Rounded up, so that nearly all cases can share one sandbox. */
static int64_t scratch_bytes(const struct case_run *case_run, bool with_copies)
{
    const struct built_submission *submission = case_run->submission;
    int64_t needed = submission->allowance.limits.output_bytes;
    if (with_copies)
        needed += submission->build->source_bytes;
    ARRAY_EACH (file, &case_run->test->files.files)
        needed += file_size(file->path);
    needed += named_files_room(submission->problem, case_run->files.input);
    int64_t bytes = LEAST_SCRATCH_BYTES;
    while (bytes < 2 * needed)
        bytes *= 2;
    return bytes;
}

static enum file_writing writing_of(const struct case_run *case_run)
{
    enum file_writing rule = case_run->submission->problem->file_writing;
    bool has_files =
        case_run->test->output_files.count > 0 || case_run->submission->build->has_driver;
    bool must_write = rule == WRITING_FORBIDDEN && has_files;
    return case_run->submission->may_write || must_write ? WRITING_ALLOWED : rule;
}

static int fill_working_folder(const struct case_run *case_run, int folder, struct error *error)
{
    bool writable = writing_of(case_run) != WRITING_FORBIDDEN;
    if (build_copy_files(case_run->submission->build, false, folder, error) < 0)
        return -1;

    /* The submission may hold one from a run of its author's. */
    ARRAY_EACH (file, &case_run->test->output_files) {
        if (unlinkat(folder, file->name, 0) < 0 && errno != ENOENT && errno != EISDIR)
            return error_errno(error, "cannot remove the old %s", file->name);
    }
    if (case_files_put_files(&case_run->test->files, folder, writable ? 0644 : 0444, error) < 0)
        return -1;
    if (!writable && fchmod(folder, 0555) < 0)
        return error_errno(error, "cannot make the working folder read-only");
    return 0;
}

static void add_driver_settings(const struct case_run *case_run, struct strlist *environment)
{
    const struct test_case *test = case_run->test;
    strlist_addf(environment, "JUDGE_NUMBER=%zu",
                 test->call ? call_number(case_run->submission->problem, test)
                            : case_run->driver_number);
    strlist_addf(environment, "JUDGE_REPORT=%s/" DRIVER_REPORT_FILE,
                 sandbox_scratch_path(case_run->sandbox));
}

struct sandbox *submission_run_prepare(struct case_run *case_run, struct launch *launch,
                                       struct error *error)
{
    const struct built_submission *submission = case_run->submission;
    const struct build *build = submission->build;
    enum file_writing writing = writing_of(case_run);

    /* Copying costs time in every case, so it is done only where a program could tell. */
    bool with_copies = program_present(&case_run->test->files) || writing == WRITING_ALLOWED ||
                       (writing == WRITING_UNSTATED && build->has_data);
    AUTO(strlist) widened = {0};
    AUTO(strlist) with_fifos = {0};
    const struct sandbox_options options = {
        .visible = case_run_visible(case_run, tracer_visible(submission->tracer, build, &widened),
                                    &with_fifos),
        .scratch_bytes = scratch_bytes(case_run, with_copies),
        .processes = submission->allowance.limits.processes,
    };
    struct sandbox *sandbox = worker_sandbox(case_run->worker, &options, error);
    if (!sandbox ||
        (with_copies && fill_working_folder(case_run, sandbox_scratch(sandbox), error) < 0))
        return NULL;

    case_run->sandbox = sandbox;
    build_launch(build, sandbox, submission->allowance.limits.memory_bytes, launch);
    if (submission->tracer)
        tracer_adapt_launch(submission->tracer, build, launch);
    strlist_add_all(&launch->argv, &case_run->test->args);
    if (!with_copies && writing == WRITING_FORBIDDEN)
        launch->folder = xstrdup(build->source_path);
    if (build->has_driver)
        add_driver_settings(case_run, &launch->environment);
    if (submission->finds_leaks)
        strlist_add(&launch->environment, LEAKS_VARIABLE "=1");
    if (submission->setting)
        strlist_add(&launch->environment, submission->setting);
    if (case_run->run > 0)
        support_shift_clock(case_run->worker->shared->support.path, build->toolchain->language,
                            case_run->run, &launch->environment);
    return sandbox;
}

static void add_evidence(const struct case_run *case_run, const struct buffer *errors,
                         struct sample *output, struct case_result *result)
{
    result->evidence = xcalloc(1, sizeof *result->evidence);
    result->evidence->output = *output;
    *output = (struct sample){0};
    if (errors->length == 0)
        return;
    buffer_assign(&result->evidence->errors, errors);
    build_restore_names(case_run->submission->build, &result->evidence->errors);
}

static struct run_request request_for(struct case_run *case_run)
{
    const struct built_submission *submission = case_run->submission;
    return (struct run_request){
        .allowance = &submission->allowance,
        .named_files = build_named_files(submission->build, submission->problem),
        .exit_code = case_run->test->exit_code,
        .overlooks_exit_code =
            submission->leniency.stray_exit != LENIENCE_NONE && !submission->build->has_driver,
        .cancel = case_run->worker->cancel,
        .attempts = &case_run->attempts,
    };
}

void submission_run_conclude(struct case_run *case_run, const struct sandbox_usage *usage,
                             int64_t output_bytes, const struct buffer *errors,
                             struct sample *output, struct case_result *result)
{
    const struct run_request request = request_for(case_run);
    run_conclude(&request, usage, output_bytes, errors, result);
    add_evidence(case_run, errors, output, result);
}

static int run_build(struct case_run *case_run, int input, capture_sink *sink, void *context,
                     struct case_result *result, struct error *error)
{
    AUTO_CLOSE int arguments = -1;
    if (case_run->submission->build->is_function &&
        arguments_pack_file(&case_run->submission->problem->signature, input, &arguments, error) <
            0)
        return -1;
    AUTO(launch) launch = {0};
    struct sandbox *sandbox = submission_run_prepare(case_run, &launch, error);
    bool is_typed = case_run->submission->allowance.waits_for_person;
    if (!sandbox || (!is_typed && fd_rewind(input, error) < 0))
        return -1;

    struct output_tap tap = {.most_bytes =
                                 MAX(case_run->submission->evidence_bytes, EVIDENCE_BYTES),
                             .sink = sink,
                             .error_sink = case_run->error_sink,
                             .context = context};
    struct run_request request = request_for(case_run);
    request.sandbox = sandbox;
    request.launch = &launch;
    if (!case_run->submission->tracer)
        request.start_history = build_start_history(case_run->submission->build,
                                                    case_run->submission->allows_quick_run);
    request.input = arguments >= 0 ? arguments : input;
    request.terminal = case_run->terminal;
    request.output_sink = output_tap_feed;
    request.error_sink = output_tap_feed_errors;
    request.context = &tap;
    AUTO(buffer) errors = {0};
    int status = run_program(&request, result, &errors, error);
    add_evidence(case_run, &errors, &tap.sample, result);
    return status;
}

int submission_run(struct case_run *case_run, int input, capture_sink *sink, void *context,
                   struct case_result *result, struct error *error)
{
    if (case_run->submission->outputs)
        return handed_output_give(case_run, sink, context, result, error);
    if (!case_run->test->call)
        return run_build(case_run, input, sink, context, result, error);
    const struct built_submission *own = case_run->submission;
    struct built_submission calling = *own;
    calling.build = call_build(case_run->worker, own, case_run->test, error);
    if (!calling.build)
        return -1;
    if (calling.build->failure) {
        result->evidence = xcalloc(1, sizeof *result->evidence);
        call_report_unbuilt(case_run->test, calling.build, result);
        return 0;
    }
    case_run->submission = &calling;
    int status = run_build(case_run, input, sink, context, result, error);
    case_run->submission = own;
    return status < 0 ? -1 : call_report_ending(case_run, result, error);
}

int submission_run_drop_output(void *context, const void *bytes, size_t length, struct error *error)
{
    (void)context;
    (void)bytes;
    (void)length;
    (void)error;
    return 0;
}
