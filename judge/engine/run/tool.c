/* Runs the programs of a package that are not part of judging a case. */
#include "engine/run/tool.h"

#include "base/file.h"
#include "base/text.h"
#include "compare/compare.h"
#include "engine/run/named_files.h"
#include "engine/run/run_verdict.h"
#include "engine/run/validation.h"
#include "engine/run/validator_output.h"
#include "sandbox/stream.h"

enum {
    MOST_GRADE_BYTES = 1024
};

static int open_input(const struct tool_call *call, struct test_file *input, struct error *error)
{
    static const struct test_case verbatim = {0};
    const struct buffer *given = call->input ? call->input : &(struct buffer){0};
    int bytes = call->input_path ? case_files_copy(call->input_path, error)
                                 : input_from_bytes(buffer_text(given), given->length, error);
    return test_file_init_input_take(input, call->test ? call->test : &verbatim, bytes, error);
}

int tool_run(struct worker *worker, const struct problem *problem, const struct tool_call *call,
             struct tool_report *report, struct error *error)
{
    const struct build *build = build_shared(
        worker, problem, call->program, call->is_solution ? ROLE_SUBMISSION : ROLE_TOOL, error);
    struct sandbox *sandbox = build ? worker_tool_sandbox(worker, &build->visible, error) : NULL;
    if (!sandbox)
        return -1;
    if (build->has_data && build_copy_files(build, false, sandbox_scratch(sandbox), error) < 0)
        return -1;
    if (call->files && case_files_put_files(call->files, sandbox_scratch(sandbox), 0644, error) < 0)
        return -1;

    AUTO(launch) launch = {0};
    build_launch(build, sandbox, call->limits.memory_bytes, &launch);
    if (call->args)
        strlist_add_all(&launch.argv, call->args);
    const struct allowance allowance = {.limits = call->limits, .language = build_language(build)};
    const struct sandbox_command command = launch_command(&launch, &allowance);
    AUTO(test_file) input = NO_TEST_FILE;
    if (open_input(call, &input, error) < 0)
        return -1;
    int output = call->output;
    struct capture capture = {
        .input = test_file_likely(&input),
        .cancel = worker->cancel,
        .output_limit = call->limits.output_bytes,
        .output_sink = output >= 0 ? capture_to_file : NULL,
        .context = &output,
    };
    if (call->printed) {
        capture.output_sink = capture_to_buffer;
        capture.context = call->printed;
    }
    const struct named_files files =
        call->is_solution ? *build_named_files(build, problem) : (struct named_files){0};
    AUTO_FREE char *complaint = NULL;
    int status = named_files_run(&files, sandbox, &command, &capture, &complaint, error);
    report->errors = capture.errors;
    if (status == 0 && capture.cancelled)
        return error_cancelled(error);
    run_verdict_classify(&report->run, &capture.usage, capture.output_bytes, &report->errors,
                         &allowance);
    named_files_conclude(complaint, &report->run);
    if (report->run.verdict != VERDICT_AC && report->run.exit_code != KATTIS_RIGHT)
        run_verdict_blame_shortage(&report->run, "failed", &capture.usage);
    return status;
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
    AUTO_FREE char *chunk = xmalloc(CHUNK_BYTES);
    for (ssize_t count; (count = fd_read_full(output, chunk, CHUNK_BYTES)) != 0;) {
        if (count < 0)
            return error_errno(error, "cannot read the output");
        if (comparer_feed(comparing.comparer, chunk, (size_t)count, error) < 0)
            return -1;
    }
    return comparing_finish(&comparing, result, error);
}

static int check_output(const struct case_run *case_run, int output, struct case_result *result,
                        struct error *error)
{
    const struct problem *problem = case_run->contestant->problem;
    if (!program_present(&problem->output_validator))
        return compare_output(case_run, output, result, error);
    const struct build *build =
        build_shared(case_run->worker, problem, &problem->output_validator, ROLE_TOOL, error);
    AUTO(validation) validation = {0};
    if (!build || validation_init(&validation, case_run, build, error) < 0)
        return -1;
    return validation_check(&validation, output, result, error);
}

int tool_validate_output(struct worker *worker, const struct problem *problem,
                         const struct test_case *test, const char *output_path,
                         struct case_result *result, struct error *error)
{
    AUTO(test_file) output = NO_TEST_FILE;
    if (test_file_init_answer_take(&output, test, case_files_copy(output_path, error), error) < 0)
        return -1;
    const struct contestant nobody = {.problem = problem};
    struct case_run case_run = {.worker = worker, .contestant = &nobody, .test = test};
    int status = case_files_open(&case_run.files, test, error);
    if (status == 0)
        status = check_output(&case_run, test_file_likely(&output), result, error);
    case_files_release(&case_run.files);
    return status;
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
    AUTO_FREE char *line = message_first_line(buffer_text(&report.errors));
    return error_system(error, "the grader %s%s%s", report.run.message, line ? ": " : "",
                        line ? line : "");
}
