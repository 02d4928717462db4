/* Calls validators. Their files are copies, in the scratch folder of their own sandbox. */
#include "engine/run/validation.h"

#include <fcntl.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "base/tree.h"
#include "compare/compare.h"
#include "engine/run/evidence.h"
#include "engine/run/run_verdict.h"
#include "engine/run/testing_tool.h"
#include "engine/run/validator_output.h"
#include "sandbox/stream.h"

#define OUTPUT_FILE "output.out"
#define WORKING_FOLDER "submission"

/* A program for CMS finds these in its working folder, and may open them by these names. */
#define CMS_INPUT_FILE "input.txt"
#define CMS_ANSWER_FILE "correct_output.txt"
#define CMS_OUTPUT_FILE "output.txt"

int comparing_init(struct comparing *comparing, const struct test_case *test, int answer,
                   struct error *error)
{
    struct compare_options options;
    if (compare_options_of_case(&options, test, error) < 0 ||
        (answer >= 0 && fd_rewind(answer, error) < 0))
        return -1;
    *comparing = (struct comparing){comparer_new(&options, answer), options.match, answer};
    return 0;
}

int comparing_feed(void *context, const void *bytes, size_t length, struct error *error)
{
    return comparer_feed(((struct comparing *)context)->comparer, bytes, length, error);
}

int comparing_finish(struct comparing *comparing, struct case_result *result, struct error *error)
{
    AUTO(comparison) comparison = {0};
    if (comparer_finish(comparing->comparer, &comparison, error) < 0)
        return -1;
    result->verdict = comparison.accepted ? VERDICT_AC : VERDICT_WA;
    replace_take(&result->message, TAKE(comparison.message));
    struct evidence *evidence = result->evidence;
    if (comparison.accepted || !evidence)
        return 0;
    evidence->has_difference = comparison.has_difference;
    SWAP(evidence->difference, comparison.difference);
    evidence->match = comparing->match;
    if (comparing->match != MATCH_TOKENS && comparing->match != MATCH_NUMBERS &&
        comparing->match != MATCH_WHITE_DIFF)
        sample_read(&evidence->answer, comparing->answer);
    return 0;
}

void comparing_release(struct comparing *comparing)
{
    if (comparing->comparer)
        comparer_free(TAKE(comparing->comparer));
}

static bool speaks_testlib(const struct validation *validation)
{
    return validation->case_run->submission->problem->protocol == PROTOCOL_TESTLIB;
}

static bool speaks_cms(const struct validation *validation)
{
    return validation->case_run->submission->problem->protocol == PROTOCOL_CMS;
}

static bool is_testing_tool(const struct validation *validation)
{
    return validation->case_run->submission->problem->protocol == PROTOCOL_TESTING_TOOL;
}

static int fill_working_folder(const struct validation *validation, struct error *error)
{
    const struct built_submission *submission = validation->case_run->submission;
    int scratch = sandbox_scratch(validation->sandbox);
    AUTO_CLOSE int folder = tree_create_at(scratch, WORKING_FOLDER, 0755, error);
    if (folder < 0)
        return -1;
    if (!submission->build || submission->outputs ||
        !submission->problem->rules.validator_sees_submission)
        return 0;
    return build_copy_files(submission->build, validation->case_run->test->is_static, folder,
                            error);
}

int validation_init(struct validation *validation, struct case_run *case_run,
                    const struct build *build, struct error *error)
{
    AUTO(strlist) room = {0};
    const struct strlist *visible = case_run_visible(case_run, &build->visible, &room);
    *validation = (struct validation){
        .case_run = case_run,
        .build = build,
        .sandbox = worker_tool_sandbox(case_run->worker, visible, error),
        .allowance = {.limits = case_run->submission->problem->validator_limits,
                      .language = build_language(build)},
        .next_input = -1,
    };
    if (!validation->sandbox)
        return -1;
    int scratch = sandbox_scratch(validation->sandbox);
    bool is_cms = speaks_cms(validation);
    const char *input = is_cms ? WORKING_FOLDER "/" CMS_INPUT_FILE : VALIDATION_INPUT_FILE;
    const char *answer = is_cms ? WORKING_FOLDER "/" CMS_ANSWER_FILE : VALIDATION_ANSWER_FILE;
    if (case_files_put(case_run->files.input, scratch, input, error) < 0 ||
        case_files_put(case_run->files.answer, scratch, answer, error) < 0 ||
        tree_make_folders_at(scratch, FEEDBACK_FOLDER, 0755, error) < 0 ||
        (is_testing_tool(validation) && testing_tool_prepare(validation, error) < 0))
        return -1;
    return fill_working_folder(validation, error);
}

