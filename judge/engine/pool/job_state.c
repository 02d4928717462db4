/* Keeps track of one submission's cases. */
#include "engine/pool/job_state.h"

#include "codec/escape.h"
#include "engine/check/check_run.h"
#include "engine/run/diagnose.h"
#include "engine/run/handed_output.h"
#include "engine/run/package_tool.h"
#include "engine/run/result_notes.h"
#include "engine/run/trial_run.h"
#include "model/check_score.h"

struct case_slot {
    enum step_state state;
    struct case_result *result;
};

static size_t count_cases(const struct job_state *state)
{
    return state->job->problem->cases.count;
}

static const struct case_identity *identity_of(const struct job_state *state, size_t index)
{
    return &state->submission.prepared->cases[index];
}

static struct case_slot *slot_of(const struct job_state *state, size_t index)
{
    return &state->slots[identity_of(state, index)->first_twin];
}

static bool is_open(const struct job_state *state, size_t index)
{
    const bool *chosen = state->job->chosen;
    return (!chosen || chosen[index]) && slot_of(state, index)->state == STEP_OPEN;
}

void job_state_prepare(struct job_state *state, struct worker *worker)
{
    const struct job *job = state->job;
    state->submission.prepared =
        prepared_problem_get(worker, job->problem, job->reuse_results, &state->problem_error);
    if (!state->submission.prepared)
        worker_drop_sandboxes(worker);
}

void job_state_build(struct job_state *state, struct worker *worker)
{
    struct job *job = state->job;
    if (job->problem->output_only &&
        (handed_outputs_find(&state->outputs, job->problem, job->submission, &job->error) < 0 ||
         state->outputs.files))
        return;
    if (build_init(&state->build, worker, job->problem, job->submission, ROLE_SUBMISSION,
                   VARIANT_RELEASE, &job->error) < 0)
        worker_drop_sandboxes(worker);
}

static struct tally_options tally_options_of(const struct job *job)
{
    return (struct tally_options){
        .chosen = job->chosen, .all = job->all, .every_group_stops = job->every_group_stops};
}

const struct digest *job_state_circumstances(const struct job_state *state)
{
    return state->job->reuse_results && !state->outputs.files ? &state->circumstances : NULL;
}

void job_state_open(struct job_state *state)
{
    struct job *job = state->job;
    if (job->error.kind == ERROR_NONE && state->problem_error.kind != ERROR_NONE)
        error_copy(&job->error, &state->problem_error);
    struct allowance *allowance = &state->submission.allowance;
    allowance->limits = job->limits;
    if (state->build.toolchain)
        *allowance = allowance_for_language(job->limits, state->build.toolchain->language);
    allowance->overrun_ns = llround((double)allowance->limits.cpu_ns * job->overrun);
    state->needed = count_cases(state);
    if (job->error.kind != ERROR_NONE || state->build.failure)
        return;

    state->submission.problem = job->problem;
    state->submission.program = job->submission;
    state->submission.build = &state->build;
    state->submission.outputs = state->outputs.files ? &state->outputs : NULL;
    state->submission.leniency = job->leniency;
    state->submission.keeps_errors = job->keeps_errors;
    state->submission.allows_quick_run = !job->needs_plain_times;
    if (job_state_circumstances(state))
        state->circumstances = batch_circumstances(&state->submission);
    for (size_t i = 0; i < count_cases(state); i++)
        state->chosen_cases += !job->chosen || job->chosen[i];
    const struct tally_options options = tally_options_of(job);
    state->tally = tally_new(job->problem, &options, &job->result);
    state->slots = xcalloc(count_cases(state), sizeof *state->slots);
    if (state->chosen_cases == count_cases(state) && job->problem->checks.count > 0 &&
        !job->skips_checks)
        state->checks = xcalloc(job->problem->checks.count, sizeof *state->checks);
    job_state_advance(state);
}

bool job_state_has_cases(struct job_state *state)
{
    if (!state->tally)
        return false;
    if (state->untaken < state->needed)
        state->untaken = state->needed;
    while (state->untaken < count_cases(state) && !is_open(state, state->untaken))
        state->untaken++;
    return state->untaken < count_cases(state);
}

void job_state_take_cases(struct job_state *state, struct batch *batch)
{
    size_t first = state->untaken;
    size_t end = state->job->problem->cases.items[first].repeated ? count_cases(state) : first + 1;
    for (size_t index = first; index < end; index++) {
        if (is_open(state, index) &&
            identity_of(state, index)->first_sibling == identity_of(state, first)->first_sibling) {
            slot_of(state, index)->state = STEP_TAKEN;
            ARRAY_PUSH(&batch->items, {.index = index});
        }
    }
}

