/* Runs the programs of a package that are not part of judging a case. */
#include "engine/run/package_tool.h"

#include <fcntl.h>
#include <unistd.h>

#include "base/file.h"
#include "base/text.h"
#include "compare/compare.h"
#include "engine/run/run_verdict.h"
#include "engine/run/submission_run.h"
#include "engine/run/validation.h"
#include "engine/run/validator_output.h"
#include "function/arguments.h"
#include "language/support.h"
#include "sandbox/stream.h"

enum {
    MOST_GRADE_BYTES = 1024
};

/* Its files are not converted. */
static const struct test_case verbatim = {0};

/* A call in progress. The program stands where a case run has its submission. */
struct tool_run {
    const struct tool_call *call;
    struct case_run case_run;
    struct buffer *errors;
    int folder;
};

static int keep_output(void *context, const void *bytes, size_t length, struct error *error)
{
    const struct tool_call *call = ((const struct tool_run *)context)->call;
    return call->printed ? capture_to_buffer(call->printed, bytes, length, error)
                         : fd_write_all(call->output, bytes, length, error);
}

static int forget_output(const struct tool_call *call, struct error *error)
{
    if (call->printed)
        buffer_release(call->printed);
    if (call->printed || call->output < 0)
        return 0;
    return ftruncate(call->output, 0) < 0 ? error_errno(error, "cannot empty a program's output")
                                          : fd_rewind(call->output, error);
}

static int run_as_submission(struct tool_run *run, struct case_result *result, struct error *error)
{
    struct case_run *case_run = &run->case_run;
    const struct signature *signature = &case_run->submission->problem->signature;
    AUTO(error) misfit = {0};

    /* The reference may be a whole program that would take anything, but the input is also meant
     * for submissions that are functions. */
    if (signature_present(signature) &&
        arguments_pack_file(signature, case_run->files.input, NULL, &misfit) < 0) {
        run_verdict_set(result, VERDICT_JE, "was not run, since %s", misfit.message);
        return 0;
    }
    if (submission_run(case_run, case_run->files.input, keep_output, run, result, error) < 0)
        return -1;
    buffer_append(run->errors, result->evidence->errors.data, result->evidence->errors.length);
    return 0;
}

static int take_output_file(struct tool_run *run, struct error *error)
{
    const struct tool_call *call = run->call;
    AUTO(error) absent = {0};
    AUTO_CLOSE int file = file_open_at(run->folder, call->output_file, O_NOFOLLOW, &absent);
    if (file < 0)
        return 0;
    if (forget_output(call, error) < 0)
        return -1;
    return call->printed
               ? fd_read_up_to(file, (size_t)call->limits.output_bytes, call->printed, error)
               : fd_copy(file, call->output, error);
}

static int run_as_tool(struct tool_run *run, struct case_result *result, struct error *error)
{
    const struct tool_call *call = run->call;
    struct case_run *case_run = &run->case_run;
    const struct build *build = case_run->submission->build;
    struct sandbox *sandbox = call->sandbox
                                  ? call->sandbox
                                  : worker_tool_sandbox(case_run->worker, &build->visible, error);
    if (!sandbox || sandbox_reset(sandbox, error) < 0 ||
        fd_rewind(case_run->files.input, error) < 0)
        return -1;
    if (build->has_data && !call->hides_own_files &&
        build_copy_files(build, false, sandbox_scratch(sandbox), error) < 0)
        return -1;
    if (call->files && case_files_put_files(call->files, sandbox_scratch(sandbox), 0644, error) < 0)
        return -1;

    AUTO(launch) launch = {0};
    build_launch(build, sandbox, call->limits.memory_bytes, &launch);
    if (call->command) {
        strlist_release(&launch.argv);
        strlist_add_all(&launch.argv, call->command);
    }
    if (call->args)
        strlist_add_all(&launch.argv, call->args);
    if (call->clock > 0)
        support_shift_clock(build->support_path, build->toolchain->language, call->clock,
                            &launch.environment);
    const struct run_request request = {
        .sandbox = sandbox,
        .launch = &launch,
        .allowance = &case_run->submission->allowance,
        .start_history = call->command ? NULL : build_start_history(build, false),
        .input = case_run->files.input,
        .cancel = case_run->worker->cancel,
        .output_sink = call->printed || call->output >= 0 ? keep_output : NULL,
        .context = run,
        .attempts = &case_run->attempts,
    };
    int status = run_program(&request, result, run->errors, error);
    case_run->attempts.doubts.shortage =
        result->exit_code == KATTIS_RIGHT ? SHORTAGE_NONE : run_sure_shortage(&case_run->attempts);
    run->folder = sandbox_scratch(sandbox);
    bool may_have_file = status == 0 && call->output_file && result->verdict == VERDICT_AC;
    return may_have_file ? take_output_file(run, error) : status;
}

static int attempt_call(void *context, struct case_result *result, struct error *error)
{
    struct tool_run *run = context;
    buffer_release(run->errors);
    if (forget_output(run->call, error) < 0 ||
        (run->call->is_solution ? run_as_submission : run_as_tool)(run, result, error) < 0)
        return -1;

    /* An attempt that was in time counts, and another would replace its output. */
    run->case_run.attempts.doubts.timing &= result->verdict == VERDICT_TLE;
    return 0;
}

static int open_input(const struct tool_call *call, const struct test_case *test,
                      struct case_files *files, struct error *error)
{
    const struct buffer *given = call->input ? call->input : &(struct buffer){0};
    int bytes = call->input_path ? case_files_copy(call->input_path, error)
                                 : input_from_bytes(buffer_text(given), given->length, error);
    if (test_file_init_input_take(&files->input_file, test, bytes, error) < 0)
        return -1;
    files->input = test_file_likely(&files->input_file);
    return 0;
}