void validation_release(struct validation *validation)
{
    if (validation->case_run)
        fd_close(&validation->next_input);
    buffer_release(&validation->printed);
}

int validation_offer(struct validation *validation, int fd, const char *name, struct error *error)
{
    AUTO_FREE char *path = path_join(FEEDBACK_FOLDER, name);
    return case_files_put(fd, sandbox_scratch(validation->sandbox), path, error);
}

void validation_launch(const struct validation *validation, struct launch *launch)
{
    const struct case_run *case_run = validation->case_run;
    const char *scratch = sandbox_scratch_path(validation->sandbox);
    build_launch(validation->build, validation->sandbox, validation->allowance.limits.memory_bytes,
                 launch);
    launch->folder = path_join(scratch, WORKING_FOLDER);
    if (is_testing_tool(validation)) {
        testing_tool_launch(validation, launch);
        return;
    }
    if (speaks_cms(validation)) {
        if (!case_run->submission->problem->interactive)
            strlist_split(&launch->argv, CMS_INPUT_FILE " " CMS_ANSWER_FILE " " CMS_OUTPUT_FILE,
                          " ");
        return;
    }

    if (case_run->test->is_static) {
        const struct build *build = case_run->submission->build;
        strlist_add(&launch->argv, build->toolchain->language->counts_as);
        strlist_add(&launch->argv, build->entry ? build->entry : "");
    } else {
        strlist_add_take(&launch->argv, path_join(scratch, VALIDATION_INPUT_FILE));
        if (speaks_testlib(validation))
            strlist_add_take(&launch->argv, path_join(scratch, OUTPUT_FILE));
        strlist_add_take(&launch->argv, path_join(scratch, VALIDATION_ANSWER_FILE));
    }
    if (!speaks_testlib(validation))
        strlist_add_take(&launch->argv, path_join(scratch, FEEDBACK_FOLDER "/"));
    strlist_add_all(&launch->argv, &case_run->test->validator_args);
}

/* OWN and ATTEMPTS say how the validator's own run went. */
static int read_opinion(struct validation *validation, const struct case_result *own,
                        const struct attempts *attempts, const struct buffer *errors,
                        struct case_result *result, struct error *error)
{
    const struct problem *problem = validation->case_run->submission->problem;
    validation->wants_next_pass = false;

    int status = 0;
    bool is_tools_own = is_testing_tool(validation) && own->exit_code != KATTIS_RIGHT &&
                        own->exit_code != KATTIS_WRONG;
    if (speaks_cms(validation))
        validator_output_read_cms(own, &validation->printed, errors,
                                  problem->interactive ? "manager" : "checker", result);
    else if (own->signal != 0 || (own->verdict != VERDICT_AC && own->verdict != VERDICT_RTE))
        run_verdict_set(result, VERDICT_JE, "the validator %s", own->message);
    else if (speaks_testlib(validation))
        validator_output_read_testlib(own->exit_code, errors, validation->allowance.language,
                                      problem->scoring, result);
    else if (is_tools_own)
        testing_tool_read_opinion(validation, own->exit_code, errors, result);
    else
        status = validator_output_read_kattis(own->exit_code, sandbox_scratch(validation->sandbox),
                                              problem, &validation->wants_next_pass, result, error);
    if (is_testing_tool(validation) && own->exit_code == KATTIS_WRONG && result->judge_message &&
        result->verdict == VERDICT_WA) {
        AUTO_FREE char *reason = testing_tool_find_reason(result->judge_message);
        if (reason)
            SWAP(reason, result->message);
    }

    if (problem->interactive && problem->protocol == PROTOCOL_KATTIS)
        validator_output_take_reason(errors, result);