size_t job_state_last_use(const struct job_state *state, const struct batch *batch)
{
    size_t last = 0;
    ARRAY_EACH (item, &batch->items) {
        size_t twin = identity_of(state, item->index)->last_twin;
        last = twin > last ? twin : last;
    }
    return last;
}

void job_state_file(struct job_state *state, struct batch *batch)
{
    for (size_t i = 0; i < batch->items.count && !batch->cancelled; i++) {
        struct batch_item *item = &batch->items.items[i];
        struct case_slot *slot = slot_of(state, item->index);
        slot->state = STEP_DONE;
        slot->result = xmalloc(sizeof *slot->result);
        *slot->result = item->result;
        item->result = (struct case_result){0};
    }
}

bool job_state_next_result(struct job_state *state, struct case_result *result)
{
    size_t index = state->needed;
    if (index == count_cases(state) || slot_of(state, index)->state != STEP_DONE)
        return false;
    struct case_slot *slot = slot_of(state, index);
    if (index < identity_of(state, index)->last_twin) {
        case_result_copy(result, slot->result);
    } else {
        *result = *slot->result;
        free(TAKE(slot->result));
    }
    const char *hint = state->job->problem->cases.items[index].hint;
    if (result->evidence && hint)
        replace_take(&result->evidence->hint, escaped_text(hint));
    if (result->verdict != VERDICT_AC && state->failed_cases++ == 0)
        state->first_failure = index;
    return true;
}

struct grader_context {
    struct worker *worker;
    const struct problem *problem;
};

static int call_grader(void *context, const struct group *group, const struct grade *parts,
                       size_t count, struct grade *outcome, struct error *error)
{
    const struct grader_context *grading = context;
    if (tool_grade(grading->worker, grading->problem, group, parts, count, outcome, error) == 0)
        return 0;
    worker_drop_sandboxes(grading->worker);
    return -1;
}

void job_state_tally_take(struct job_state *state, struct worker *worker,
                          struct case_result *result)
{
    struct grader_context grading = {worker, state->job->problem};
    tally_add_take(state->tally, result, call_grader, &grading);
}

void job_state_advance(struct job_state *state)
{
    struct job *job = state->job;
    state->needed = tally_next(state->tally);
    if (job->on_progress)
        job->on_progress(job, job->result.cases.count, state->chosen_cases, state->failed_cases);
}

bool job_state_has_checks(const struct job_state *state)
{
    return state->checks && state->checks_taken < state->job->problem->checks.count &&
           state->check_error.kind == ERROR_NONE && !state->settling &&
           state->needed == count_cases(state);
}

int job_state_check(struct job_state *state, struct worker *worker, size_t index,
                    struct error *error)
{
    struct check_run run = {.worker = worker,
                            .submission = &state->submission,
                            .cases = &state->job->result,
                            .check = &state->job->problem->checks.items[index]};
    int status = check_judge(&run, job_state_circumstances(state), error);
    state->checks[index] = run.results;
    if (status == 0)
        return 0;
    worker_drop_sandboxes(worker);
    return -1;
}

void job_state_fail_check(struct job_state *state, size_t index, struct error *error)
{
    if (state->check_error.kind != ERROR_NONE && state->failed_check < index)
        return;
    SWAP(state->check_error, *error);
    state->failed_check = index;
}

bool job_state_needs_diagnosis(const struct job_state *state)
{
    const struct job *job = state->job;
    bool has_work =
        (job->diagnose && state->failed_cases > 0) || (job->trial_count > 0 && state->tally);
    return has_work && state->diagnosing == STEP_OPEN && !state->settling &&
           state->needed == count_cases(state);
}

static void diagnose_failure(struct job_state *state, struct worker *worker)
{
    struct job *job = state->job;
    struct case_result *cases = job->result.cases.items;
    struct case_result *failure = &cases[result_failure(&job->result) - cases];
    const struct failed_case failed = {
        .worker = worker,
        .submission = &state->submission,
        .test = &job->problem->cases.items[state->first_failure],
        .circumstances = job_state_circumstances(state),
    };
    AUTO(error) error = {0};
    if (failure->verdict == VERDICT_JE || diagnose_case(&failed, failure, &error) == 0)
        return;
    worker_drop_sandboxes(worker);
    AUTO_FREE char *cause = escaped_line(error.message);
    strlist_addf(&job->result.notes, "the diagnosis is incomplete: %s", cause);
}

