/* Runs a submission on a case and has its output checked, pass after pass. */
#include "engine/trial.h"

#include <sys/param.h>

#include "base/file.h"
#include "compare/compare.h"
#include "engine/execution.h"
#include "engine/interaction.h"
#include "engine/outcome.h"
#include "engine/slips.h"
#include "engine/validation.h"
#include "sandbox/stream.h"

struct reading {
    struct comparing comparing;
    size_t most_kept;
    struct buffer kept;
};

static void reading_release(struct reading *reading)
{
    comparing_release(&reading->comparing);
    buffer_release(&reading->kept);
}

static int feed_comparer(void *context, const void *bytes, size_t length, struct error *error)
{
    struct reading *reading = context;
    if (reading->most_kept > 0)
        buffer_append_within(&reading->kept, bytes, length, reading->most_kept);
    return comparer_feed(reading->comparing.comparer, bytes, length, error);
}

static int run_and_compare(struct trial *trial, struct case_result *result, struct error *error)
{
    bool strict = trial->contestant->leniency.extra_text == LENIENCE_NONE;
    AUTO(reading) reading = {.most_kept = strict ? 0 : SLIPS_MOST_OUTPUT_BYTES};
    if (comparing_init(&reading.comparing, trial->test, trial->material.answer, error) < 0 ||
        execution_run(trial, trial->material.input, feed_comparer, &reading, result, error) < 0)
        return -1;
    if (result->verdict != VERDICT_AC)
        return 0;
    if (comparing_finish(&reading.comparing, result, error) < 0)
        return -1;
    bool kept_whole = reading.kept.length < reading.most_kept;
    return kept_whole ? slips_reconsider_output(trial, &reading.kept, result, error) : 0;
}

static int run_and_validate(struct trial *trial, struct validation *validation, int input,
                            struct case_result *result, struct error *error)
{
    AUTO_CLOSE int output = input_create(error);
    if (output < 0 || execution_run(trial, input, capture_to_file, &output, result, error) < 0)
        return -1;
    return result->verdict == VERDICT_AC ? validation_check(validation, output, result, error) : 0;
}

static int run_passes(struct trial *trial, struct case_result *result, struct error *error)
{
    const struct problem *problem = trial->contestant->problem;
    const struct preparation *preparation = trial->contestant->preparation;
    AUTO(validation) validation = {0};
    if (validation_init(&validation, trial,
                        preparation->interactor ? preparation->interactor
                                                : preparation->output_validator,
                        error) < 0)
        return -1;

    for (int pass = 1;; pass++) {
        AUTO(case_result) latest = {0};
        int input = pass == 1 ? trial->material.input : validation.next_input;
        int status = problem->interactive
                         ? interaction_run(trial, &validation, &latest, error)
                         : run_and_validate(trial, &validation, input, &latest, error);
        trial_merge(result, &latest);
        if (status < 0 || result->verdict != VERDICT_AC || !validation.wants_next_pass)
            return status;
        if (pass == problem->passes) {
            outcome_set(result, VERDICT_JE, "the validator asked for pass %d, past the limit of %d",
                        pass + 1, problem->passes);
            return 0;
        }
        if (validation_begin_next_pass(&validation, error) < 0)
            return -1;
    }
}

int trial_attempt_case(struct trial *trial, void *context, struct case_result *result,
                       struct error *error)
{
    (void)context;
    const struct preparation *preparation = trial->contestant->preparation;
    if (trial->test->is_static)
        return validation_check_source(trial, result, error);
    if (preparation->output_validator || preparation->interactor)
        return run_passes(trial, result, error);
    return run_and_compare(trial, result, error);
}

static int attempt_once(struct trial *trial, trial_attempt *attempt, void *context,
                        struct case_result *result, struct error *error)
{
    trial->doubts = (struct doubts){0};
    if (attempt(trial, context, result, error) < 0)
        return -1;
    bool output_failed = result->verdict == VERDICT_WA || result->verdict == VERDICT_RTE;
    if (output_failed && (trial->doubts.pipe || trial->doubts.alarm) && !trial->cancelled) {
        trial->output_to_file |= trial->doubts.pipe;
        trial->alarms_restart |= trial->doubts.alarm;
        case_result_release(result);
        return attempt_once(trial, attempt, context, result, error);
    }

    if (result->verdict == VERDICT_AC || result->verdict == VERDICT_JE)
        trial->doubts.shortage = SHORTAGE_NONE;
    if (trial->doubts.shortage != SHORTAGE_NONE) {
        result->wall_clock = false;
        outcome_set(result, VERDICT_JE, "the run ended as %s, but perhaps only because %s",
                    verdict_code(result->verdict), shortage_describe(trial->doubts.shortage));
    }
    return 0;
}

int trial_steadily(struct trial *trial, trial_attempt *attempt, void *context,
                   struct case_result *result, struct error *error)
{
    if (attempt_once(trial, attempt, context, result, error) < 0)
        return -1;
    bool was_short = shortage_may_pass(trial->doubts.shortage);
    bool was_doubtful = trial->doubts.timing && result->verdict != VERDICT_JE;
    if (trial->cancelled || !(was_short || was_doubtful))
        return 0;

    AUTO(case_result) second = {0};
    worker_begin_alone(trial->worker);
    int status = attempt_once(trial, attempt, context, &second, error);
    worker_end_alone(trial->worker);

    /* Noise only ever adds time, so a program that was in time once is fast enough. */
    bool borderline = !was_short && second.verdict != VERDICT_JE &&
                      (result->verdict == VERDICT_TLE) != (second.verdict == VERDICT_TLE);
    if (was_short || result->verdict == VERDICT_TLE) {
        case_result_release(result);
        *result = second;
        second = (struct case_result){0};
    }
    result->borderline = borderline;
    return status;
}

void trial_merge(struct case_result *result, struct case_result *later)
{
    later->cpu_ns = MAX(later->cpu_ns, result->cpu_ns);
    later->wall_ns = MAX(later->wall_ns, result->wall_ns);
    later->memory_bytes = MAX(later->memory_bytes, result->memory_bytes);
    later->borderline |= result->borderline;
    later->process_denied |= result->process_denied;
    later->stray_exit |= result->stray_exit;
    case_result_release(result);
    *result = *later;
    *later = (struct case_result){0};
}
