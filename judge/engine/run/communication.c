/* Gives a verdict on what a manager and the instances of a submission did.
 *
 * Nothing passes through us, so the programs meet just as they do in CMS. But then one that fails
 * takes the others with it, and who is seen first is a race. So a case that has ended in that way
 * is run again while we hold the FIFOs open. Nobody learns of another's end then unless we let it,
 * and the first to fail is the cause. That is not how a case begins, since a task may rely on the
 * end of a FIFO. */
#include "engine/run/communication.h"

#include <sys/param.h>

#include "engine/run/conversation.h"
#include "engine/run/run_verdict.h"

/* What is doubtful about the result of a conversation. */
struct open_questions {
    bool cause;   /* the side that seems to have failed may only have followed another */
    bool waiting; /* the wall clock may have run out while others worked */
};

static struct open_questions find_questions(const struct conversation *talk)
{
    const struct instance *culprit = talk->culprit;
    bool all_passed = true;
    int64_t others_ns = talk->manager.usage.cpu_ns + talk->manager.usage.waited_ns;
    ARRAY_EACH (instance, &talk->instances) {
        all_passed &= instance->run.verdict == VERDICT_AC;
        if (instance != culprit)
            others_ns += instance->side.usage.cpu_ns + instance->side.usage.waited_ns;
    }
    struct open_questions open = {.waiting = culprit && culprit->run.wall_clock &&
                                             others_ns > conversation_wall_ns(talk) / 4};
    if (talk->opinion.verdict == VERDICT_JE)
        open.cause = talk->manager.usage.ending == ENDED_BY_ITSELF || culprit;
    else if (talk->opinion.verdict == VERDICT_WA)
        open.cause = !all_passed;
    else if (talk->opinion.verdict == VERDICT_NONE)
        open.cause = culprit && culprit->run.verdict == VERDICT_RTE;
    return open;
}

/* As in CMS, the time limit is for all the instances together, and the memory limit for each. */
static void add_up(struct conversation *talk, struct case_result *result)
{
    const struct allowance *allowance = &talk->case_run->submission->allowance;
    ARRAY_EACH (instance, &talk->instances) {
        result->cpu_ns += instance->run.cpu_ns;
        result->memory_bytes = MAX(result->memory_bytes, instance->run.memory_bytes);
        result->process_denied |= instance->run.process_denied;
    }
    if (talk->culprit || talk->instances.count == 1 || result->verdict == VERDICT_JE)
        return;
    talk->case_run->attempts.doubts.timing |= allowance_is_near(allowance, result->cpu_ns);
    if (result->cpu_ns <= allowance->limits.cpu_ns)
        return;
    result->award = (struct award){0};
    run_verdict_set(result, VERDICT_TLE,
                    "passed the time limit of %g s of CPU time, in its %zu processes together",
                    ns_to_seconds(allowance->limits.cpu_ns), talk->instances.count);
}

static void decide(struct conversation *talk, struct case_result *result)
{
    struct instance *culprit = talk->culprit;
    enum verdict opinion = talk->opinion.verdict;
    SWAP(*result, (culprit ? culprit : talk->instances.items)->run);
    bool stands = culprit && (opinion == VERDICT_NONE || opinion == VERDICT_AC ||
                              (opinion == VERDICT_WA && interaction_passed_limit(result)));
    if (stands && result->wall_clock && opinion == VERDICT_NONE)
        replace_take(&result->message, xasprintf("%s, and the manager was still waiting; flush "
                                                 "the output after each line",
                                                 result->message));
    if (!stands)
        interaction_adopt_opinion(result, &talk->opinion, true);
    if (result->verdict == VERDICT_NONE)
        run_verdict_set(result, VERDICT_JE, "the manager was stopped before it decided");
    add_up(talk, result);
}

static int converse(struct case_run *case_run, struct manner manner, struct case_result *result,
                    struct open_questions *open, struct error *error)
{
    AUTO(conversation) talk;
    if (conversation_run(&talk, case_run, manner, error) < 0)
        return -1;
    *open = case_run->attempts.cancelled ? (struct open_questions){0} : find_questions(&talk);
    case_result_release(result);
    decide(&talk, result);
    return 0;
}

int communication_run(struct case_run *case_run, struct case_result *result, struct error *error)
{
    struct manner manner = {0};
    struct open_questions open;
    if (converse(case_run, manner, result, &open, error) < 0)
        return -1;
    manner.is_patient = open.waiting;
    if (open.waiting && converse(case_run, manner, result, &open, error) < 0)
        return -1;
    if (!open.cause)
        return 0;

    AUTO(case_result) held = {0};
    manner.holds_fifos = true;
    if (converse(case_run, manner, &held, &open, error) < 0)
        return -1;

    /* It may have waited for an end that we held back. Nor is this a second chance. */
    if (!held.wall_clock && (held.verdict != VERDICT_AC || result->verdict == VERDICT_JE))
        SWAP(*result, held);
    return 0;
}
