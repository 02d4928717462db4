/* A conversion is a guess, and must not cost a program its case. */
#include "engine/run/input_retry.h"

#include "base/file.h"
#include "codec/encoding.h"
#include "compare/compare.h"
#include "engine/run/case_batch.h"
#include "engine/run/leniency.h"

/* A function's arguments are read by our own driver, whatever their line ends are. */
static bool may_retry(const struct case_run *case_run, const struct case_result *result)
{
    return result->verdict != VERDICT_AC && !case_run->attempts.cancelled &&
           !case_run->test->is_static && !case_run->submission->build->is_function;
}

/* Judges the case afresh on FILES, whose descriptors are borrowed. */
static int judge_on(struct case_run *case_run, const struct case_files *files,
                    struct case_result *result, struct error *error)
{
    struct case_run again = {.worker = case_run->worker,
                             .submission = case_run->submission,
                             .test = case_run->test,
                             .files = *files};
    AUTO(repeat_outputs) series = NO_SERIES;
    int status = batch_judge_case_run(&again, &series, result, error);
    case_run->attempts.cancelled |= again.attempts.cancelled;
    case_run->attempts.doubts = again.attempts.doubts;
    return status;
}

/* To the default validator a carriage return is white space like any other. */
static bool answers_differ(const struct case_run *case_run)
{
    struct compare_options options;
    AUTO(error) ignored = {0};
    return case_run->files.answer_file.quirks != QUIRK_CRLF ||
           program_present(&case_run->submission->problem->output_validator) ||
           compare_options_parse(&options, &case_run->test->validator_args, &ignored) < 0 ||
           options.space_change_sensitive;
}

/* A form of the files on which the program has failed. */
struct failure {
    int input;
    int answer;
    enum verdict verdict;
};

/* Another answer cannot save a program that crashed or passed a limit. */
static bool would_recur(const struct failure *failure, const struct case_run *case_run,
                        const struct case_files *files)
{
    bool was_checked = failure->verdict == VERDICT_WA || failure->verdict == VERDICT_JE;
    return failure->input == files->input &&
           (failure->answer == files->answer || !was_checked || !answers_differ(case_run));
}

int retry_other_forms(struct case_run *case_run, struct case_result *result, struct error *error)
{
    static const struct {
        bool input_as_text;
        bool answer_as_text;
    } forms[] = {{false, false}, {false, true}, {true, true}};
    struct failure failures[COUNT_OF(forms) + 1] = {
        {case_run->files.input, case_run->files.answer, result->verdict}};
    size_t failure_count = 1;
    for (size_t i = 0; i < COUNT_OF(forms) && may_retry(case_run, result); i++) {
        struct case_files other = case_run->files;
        case_files_choose(&other, forms[i].input_as_text, forms[i].answer_as_text);
        bool hopeless = false;
        for (size_t k = 0; k < failure_count; k++)
            hopeless |= would_recur(&failures[k], case_run, &other);
        if (hopeless)
            continue;

        AUTO(case_result) latest = {0};
        if (judge_on(case_run, &other, &latest, error) < 0)
            return -1;
        failures[failure_count++] = (struct failure){other.input, other.answer, latest.verdict};
        if (latest.verdict == VERDICT_AC || case_run->attempts.doubts.shortage != SHORTAGE_NONE) {
            case_result_release(result);
            case_result_copy(result, &latest);
            case_run->files = other;
        }
    }
    return 0;
}

int retry_with_newline(struct case_run *case_run, struct case_result *result, struct error *error)
{
    if (!may_retry(case_run, result) || result->verdict == VERDICT_JE ||
        case_run->submission->problem->interactive || case_run->submission->outputs)
        return 0;
    AUTO_CLOSE int longer = -1;
    if (test_file_add_newline(case_run->files.input, &longer, error) < 0)
        return -1;
    if (longer < 0)
        return 0;
    struct case_files other = case_run->files;
    other.input = longer;
    AUTO(case_result) latest = {0};
    if (judge_on(case_run, &other, &latest, error) < 0)
        return -1;
    leniency_settle(&case_run->submission->leniency, &latest);
    result->needs_last_newline = latest.verdict == VERDICT_AC;
    return 0;
}
