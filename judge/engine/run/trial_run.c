/* What was typed is kept, so that a diagnosis can run the program on it again. */
#include "engine/run/trial_run.h"

#include <unistd.h>

#include "engine/run/diagnose.h"
#include "engine/run/keyboard.h"
#include "engine/run/run_verdict.h"
#include "engine/run/submission_run.h"

enum {
    KEPT_OUTPUT_BYTES = 64 * KIB
};

static int run_once(const struct trial *trial, struct case_run *case_run, int input,
                    struct case_result *result, struct error *error)
{
    case_run->error_sink = trial->error_sink;
    return submission_run(case_run, input,
                          trial->output_sink ? trial->output_sink : submission_run_drop_output,
                          trial->context, result, error);
}

static int run_typed(const struct trial *trial, struct case_run *case_run,
                     struct case_result *result, struct error *error)
{
    bool as_terminal = case_run->submission->allowance.language->buffers_output;
    AUTO(keyboard) keyboard;
    if (keyboard_init(&keyboard, STDIN_FILENO, as_terminal, error) < 0)
        return -1;
    case_run->terminal = as_terminal ? &keyboard.terminal : NULL;
    int status = run_once(trial, case_run, keyboard.input, result, error);
    case_run->terminal = NULL;
    keyboard_stop(&keyboard);
    if (status < 0)
        return -1;
    return case_files_open_bytes(&case_run->files, trial->test, &keyboard.typed, NULL, error);
}

static int run_given(const struct trial *trial, struct case_run *case_run,
                     struct case_result *result, struct error *error)
{
    struct case_files *files = &case_run->files;
    int status = trial->input ? case_files_open_bytes(files, trial->test, trial->input, NULL, error)
                              : case_files_open(files, trial->test, error);
    return status < 0 ? -1 : run_once(trial, case_run, files->input, result, error);
}

void trial_run(const struct trial *trial, const struct built_submission *submission,
               struct worker *worker, bool diagnose, struct case_result *result)
{
    struct built_submission tried = *submission;
    tried.evidence_bytes = KEPT_OUTPUT_BYTES;
    tried.keeps_errors = false;
    tried.allowance.waits_for_person = trial->is_typed;
    struct case_run case_run = {
        .worker = worker, .submission = &tried, .test = trial->test, .files = NO_CASE_FILES};
    AUTO(error) error = {0};
    if ((trial->is_typed ? run_typed : run_given)(trial, &case_run, result, &error) < 0) {
        worker_drop_sandboxes(worker);
        run_verdict_set(result, VERDICT_JE, "%s", error.message);
    }
    if (!result->evidence)
        result->evidence = xcalloc(1, sizeof *result->evidence);
    if (result->verdict == VERDICT_AC)
        result->verdict = VERDICT_NONE;
    result->name = xstrdup(trial->test->name);
    evidence_settle(&case_run, result);

    const struct failed_case failed = {
        .worker = worker, .submission = submission, .test = trial->test, .files = &case_run.files};
    bool has_failed = result->verdict != VERDICT_NONE && result->verdict != VERDICT_JE;
    if (diagnose && has_failed && diagnose_case(&failed, result, &error) < 0)
        worker_drop_sandboxes(worker);
    case_files_release(&case_run.files);
}
