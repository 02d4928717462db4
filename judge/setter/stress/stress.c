/* Runs the steps, and says in notes what the verdict alone would hide. */
#include "setter/stress/stress.h"

#include "base/text.h"
#include "codec/escape.h"
#include "engine/run/result_notes.h"
#include "setter/stress/shrinking.h"
#include "setter/stress/stress_context_state.h"

struct failing_program {
    const struct built_submission *submission;
    struct counterexample *found;
};

static int diagnose(struct job *job, struct worker *worker, struct error *error)
{
    const struct failing_program *failing_program = job->context;
    struct counterexample *found = failing_program->found;
    const struct in_memory_case run = {
        .test = found->model, .input = &found->input, .answer = &found->expected};
    return built_submission_diagnose(failing_program->submission, worker, &run, &found->failure,
                                     error);
}

static void note_error(struct result *result, const char *what, struct error *error)
{
    AUTO_FREE char *cause = escaped_line(error->message);
    strlist_addf(&result->notes, "the %s is incomplete: %s", what, cause);
    error_release(error);
}

static void pursue(struct stress_context *stress_context, const struct built_submission *submission,
                   const struct stress_options *options, struct stress *stress)
{
    struct counterexample *found = &stress->found;
    struct result *result = &stress->result;
    AUTO(error) error = {0};
    stress->shrunk = options->shrinking != NULL;
    if (stress->shrunk && shrink_run(stress_context, submission, options->shrinking, found,
                                     &stress->shrinking, &error) < 0)
        note_error(result, "shrinking", &error);
    progress_say(stress_context->progress, "looking into why %s fails", submission->program->name);
    if (options->diagnose &&
        stress_context_do(stress_context, diagnose, &(struct failing_program){submission, found},
                          &error) < 0)
        note_error(result, "diagnosis", &error);

    ARRAY_PUSH(&result->cases, {0});
    struct case_result *item = result->cases.items;
    case_result_copy(item, &found->failure);
    item->name = xstrdup("counterexample");
    item->score = NO_SCORE;
    result->chosen_cases = 1;
    result->verdict = item->verdict;
    result->message = xasprintf("%s: %s", item->name,
                                item->message ? item->message : verdict_title(item->verdict));
}

static void note_waste(struct stress *stress)
{
    for (size_t i = 0; i < WASTE_COUNT; i++) {
        const struct wasted *wasted = &stress->search.wasted[i];
        if (wasted->count == 0)
            continue;
        AUTO_FREE char *first = escaped_line(wasted->first);
        strlist_addf(&stress->result.notes, "%zu input%s not used because %s; first %s",
                     wasted->count, wasted->count == 1 ? " was" : "s were",
                     waste_cause((enum waste)i), first);
    }
}

static void note_doubts(const struct stress_context *stress_context, struct stress *stress)
{
    const struct counterexample *found = &stress->found;
    struct strlist *notes = &stress->result.notes;
    size_t left_out = stress_context->package->materials.input_validators.count -
                      stress_context->validators.count;
    if (!counterexample_found(found))
        return;
    if (!found->validated)
        strlist_addf(
            notes, "validity was not checked, since %s; hold the input against the statement",
            left_out > 0 ? "no input validator can run here" : "there is no input validator");
    else if (left_out > 0)
        strlist_addf(notes, "validity was checked in part: %zu input validator%s cannot run here",
                     left_out, text_plural(left_out));
    if (found->flaky)
        strlist_add(notes, "it does not fail in this way every time on this input; look for memory "
                           "that is not set, for randomness, or for threads");
    if (found->unrepeatable)
        strlist_add(notes, "the generator prints another input each time, so --seed cannot repeat "
                           "this search; it should seed its random numbers from its argument");
}

static void begin_result(const struct stress_context *stress_context,
                         const struct built_submission *submission, struct result *result)
{
    *result = (struct result){
        .problem = xstrdup(submission->problem->name),
        .submission = xstrdup(submission->program->name),
        .language = xstrdup(submission->allowance.language->name),
        .score = NO_SCORE,
        .max_score = NO_SCORE,
        .limits = submission->allowance.limits,
        .sandbox =
            xstrdup(sandbox_tier_name(sandbox_host_tier(engine_host(stress_context->engine)))),
        .compiler_output = xstrdup(submission->build->log),
        .build_cached = submission->build->cached,
    };
}

int stress_run(struct stress_context *stress_context, const struct built_submission *submission,
               const struct stress_options *options, struct stress *stress, struct error *error)
{
    const struct problem *problem = stress_context->package->problem;
    struct result *result = &stress->result;
    begin_result(stress_context, submission, result);
    stress->reference =
        stress_context->reference ? xstrdup(stress_context->reference->program->name) : NULL;
    stress->bare = !*problem->path;
    stress->generated = options->search.given_count == 0;
    stress->seed = options->search.seed;

    if (submission->build->failure) {
        result->verdict = VERDICT_CE;
        result->message = xstrdup(submission->build->failure);
    } else if (search_run(stress_context, submission, &options->search, &stress->found,
                          &stress->search, error) < 0) {
        return -1;
    } else if (counterexample_found(&stress->found)) {
        pursue(stress_context, submission, options, stress);
    } else {
        size_t judged = stress->search.judged;
        result->verdict = judged > 0 ? VERDICT_AC : VERDICT_NONE;
        result->message = xasprintf("no failure on %zu input%s", judged, text_plural(judged));
    }
    result->aggregate_verdict = result->verdict;
    notes_add(result, problem, submission->allowance.language);
    if (submission->build->remark && result->verdict != VERDICT_AC)
        strlist_add(&result->notes, submission->build->remark);
    note_doubts(stress_context, stress);
    note_waste(stress);
    return 0;
}