void job_state_diagnose(struct job_state *state, struct worker *worker)
{
    struct job *job = state->job;
    if (job->diagnose && state->failed_cases > 0)
        diagnose_failure(state, worker);
    for (size_t i = 0; i < job->trial_count && !worker_is_cancelled(worker); i++) {
        ARRAY_PUSH(&job->result.trials, {0});
        trial_run(&job->trials[i], &state->submission, worker, job->diagnose,
                  ARRAY_LAST(&job->result.trials));
    }
}

bool job_state_is_finished(const struct job_state *state)
{
    if (state->workers > 0)
        return false;
    if (state->cancelled)
        return true;
    if (state->building != STEP_DONE || state->preparing != STEP_DONE)
        return false;
    return state->job->task || (state->needed == count_cases(state) &&
                                !job_state_has_checks(state) && !job_state_needs_diagnosis(state));
}

static void add_checks(struct job_state *state)
{
    const struct problem *problem = state->job->problem;
    struct result *result = &state->job->result;
    if (state->check_error.kind != ERROR_NONE && result->verdict != VERDICT_JE) {
        AUTO_FREE char *cause = escaped_line(state->check_error.message);
        result->verdict = result->aggregate_verdict = VERDICT_JE;
        result->score = NO_SCORE;
        replace_take(&result->message,
                     xasprintf("%s: %s", problem->checks.items[state->failed_check].name, cause));
    }
    if (result->verdict != VERDICT_NONE)
        check_score_add_take(result, problem, result->verdict == VERDICT_JE ? NULL : state->checks);
}

static void complete_result(struct job_state *state, const struct engine_shared *shared)
{
    struct job *job = state->job;
    struct result *result = &job->result;
    const struct language *language = state->submission.allowance.language;
    const struct tally_options options = tally_options_of(job);
    if (state->tally) {
        tally_finish(state->tally);
        if (result->cases.count == 0 && result->trials.count > 0) {
            result->verdict = result->aggregate_verdict = VERDICT_NONE;
            result->score = NO_SCORE;
        }
    } else if (job->error.kind == ERROR_NONE) {
        tally_refuse(job->problem, &options, VERDICT_CE, state->build.failure, result);
    } else if (job->error.kind == ERROR_SYSTEM) {
        AUTO_FREE char *message = escaped_line(job->error.message);
        tally_refuse(job->problem, &options, VERDICT_JE, message, result);
    } else {
        result->score = result->max_score = NO_SCORE;
        result->message = escaped_line(job->error.message);
    }

    add_checks(state);
    result->problem = xstrdup(job->problem->name);
    result->submission = xstrdup(job->submission->name);
    result->language = language ? xstrdup(language->name) : NULL;
    result->limits = state->submission.allowance.limits;
    result->sandbox = xstrdup(sandbox_tier_name(sandbox_host_tier(shared->host)));
    result->compiler_output = TAKE(state->build.log);
    result->build_cached = state->build.cached;
    notes_add(result, job->problem, language);
    handed_outputs_note(&state->outputs, &result->notes);
    if (state->build.remark && result->verdict != VERDICT_AC) {
        strlist_add(&result->notes, state->build.remark);
        result->source_note = xstrdup(state->build.remark);
    }
}

void job_state_close(struct job_state *state, const struct engine_shared *shared)
{
    if (state->cancelled) {
        job_release(state->job);
        error_set_cancelled(&state->job->error);
    } else if (!state->job->task) {
        complete_result(state, shared);
    }
    for (size_t i = 0; state->slots && i < count_cases(state); i++) {
        if (state->slots[i].result)
            case_result_release(state->slots[i].result);
        free(state->slots[i].result);
    }
    free(state->slots);
    for (size_t i = 0; i < state->checks_taken; i++)
        check_results_release(&state->checks[i]);
    free(state->checks);
    error_release(&state->check_error);
    tally_free(state->tally);
    build_release(&state->build);
    handed_outputs_release(&state->outputs);
    error_release(&state->problem_error);
    free(state);
}

void job_judge_here(struct job *job, struct worker *worker)
{
    struct job_state *state = xcalloc(1, sizeof *state);
    state->job = job;
    job_state_prepare(state, worker);
    job_state_build(state, worker);
    job_state_open(state);
    while (!state->cancelled && job_state_has_cases(state)) {
        AUTO(batch) batch = {0};
        job_state_take_cases(state, &batch);
        batch_judge(&batch, worker, &state->submission, NULL);
        state->cancelled = batch.cancelled;
        job_state_file(state, &batch);
        for (struct case_result result; job_state_next_result(state, &result);) {
            job_state_tally_take(state, worker, &result);
            job_state_advance(state);
        }
    }
    job_state_close(state, worker->shared);
}
