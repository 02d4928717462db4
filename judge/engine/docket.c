/* Keeps track of one submission's cases. */
#include "engine/docket.h"

#include "codec/escape.h"
#include "engine/diagnose.h"
#include "engine/notes.h"
#include "engine/tool.h"

struct slot {
    enum step_state state;
    struct case_result *result;
};

static size_t count_cases(const struct docket *docket)
{
    return docket->job->problem->cases.count;
}

static const struct case_identity *identity_of(const struct docket *docket, size_t index)
{
    return &docket->contestant.preparation->cases[index];
}

static struct slot *slot_of(const struct docket *docket, size_t index)
{
    return &docket->slots[identity_of(docket, index)->first_twin];
}

static bool is_open(const struct docket *docket, size_t index)
{
    const bool *chosen = docket->job->chosen;
    return (!chosen || chosen[index]) && slot_of(docket, index)->state == STEP_OPEN;
}

void docket_prepare(struct docket *docket, struct worker *worker)
{
    const struct job *job = docket->job;
    docket->contestant.preparation =
        preparation_get(worker, job->problem, job->reuse_results, &docket->preparation_error);
    if (!docket->contestant.preparation)
        worker_drop_sandboxes(worker);
}

void docket_build(struct docket *docket, struct worker *worker)
{
    struct job *job = docket->job;
    if (build_init(&docket->build, worker, job->problem, job->submission, ROLE_SUBMISSION,
                   VARIANT_RELEASE, &job->error) < 0)
        worker_drop_sandboxes(worker);
}

static struct tally_options tally_options_of(const struct job *job)
{
    return (struct tally_options){.chosen = job->chosen, .all = job->all};
}

void docket_open(struct docket *docket, const struct facilities *facilities)
{
    struct job *job = docket->job;
    if (job->error.kind == ERROR_NONE && docket->preparation_error.kind != ERROR_NONE)
        error_copy(&job->error, &docket->preparation_error);
    struct allowance *allowance = &docket->contestant.allowance;
    allowance->limits = job->limits;
    if (docket->build.toolchain)
        *allowance = allowance_for_language(job->limits, docket->build.toolchain->language);
    allowance->overrun_ns = llround((double)allowance->limits.cpu_ns * job->overrun);
    docket->needed = count_cases(docket);
    if (job->error.kind != ERROR_NONE || docket->build.failure)
        return;

    docket->contestant.problem = job->problem;
    docket->contestant.build = &docket->build;
    docket->contestant.leniency = job->leniency;
    if (job->reuse_results)
        docket->circumstances = batch_circumstances(&docket->contestant, facilities);
    for (size_t i = 0; i < count_cases(docket); i++)
        docket->chosen_cases += !job->chosen || job->chosen[i];
    const struct tally_options options = tally_options_of(job);
    docket->tally = tally_new(job->problem, &options, &job->result);
    docket->slots = xcalloc(count_cases(docket), sizeof *docket->slots);
    docket_advance(docket);
}

bool docket_has_cases(struct docket *docket)
{
    if (!docket->tally)
        return false;
    if (docket->untaken < docket->needed)
        docket->untaken = docket->needed;
    while (docket->untaken < count_cases(docket) && !is_open(docket, docket->untaken))
        docket->untaken++;
    return docket->untaken < count_cases(docket);
}

void docket_take_cases(struct docket *docket, struct batch *batch)
{
    size_t first = docket->untaken;
    size_t end =
        docket->job->problem->cases.items[first].repeated ? count_cases(docket) : first + 1;
    for (size_t index = first; index < end; index++) {
        if (is_open(docket, index) && identity_of(docket, index)->first_sibling ==
                                          identity_of(docket, first)->first_sibling) {
            slot_of(docket, index)->state = STEP_TAKEN;
            ARRAY_PUSH(&batch->items, {.index = index});
        }
    }
}

size_t docket_last_use(const struct docket *docket, const struct batch *batch)
{
    size_t last = 0;
    ARRAY_EACH (item, &batch->items) {
        size_t twin = identity_of(docket, item->index)->last_twin;
        last = twin > last ? twin : last;
    }
    return last;
}

void docket_file(struct docket *docket, struct batch *batch)
{
    for (size_t i = 0; i < batch->items.count && !batch->cancelled; i++) {
        struct batch_item *item = &batch->items.items[i];
        struct slot *slot = slot_of(docket, item->index);
        slot->state = STEP_DONE;
        slot->result = xmalloc(sizeof *slot->result);
        *slot->result = item->result;
        item->result = (struct case_result){0};
    }
}