    enum sandbox_shortage shortage = run_sure_shortage(attempts);
    if (result->verdict != VERDICT_AC && shortage != SHORTAGE_NONE) {
        run_verdict_set(result, VERDICT_JE,
                        "the validator did not accept, but perhaps only because %s",
                        shortage_describe(shortage));
        validation->case_run->attempts.doubts.validator |= shortage_may_pass(shortage);
    }
    if (result->verdict == VERDICT_JE && !(is_tools_own && result->judge_message))
        validator_output_add_errors(errors, result);
    return status;
}

int validation_conclude(struct validation *validation, const struct sandbox_usage *usage,
                        int64_t output_bytes, const struct buffer *errors,
                        struct case_result *result, struct error *error)
{
    struct attempts attempts = {0};
    const struct run_request request = {.allowance = &validation->allowance, .attempts = &attempts};
    AUTO(case_result) own = {0};
    run_conclude(&request, usage, output_bytes, errors, &own);
    return read_opinion(validation, &own, &attempts, errors, result, error);
}

/* INPUT is its stdin, or -1. */
static int run_validator(struct validation *validation, int input, struct case_result *result,
                         struct error *error)
{
    AUTO(launch) launch = {0};
    validation_launch(validation, &launch);
    struct attempts attempts = {0};
    const struct run_request request = {
        .sandbox = validation->sandbox,
        .launch = &launch,
        .allowance = &validation->allowance,
        .input = input,
        .cancel = -1,
        .output_sink = speaks_cms(validation) ? capture_to_buffer : NULL,
        .context = &validation->printed,
        .attempts = &attempts,
    };
    AUTO(case_result) own = {0};
    AUTO(buffer) errors = {0};
    if (run_program(&request, &own, &errors, error) < 0)
        return error_wrap(error, "the validator");
    return read_opinion(validation, &own, &attempts, &errors, result, error);
}

int validation_check(struct validation *validation, int output, struct case_result *result,
                     struct error *error)
{
    bool by_name = speaks_testlib(validation) || speaks_cms(validation);
    const char *name = speaks_cms(validation) ? WORKING_FOLDER "/" CMS_OUTPUT_FILE : OUTPUT_FILE;
    int status = by_name ? case_files_put(output, sandbox_scratch(validation->sandbox), name, error)
                         : fd_rewind(output, error);
    return status < 0 ? -1 : run_validator(validation, by_name ? -1 : output, result, error);
}

int validation_check_transcript(struct validation *interactor, struct case_result *result,
                                struct error *error)
{
    const struct build *build = interactor->case_run->submission->prepared->output_validator;
    if (!build || build == interactor->build)
        return 0;
    AUTO(error) absent = {0}; /* an interactor need not write one */
    AUTO_CLOSE int transcript =
        file_open_at(sandbox_scratch(interactor->sandbox), OUTPUT_FILE, O_NOFOLLOW, &absent);
    AUTO(validation) checker = {0};
    if (validation_init(&checker, interactor->case_run, build, error) < 0)
        return -1;
    return validation_check(&checker, transcript, result, error);
}

int validation_check_as_interactor(struct validation *interactor, int output,
                                   struct case_result *result, struct error *error)
{
    if (fd_rewind(output, error) < 0 || run_validator(interactor, output, result, error) < 0)
        return -1;
    return result->verdict == VERDICT_AC ? validation_check_transcript(interactor, result, error)
                                         : 0;
}

int validation_begin_next_pass(struct validation *validation, struct error *error)
{
    int scratch = sandbox_scratch(validation->sandbox);
    AUTO_CLOSE int file = validator_output_take_next_pass(scratch, error);
    fd_close(&validation->next_input);
    validation->next_input = file < 0 ? -1 : input_from_fd(file, error);
    if (validation->next_input < 0)
        return -1;
    return case_files_put(file, scratch, VALIDATION_INPUT_FILE, error);
}

int validation_check_source(struct case_run *case_run, struct case_result *result,
                            struct error *error)
{
    AUTO(validation) validation = {0};
    if (validation_init(&validation, case_run, case_run->submission->prepared->static_validator,
                        error) < 0)
        return -1;
    return run_validator(&validation, -1, result, error);
}
