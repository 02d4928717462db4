/* Gathers a diagnosis from what is at hand, and runs the case again where that tells more.
 *
 * The most direct explanation comes first: an exception or a sanitizer's finding, then the kind of
 * wrong answer, then a warning of the compiler's. */
#include "engine/run/diagnose.h"

#include <string.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "codec/encoding.h"
#include "compare/mistake.h"
#include "diagnose/exception.h"
#include "diagnose/sanitizer.h"
#include "diagnose/warnings.h"
#include "engine/run/case_batch.h"
#include "engine/run/sanitized_run.h"
#include "engine/run/submission_run.h"

enum {
    MOST_COMPARED_BYTES = 4 << 20,
    SANITIZED_TIME_FACTOR = 3,
};

static void read_exception(const struct user_code *code, struct evidence *evidence)
{
    AUTO(strlist) lines = {0};
    stderr_split_lines(&evidence->errors, &lines);
    if (!exception_read(&lines, code, &evidence->diagnosis))
        return;
    buffer_release(&evidence->errors);
    ARRAY_EACH (line, &lines)
        buffer_printf(&evidence->errors, "%s\n", *line);
}

static int run_sanitized(const struct failed_case *failed, const struct case_run *judged,
                         const struct user_code *code, struct case_result *failure,
                         struct error *error)
{
    struct built_submission submission = *failed->submission;
    if (sanitized_submission_make(&submission, failed->worker, SANITIZED_TIME_FACTOR, error) < 0)
        return -1;
    struct case_run case_run = *judged;
    case_run.submission = &submission;
    AUTO(case_result) run = {0};
    if (case_run_attempt(&case_run, &run, error) < 0)
        return -1;
    AUTO(strlist) lines = {0};
    if (run.evidence)
        stderr_split_lines(&run.evidence->errors, &lines);
    sanitizer_read(&lines, code, failure->stack_ran_out, &failure->evidence->diagnosis);
    return 0;
}

static int keep_output(void *output, const void *bytes, size_t length, struct error *error)
{
    (void)error;
    buffer_append_within(output, bytes, length, MOST_COMPARED_BYTES + 1);
    return 0;
}

/* Only the start of an output is kept, so a long one has to be made again. *WHOLE stays false if it
 * is too long, or comes out differently. */
static int recover_output(struct case_run *case_run, const struct sample *sample,
                          struct buffer *output, bool *whole, struct error *error)
{
    AUTO(case_result) run = {0};
    if (sample->total_bytes == (int64_t)sample->start.length)
        buffer_append(output, sample->start.data, sample->start.length);
    else if (sample->total_bytes <= MOST_COMPARED_BYTES &&
             submission_run(case_run, case_run->files.input, keep_output, output, &run, error) < 0)
        return -1;
    *whole = (int64_t)output->length == sample->total_bytes &&
             memcmp(buffer_text(output), buffer_text(&sample->start), sample->start.length) == 0;
    return 0;
}

static int name_mistake(struct case_run *case_run, const struct evidence *evidence, char **mistake,
                        struct error *error)
{
    /* Without the default validator, the answer need not be what a right output looks like. */
    if (evidence->output_file || (evidence->call && !evidence->has_difference))
        return 0;
    if (!evidence->has_difference) {
        const struct problem *problem = case_run->submission->problem;
        bool silent = evidence->output.total_bytes == 0 && !problem->interactive &&
                      !problem->named_files.output; /* it may have printed to stdout */
        *mistake = silent ? xstrdup("there is no output") : NULL;
        return 0;
    }
    struct compare_options options;
    AUTO(buffer) answer = {0};
    AUTO(buffer) output = {0};
    bool whole = false;
    int fd = case_run->files.answer;
    if (compare_options_of_case(&options, case_run->test, error) < 0 ||
        (fd >= 0 && fd_rewind(fd, error) < 0) ||
        (fd >= 0 && fd_read_up_to(fd, MOST_COMPARED_BYTES + 1, &answer, error) < 0) ||
        recover_output(case_run, &evidence->output, &output, &whole, error) < 0)
        return -1;
    if (whole && answer.length <= MOST_COMPARED_BYTES)
        *mistake = mistake_describe(&options, &answer, &output);
    return 0;
}

static int run_again(const struct failed_case *failed, const struct user_code *code,
                     struct case_result *failure, struct error *error)
{
    const struct built_submission *submission = failed->submission;
    struct diagnosis *diagnosis = &failure->evidence->diagnosis;
    bool wrong = failure->verdict == VERDICT_WA;
    bool sanitize = submission->allowance.language->sanitize_flags.count > 0 &&
                    (wrong || failure->verdict == VERDICT_RTE || failure->stack_ran_out);
    if (!wrong && !sanitize)
        return 0;

    AUTO(case_files) opened = NO_CASE_FILES;
    int status = failed->files ? 0 : case_files_open(&opened, failed->test, error);
    struct case_run case_run = {
        .worker = failed->worker,
        .submission = submission,
        .test = failed->test,
        .files = failed->files ? *failed->files : opened,
    };
    if (status == 0 && wrong)
        status = name_mistake(&case_run, failure->evidence, &diagnosis->mistake, error);
    if (status == 0 && sanitize)
        status = run_sanitized(failed, &case_run, code, failure, error);
    if (!diagnosis->text) {
        diagnosis->text = TAKE(diagnosis->mistake);
        diagnosis->secret_text = xstrdup(diagnosis->text);
    }
    return status;
}

static int investigate(const struct failed_case *failed, struct case_result *failure,
                       struct error *error)
{
    const struct language *language = failed->submission->allowance.language;
    AUTO(user_code) code = user_code_of(failed->submission);

    /* An interactor that rejects also leaves, and the program may well crash at that. */
    bool was_left = failed->submission->problem->interactive && failure->verdict == VERDICT_WA;
    if (language->exceptions && !was_left)
        read_exception(&code, failure->evidence);
    int status = run_again(failed, &code, failure, error);
    const char *log = failed->submission->build->log;
    warnings_read(log ? log : "", &code, &failure->evidence->diagnosis);
    return status;
}

static struct digest stored_key(const struct failed_case *failed, size_t index)
{
    const struct built_submission *submission = failed->submission;
    struct digest key = batch_result_key(submission, failed->circumstances, index);
    struct hasher *hasher = hasher_new();
    hasher_add_text(hasher, key.hex);
    hasher_add_list(hasher, &submission->allowance.language->sanitize_flags);
    hasher_add_integer(hasher, submission->allowance.language->exceptions);
    return hasher_finish(hasher);
}

int diagnose_case(const struct failed_case *failed, struct case_result *failure,
                  struct error *error)
{
    if (!failure->evidence)
        return 0;
    if (!failed->circumstances)
        return investigate(failed, failure, error);

    struct cache *cache = failed->worker->shared->cache;
    const struct built_submission *submission = failed->submission;
    size_t index = (size_t)(failed->test - submission->problem->cases.items);
    struct digest key = stored_key(failed, index);
    AUTO(case_result) stored = {0};
    if (failure->cached && cache_find_case(cache, &key, &stored) && stored.evidence) {
        replace_take(&stored.evidence->hint, TAKE(failure->evidence->hint));
        evidence_free(failure->evidence);
        failure->evidence = TAKE(stored.evidence);
        return 0;
    }
    if (investigate(failed, failure, error) < 0)
        return -1;
    if (!worker_is_cancelled(failed->worker) &&
        text_equal(prepared_problem_case_stamp(failed->test).hex,
                   submission->prepared->cases[index].stamp.hex))
        cache_store_case(cache, &key, failure);
    return 0;
}