int tool_run(struct worker *worker, const struct problem *problem, const struct tool_call *call,
             struct tool_report *report, struct error *error)
{
    const struct test_case *test = call->test ? call->test : &verbatim;
    enum role role = call->is_solution ? ROLE_SUBMISSION : ROLE_TOOL;
    const struct build *build =
        call->build ? call->build : build_shared(worker, problem, call->program, role, error);
    AUTO(case_files) files = NO_CASE_FILES;
    if (!build || open_input(call, test, &files, error) < 0)
        return -1;

    const struct built_submission built = {
        .problem = problem,
        .build = build,
        .allowance = {.limits = call->limits, .language = build_language(build)},
        .may_write = call->may_write,
    };
    struct tool_run run = {
        .call = call,
        .case_run = {.worker = worker, .submission = &built, .test = test, .files = files},
        .errors = &report->errors,
        .folder = -1,
    };
    struct attempts *attempts = &run.case_run.attempts;
    if (run_steadily(worker, attempts, attempt_call, &run, &report->run, error) < 0)
        return -1;
    report->folder = run.folder;
    if (attempts->doubts.shortage != SHORTAGE_NONE)
        run_verdict_set(&report->run, VERDICT_JE, "failed, but perhaps only because %s",
                        shortage_describe(attempts->doubts.shortage));
    return attempts->cancelled ? error_cancelled(error) : 0;
}

void tool_report_release(struct tool_report *report)
{
    case_result_release(&report->run);
    buffer_release(&report->errors);
}

static int compare_output(const struct case_run *case_run, int output, struct case_result *result,
                          struct error *error)
{
    AUTO(comparing) comparing = {0};
    if (comparing_init(&comparing, case_run->test, case_run->files.answer, error) < 0)
        return -1;
    if (capture_pour(output, comparing_feed, &comparing, error) < 0)
        return -1;
    return comparing_finish(&comparing, result, error);
}

struct output_check {
    struct case_run case_run;
    int output;
};

static int attempt_check(void *context, struct case_result *result, struct error *error)
{
    struct output_check *check = context;
    struct case_run *case_run = &check->case_run;
    const struct prepared_problem *prepared = case_run->submission->prepared;
    const struct build *build =
        prepared->interactor ? prepared->interactor : prepared->output_validator;
    AUTO(validation) validation = {0};
    if (!build)
        return compare_output(case_run, check->output, result, error);
    if (validation_init(&validation, case_run, build, error) < 0)
        return -1;
    return (prepared->interactor ? validation_check_as_interactor
                                 : validation_check)(&validation, check->output, result, error);
}

int tool_validate_output(struct worker *worker, const struct problem *problem,
                         const struct test_case *test, struct given_output output,
                         struct case_result *result, struct error *error)
{
    AUTO(test_file) file = NO_TEST_FILE;
    AUTO(case_files) files = NO_CASE_FILES;
    int bytes = output.path
                    ? case_files_copy(output.path, error)
                    : input_from_bytes(buffer_text(output.bytes), output.bytes->length, error);
    if (test_file_init_answer_take(&file, output.path ? test : &verbatim, bytes, error) < 0 ||
        case_files_open(&files, test, error) < 0)
        return -1;
    const struct built_submission nobody = {
        .problem = problem, .prepared = prepared_problem_get(worker, problem, false, error)};
    if (!nobody.prepared)
        return -1;
    struct output_check check = {
        .case_run = {.worker = worker, .submission = &nobody, .test = test, .files = files},
        .output = test_file_likely(&file),
    };
    return run_steadily(worker, &check.case_run.attempts, attempt_check, &check, result, error);
}

/* Graders know four verdicts. */
static const char *code_for_grader(enum verdict verdict)
{
    return verdict_code(verdict == VERDICT_MLE || verdict == VERDICT_OLE ? VERDICT_RTE : verdict);
}

static int read_grade(int output, struct grade *outcome, struct error *error)
{
    AUTO(buffer) text = {0};
    AUTO(strlist) words = {0};
    if (fd_rewind(output, error) < 0 || fd_read_up_to(output, MOST_GRADE_BYTES, &text, error) < 0)
        return -1;
    strlist_split(&words, buffer_text(&text), TEXT_BLANKS);
    if (words.count == 2 && verdict_from_code(words.items[0], &outcome->verdict) &&
        outcome->verdict != VERDICT_CE && text_to_double(words.items[1], &outcome->score))
        return 0;
    AUTO_FREE char *line = message_first_line(buffer_text(&text));
    return error_system(error, "the grader printed \"%s\", not a verdict and a score",
                        line ? line : "");
}

int tool_grade(struct worker *worker, const struct problem *problem, const struct group *group,
               const struct grade *parts, size_t count, struct grade *outcome, struct error *error)
{
    AUTO(buffer) input = {0};
    for (size_t i = 0; i < count; i++)
        buffer_printf(&input, "%s %.17g\n", code_for_grader(parts[i].verdict), parts[i].score);
    AUTO_CLOSE int output = input_create(error);
    const struct tool_call call = {
        .program = &problem->grader,
        .args = &group->legacy.grader_args,
        .input = &input,
        .limits = problem->validator_limits,
        .output = output,
    };
    AUTO(tool_report) report = {0};
    if (output < 0 || tool_run(worker, problem, &call, &report, error) < 0)
        return -1;
    if (report.run.verdict == VERDICT_AC)
        return read_grade(output, outcome, error);
    AUTO_FREE char *line = message_of_tool(buffer_text(&report.errors));
    return error_system(error, "the grader %s%s%s", report.run.message, line ? ": " : "",
                        line ? line : "");
}
