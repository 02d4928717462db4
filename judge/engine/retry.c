/* A conversion is a guess, and must not cost a program its case. */
#include "engine/retry.h"

#include "base/file.h"
#include "codec/encoding.h"
#include "compare/compare.h"
#include "engine/batch.h"
#include "engine/slips.h"

/* A function's arguments are read by our own driver, whatever their line ends are. */
static bool may_retry(const struct trial *trial, const struct case_result *result)
{
    return result->verdict != VERDICT_AC && !trial->cancelled && !trial->test->is_static &&
           !trial->contestant->build->is_function;
}

/* Judges the case afresh on MATERIAL, whose descriptors are borrowed. */
static int judge_on(struct trial *trial, const struct material *material,
                    struct case_result *result, struct error *error)
{
    struct trial again = {.worker = trial->worker,
                          .contestant = trial->contestant,
                          .test = trial->test,
                          .material = *material};
    AUTO(series) series = NO_SERIES;
    int status = batch_judge_trial(&again, &series, result, error);
    trial->cancelled |= again.cancelled;
    trial->doubts = again.doubts;
    return status;
}

/* To the default validator a carriage return is white space like any other. */
static bool answers_differ(const struct trial *trial)
{
    struct compare_options options;
    AUTO(error) ignored = {0};
    return trial->material.answer_file.quirks != QUIRK_CRLF ||
           program_present(&trial->contestant->problem->output_validator) ||
           compare_options_parse(&options, &trial->test->validator_args, &ignored) < 0 ||
           options.space_change_sensitive;
}

/* A form of the files on which the program has failed. */
struct failure {
    int input;
    int answer;
    enum verdict verdict;
};

/* Another answer cannot save a program that crashed or passed a limit. */
static bool would_recur(const struct failure *failure, const struct trial *trial,
                        const struct material *material)
{
    bool was_checked = failure->verdict == VERDICT_WA || failure->verdict == VERDICT_JE;
    return failure->input == material->input &&
           (failure->answer == material->answer || !was_checked || !answers_differ(trial));
}

int retry_other_forms(struct trial *trial, struct case_result *result, struct error *error)
{
    static const struct {
        bool input_as_text;
        bool answer_as_text;
    } forms[] = {{false, false}, {false, true}, {true, true}};
    struct failure failures[COUNT_OF(forms) + 1] = {
        {trial->material.input, trial->material.answer, result->verdict}};
    size_t failure_count = 1;
    for (size_t i = 0; i < COUNT_OF(forms) && may_retry(trial, result); i++) {
        struct material other = trial->material;
        material_choose(&other, forms[i].input_as_text, forms[i].answer_as_text);
        bool hopeless = false;
        for (size_t k = 0; k < failure_count; k++)
            hopeless |= would_recur(&failures[k], trial, &other);
        if (hopeless)
            continue;

        AUTO(case_result) latest = {0};
        if (judge_on(trial, &other, &latest, error) < 0)
            return -1;
        failures[failure_count++] = (struct failure){other.input, other.answer, latest.verdict};
        if (latest.verdict == VERDICT_AC || trial->doubts.shortage != SHORTAGE_NONE) {
            case_result_release(result);
            case_result_copy(result, &latest);
            trial->material = other;
        }
    }
    return 0;
}

int retry_with_newline(struct trial *trial, struct case_result *result, struct error *error)
{
    if (!may_retry(trial, result) || result->verdict == VERDICT_JE ||
        trial->contestant->problem->interactive)
        return 0;
    AUTO_CLOSE int longer = -1;
    if (test_file_add_newline(trial->material.input, &longer, error) < 0)
        return -1;
    if (longer < 0)
        return 0;
    struct material other = trial->material;
    other.input = longer;
    AUTO(case_result) latest = {0};
    if (judge_on(trial, &other, &latest, error) < 0)
        return -1;
    slips_settle(&trial->contestant->leniency, &latest);
    result->needs_last_newline = latest.verdict == VERDICT_AC;
    return 0;
}
