/* Gathers a diagnosis from what is at hand, and runs the case again where that tells more.
 *
 * The most direct explanation comes first: an exception or a fault that the runs tie to the
 * failure, then the line at which the program was stuck or went wrong, then the kind of wrong
 * answer. */
#include "engine/run/diagnose.h"

#include <string.h>

#include "base/file.h"
#include "base/text.h"
#include "compare/mistake.h"
#include "diagnose/exception.h"
#include "diagnose/warnings.h"
#include "engine/run/case_batch.h"
#include "engine/run/inquiry.h"
#include "engine/run/sanitized_run.h"
#include "engine/run/submission_run.h"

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

static int name_mistake(struct inquiry *inquiry, struct error *error)
{
    struct case_run *case_run = &inquiry->case_run;
    const struct evidence *evidence = inquiry->failure->evidence;
    const struct problem *problem = case_run->submission->problem;
    bool is_function = case_run->submission->build->is_function;

    /* Without the default validator, the answer need not be what a right output looks like. */
    if (evidence->output_file || (evidence->call && !evidence->has_difference))
        return 0;
    if (!evidence->has_difference && !(is_function && evidence->match == MATCH_NOTATION)) {
        bool silent = evidence->output.total_bytes == 0 && !problem->interactive &&
                      !problem->named_files.output; /* it may have printed to stdout */
        inquiry->diagnosis->mistake = silent ? xstrdup("there is no output") : NULL;
        return 0;
    }
    struct compare_options options;
    AUTO(buffer) answer = {0};
    int fd = case_run->files.answer;
    if (compare_options_of_case(&options, case_run->test, error) < 0 ||
        (fd >= 0 && fd_rewind(fd, error) < 0) ||
        (fd >= 0 && fd_read_up_to(fd, MOST_COMPARED_BYTES + 1, &answer, error) < 0) ||
        recover_output(case_run, &evidence->output, &inquiry->output, &inquiry->has_output, error) <
            0)
        return -1;
    if (!inquiry->has_output)
        return 0;
    if (answer.length <= MOST_COMPARED_BYTES && !is_function) /* which prints nothing itself */
        inquiry->diagnosis->mistake = mistake_describe(&options, &answer, &inquiry->output);
    return inquiry_locate(inquiry, &inquiry->output, &inquiry->wrong, error);
}

/* Keeping the dialogue slows an interaction down, so it is done only now. */
static int recover_dialogue(const struct inquiry *inquiry, struct error *error)
{
    struct built_submission submission = *inquiry->case_run.submission;
    submission.keeps_dialogue = true;
    struct case_run case_run = inquiry->case_run;
    case_run.submission = &submission;
    AUTO(case_result) run = {0};
    if (case_run_attempt(&case_run, &run, error) < 0)
        return -1;
    if (run.evidence && run.verdict == VERDICT_WA &&
        text_equal(run.message, inquiry->failure->message))
        SWAP(inquiry->failure->evidence->dialogue, run.evidence->dialogue);
    return 0;
}

/* A sleeping program is in no loop, and an exception has said all there is. */
static int trace(struct inquiry *inquiry, struct error *error)
{
    const struct build *build = inquiry->case_run.submission->build;
    enum tracer_kind kind = tracer_kind_of(build);
    const struct tracer tracer = inquiry_tracer(inquiry);
    bool is_bounded = tracer.bounds.cpu_ns > 0;
    if (inquiry->failure->wall_clock || inquiry->diagnosis->text ||
        inquiry->case_run.test->is_static)
        return 0;
    if (kind == TRACER_COMPILED ||
        (!is_bounded && build->toolchain->language->sanitize_flags.count > 0))
        return diagnose_compiled(inquiry, error);

    /* Java's heap is taken whole at the start, so its growth cannot be followed. */
    if (kind == TRACER_NONE || (tracer.byte < 0 && !is_bounded) ||
        (kind == TRACER_JAVA && inquiry->failure->verdict == VERDICT_MLE))
        return 0;
    AUTO(traced_run) run = {0};
    if (traced_run_init(&run, &inquiry->case_run, tracer, TRACING_OFF, inquiry->code, error) < 0)
        return -1;
    inquiry_read_trace(inquiry, &run);
    return 0;
}

static int run_again(struct inquiry *inquiry, struct error *error)
{
    const struct case_run *case_run = &inquiry->case_run;
    bool wrong = inquiry->failure->verdict == VERDICT_WA;
    const struct problem *problem = case_run->submission->problem;
    bool lacks_dialogue = problem->interactive && problem->communication.instances == 0 &&
                          inquiry->failure->evidence->dialogue.length == 0;
    if ((wrong && name_mistake(inquiry, error) < 0) ||
        (wrong && lacks_dialogue && recover_dialogue(inquiry, error) < 0) ||
        trace(inquiry, error) < 0)
        return -1;
    bool returns = case_run->submission->build->is_function || case_run->test->call;
    return returns && !inquiry->diagnosis->text ? diagnose_function(inquiry, error) : 0;
}

/* An interactor that rejects also leaves, and the program may well crash at that. */
static void mark_aftermath(const struct user_code *code, struct evidence *evidence)
{
    AUTO(strlist) lines = {0};
    AUTO(diagnosis) crash = {0};
    stderr_split_lines(&evidence->errors, &lines);
    if (exception_read(&lines, code, &crash))
        buffer_append_text(
            &evidence->errors,
            "judge: this exception is not why the interactor rejected the program\n");
}

static int investigate(const struct failed_case *failed, struct case_result *failure,
                       struct error *error)
{
    const struct built_submission *submission = failed->submission;
    struct diagnosis *diagnosis = &failure->evidence->diagnosis;
    AUTO(user_code) code = user_code_of(submission);
    bool was_left = submission->problem->interactive && failure->verdict == VERDICT_WA;
    if (submission->allowance.language->exceptions)
        (was_left ? mark_aftermath : read_exception)(&code, failure->evidence);

    AUTO(case_files) opened = NO_CASE_FILES;
    int status = failed->files ? 0 : case_files_open(&opened, failed->test, error);
    AUTO(inquiry) inquiry = {
        .case_run = {.worker = failed->worker,
                     .submission = submission,
                     .test = failed->test,
                     .files = failed->files ? *failed->files : opened},
        .code = &code,
        .failure = failure,
        .diagnosis = diagnosis,
    };
    if (status == 0)
        status = run_again(&inquiry, error);
    if (mistake_is_of_form(diagnosis->mistake))
        inquiry.printer = (struct source_location){0};
    warnings_read(submission->build->log ? submission->build->log : "", &code, inquiry.printer,
                  diagnosis);
    if (!diagnosis->text) {
        diagnosis->text = TAKE(diagnosis->mistake);
        diagnosis->secret_text = xstrdup(diagnosis->text);
    }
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
    if (!failure->evidence || failed->submission->outputs)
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