bool docket_next_result(struct docket *docket, struct case_result *result)
{
    size_t index = docket->needed;
    if (index == count_cases(docket) || slot_of(docket, index)->state != STEP_DONE)
        return false;
    struct slot *slot = slot_of(docket, index);
    if (index < identity_of(docket, index)->last_twin) {
        case_result_copy(result, slot->result);
    } else {
        *result = *slot->result;
        free(TAKE(slot->result));
    }
    const char *hint = docket->job->problem->cases.items[index].hint;
    if (result->evidence && hint)
        replace_take(&result->evidence->hint, escaped_text(hint));
    if (result->verdict != VERDICT_AC && docket->failed_cases++ == 0)
        docket->first_failure = index;
    return true;
}

struct grading {
    struct worker *worker;
    const struct problem *problem;
};

static int call_grader(void *context, const struct group *group, const struct grade *parts,
                       size_t count, struct grade *outcome, struct error *error)
{
    const struct grading *grading = context;
    if (tool_grade(grading->worker, grading->problem, group, parts, count, outcome, error) == 0)
        return 0;
    worker_drop_sandboxes(grading->worker);
    return -1;
}

void docket_tally_take(struct docket *docket, struct worker *worker, struct case_result *result)
{
    struct grading grading = {worker, docket->job->problem};
    tally_add_take(docket->tally, result, call_grader, &grading);
}

void docket_advance(struct docket *docket)
{
    struct job *job = docket->job;
    docket->needed = tally_next(docket->tally);
    if (job->on_progress)
        job->on_progress(job, job->result.cases.count, docket->chosen_cases, docket->failed_cases);
}

bool docket_needs_diagnosis(const struct docket *docket)
{
    return docket->job->diagnose && docket->diagnosing == STEP_OPEN && docket->failed_cases > 0 &&
           !docket->settling && docket->needed == count_cases(docket);
}

void docket_diagnose(struct docket *docket, struct worker *worker)
{
    struct job *job = docket->job;
    struct case_result *cases = job->result.cases.items;
    struct case_result *failure = &cases[result_failure(&job->result) - cases];
    const struct failed_case failed = {
        .worker = worker,
        .contestant = &docket->contestant,
        .submission = job->submission,
        .index = docket->first_failure,
        .circumstances = job->reuse_results ? &docket->circumstances : NULL,
    };
    AUTO(error) error = {0};
    if (failure->verdict == VERDICT_JE || diagnose_case(&failed, failure, &error) == 0)
        return;
    worker_drop_sandboxes(worker);
    AUTO_FREE char *cause = escaped_line(error.message);
    strlist_addf(&job->result.notes, "the diagnosis is incomplete: %s", cause);
}

bool docket_is_finished(const struct docket *docket)
{
    if (docket->workers > 0 || docket->building != STEP_DONE || docket->preparing != STEP_DONE)
        return false;
    return docket->job->errand ||
           (docket->needed == count_cases(docket) && !docket_needs_diagnosis(docket));
}

static void complete_result(struct docket *docket, const struct facilities *facilities)
{
    struct job *job = docket->job;
    struct result *result = &job->result;
    const struct language *language = docket->contestant.allowance.language;
    const struct tally_options options = tally_options_of(job);
    if (docket->tally) {
        tally_finish(docket->tally);
    } else if (job->error.kind == ERROR_NONE) {
        tally_refuse(job->problem, &options, VERDICT_CE, docket->build.failure, result);
    } else if (job->error.kind == ERROR_SYSTEM) {
        AUTO_FREE char *message = escaped_line(job->error.message);
        tally_refuse(job->problem, &options, VERDICT_JE, message, result);
    } else {
        result->score = result->max_score = NO_SCORE;
        result->message = escaped_line(job->error.message);
    }

    result->problem = xstrdup(job->problem->name);
    result->submission = xstrdup(job->submission->name);
    result->language = language ? xstrdup(language->name) : NULL;
    result->limits = docket->contestant.allowance.limits;
    result->sandbox = xstrdup(sandbox_tier_name(sandbox_host_tier(facilities->host)));
    result->compiler_output = TAKE(docket->build.log);
    result->build_cached = docket->build.cached;
    notes_add(result, job->problem, language);
    if (docket->build.remark && result->verdict != VERDICT_AC) {
        strlist_add(&result->notes, docket->build.remark);
        result->source_note = xstrdup(docket->build.remark);
    }
}

void docket_close(struct docket *docket, const struct facilities *facilities)
{
    if (!docket->job->errand && docket_is_finished(docket))
        complete_result(docket, facilities);
    for (size_t i = 0; docket->slots && i < count_cases(docket); i++) {
        if (docket->slots[i].result)
            case_result_release(docket->slots[i].result);
        free(docket->slots[i].result);
    }
    free(docket->slots);
    tally_free(docket->tally);
    build_release(&docket->build);
    error_release(&docket->preparation_error);
    free(docket);
}
