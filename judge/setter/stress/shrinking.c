/* Puts the reducer's proposals to the test, several at a time. */
#include "setter/stress/shrinking.h"

#include <sys/param.h>

#include "base/clock.h"
#include "model/quantity.h"
#include "setter/shrink/reducer.h"
#include "setter/stress/probing.h"

#define REFERENCE_SLACK_NS (200 * NS_PER_MS)

enum {
    REFERENCE_TIME_FACTOR = 4,
    FLAKY_ATTEMPTS = 8,

    /* An input that is only just too slow would be in time on the next run. */
    SURELY_SLOW_PERCENT = 150,
};

struct shrinking {
    struct stress_context *stress_context;
    struct probing probing;
    struct reducer *reducer;
    struct case_result like; /* the failure that it began with */
    struct probe_goal goal;
    struct counterexample *found;
    struct shrink_report *report;
    bool gained;   /* in this call of probing_run */
    bool finished; /* the reducer has nothing left */
};

static bool must_stop(const struct shrinking *shrinking)
{
    return clock_now_ns() > shrinking->probing.deadline_ns ||
           stress_context_is_stopped(shrinking->stress_context);
}

static bool prepare(void *context, struct probe *probe)
{
    struct shrinking *shrinking = context;
    enum proposal proposal = PROPOSAL_PENDING;
    probe->model = shrinking->found->model;
    while (proposal == PROPOSAL_PENDING && !must_stop(shrinking))
        proposal = reducer_propose(shrinking->reducer, &probe->input, &probe->bookmark);
    shrinking->finished = proposal == PROPOSAL_NONE;
    return proposal == PROPOSAL_MADE;
}

static int play(void *context, struct probe *probe, struct worker *worker, struct error *error)
{
    const struct shrinking *shrinking = context;
    if (probe_validate(probe, shrinking->stress_context, worker, error) < 0)
        return -1;
    return probe_play(probe, shrinking->stress_context, worker, &shrinking->goal, error);
}

static bool take(void *context, struct probe *probe)
{
    struct shrinking *shrinking = context;
    struct counterexample *found = shrinking->found;
    shrinking->report->candidates++;
    if (probe->outcome == PROBE_FAILED) {
        shrinking->report->steps++;
        shrinking->gained = true;
        reducer_accept(shrinking->reducer, &probe->input, &probe->bookmark);
        probe_yield(probe, shrinking->stress_context, found);
    } else {
        reducer_reject(shrinking->reducer, &probe->input);
    }
    progress_say(shrinking->stress_context->progress,
                 "shrinking: %s after %zu tries; Ctrl-C shows it",
                 quantity_size((int64_t)found->input.length).text, shrinking->report->candidates);
    return true;
}

static void set_goal(struct shrinking *shrinking, const struct built_submission *submission)
{
    const struct counterexample *found = shrinking->found;
    const struct built_submission *reference = shrinking->stress_context->reference;
    const struct case_result *failure = &found->failure;
    struct probe_goal *goal = &shrinking->goal;
    case_result_copy(&shrinking->like, failure);
    *goal = (struct probe_goal){.submission = submission,
                                .like = &shrinking->like,
                                .more_attempts = found->flaky ? FLAKY_ATTEMPTS - 1 : 0};
    if (failure->verdict == VERDICT_TLE && !failure->wall_clock)
        goal->least_ns = submission->allowance.limits.cpu_ns / 100 * SURELY_SLOW_PERCENT;

    /* A reference that needs much longer for a smaller input is lost in it. */
    if (reference)
        goal->reference_ns = MIN(REFERENCE_TIME_FACTOR * found->reference_ns + REFERENCE_SLACK_NS,
                                 reference->allowance.limits.cpu_ns);
}

static int probe_until_no_gain(struct shrinking *shrinking, struct error *error)
{
    struct probing *probing = &shrinking->probing;
    struct shrink_report *report = shrinking->report;
    size_t most_candidates = probing->most_probes;
    do {
        shrinking->gained = shrinking->finished = false;
        probing->most_probes = most_candidates - report->candidates;
        if (probing_run(probing, &report->stopping, error) < 0)
            return -1;
    } while (shrinking->gained);
    if (report->stopping == STOPPED_DONE && !shrinking->finished)
        report->stopping = stress_context_is_stopped(probing->stress_context) ? STOPPED_ON_REQUEST
                                                                              : STOPPED_FOR_TIME;
    return 0;
}

int shrink_run(struct stress_context *stress_context, const struct built_submission *submission,
               const struct budget *budget, struct counterexample *found,
               struct shrink_report *report, struct error *error)
{
    int64_t start_ns = clock_now_ns();
    *report = (struct shrink_report){.stopping = STOPPED_FOR_SIZE};
    struct shrinking shrinking = {
        .stress_context = stress_context,
        .probing = probing_within(stress_context, budget),
        .reducer = reducer_new(&found->input, &stress_context->witnesses, !found->validated),
        .found = found,
        .report = report,
    };
    if (!shrinking.reducer)
        return 0;
    shrinking.probing.context = &shrinking;
    shrinking.probing.prepare = prepare;
    shrinking.probing.play = play;
    shrinking.probing.take = take;
    set_goal(&shrinking, submission);
    int status = probe_until_no_gain(&shrinking, error);
    reducer_free(shrinking.reducer);
    case_result_release(&shrinking.like);
    report->wall_ns = clock_now_ns() - start_ns;
    return status < 0 || report->steps == 0
               ? status
               : probe_recheck(stress_context, submission, found, error);
}
