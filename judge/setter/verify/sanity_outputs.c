/* Hands the output validator what a broken submission might print. */
#include "base/file.h"
#include "setter/verify/junk.h"
#include "setter/verify/outputs.h"
#include "setter/verify/sanity.h"

enum {
    TRIED_CASES = 3 /* a crash seldom depends on the case */
};

struct crash_task {
    struct verify_task base;
    const struct test_case *test;
};

static bool is_validated(const struct test_case *test)
{
    return test_case_is_plain(test) && !test->skips_validator;
}

/* Sets *VERDICT, which is WA if it earns no points. A JE is reported. */
static int try_output(struct verify_task *task, struct worker *worker, const struct test_case *test,
                      const struct junk *junk, enum verdict *verdict, struct error *error)
{
    AUTO(case_result) result = {0};
    if (outputs_try(task, worker, test, &junk->text, &result, error) < 0)
        return -1;
    bool earns_nothing =
        (result.award.kind == AWARD_SCORE || result.award.kind == AWARD_MULTIPLIER) &&
        result.award.value == 0;
    *verdict = result.verdict == VERDICT_AC && earns_nothing ? VERDICT_WA : result.verdict;
    if (*verdict == VERDICT_JE)
        findings_add(&task->findings, TOPIC_OUTPUTS, LEVEL_FAULT,
                     "a submission that prints %s on %s would get no verdict: %s",
                     junk->description, test->name, result.message);
    return 0;
}

/* One case may well take any output, so noise is accepted only if every case takes it. */
static int try_noise(struct job *job, struct worker *worker, struct error *error)
{
    struct verify_task *task = (struct verify_task *)job;
    const struct problem *problem = task->package->problem;
    AUTO(junk_list) noise = {0};
    junk_add_noise(&noise);
    ARRAY_EACH (junk, &noise.all) {
        enum verdict verdict = VERDICT_AC;
        ARRAY_EACH (test, &problem->cases) {
            if (verdict == VERDICT_AC && is_validated(test) &&
                try_output(task, worker, test, junk, &verdict, error) < 0)
                return -1;
        }
        if (verdict == VERDICT_JE)
            break;
        if (verdict == VERDICT_AC && problem->passes == 1)
            findings_add(&task->findings, TOPIC_OUTPUTS, LEVEL_WARNING,
                         "the output validator accepts %s on every case", junk->description);
    }
    return 0;
}

static int try_to_crash(struct job *job, struct worker *worker, struct error *error)
{
    struct crash_task *task = (struct crash_task *)job;
    const struct test_case *test = task->test;
    AUTO(junk_list) list = {0};
    AUTO(buffer) answer = {0};
    AUTO(error) too_large = {0};
    junk_add_short_outputs(&list);
    if (test->answer_path &&
        file_read(test->answer_path, JUNK_MOST_MODEL_BYTES, &answer, &too_large) == 0)
        junk_add_spoilt_answers(&list, &answer);
    enum verdict verdict = VERDICT_NONE;
    ARRAY_EACH (junk, &list.all) {
        if (verdict != VERDICT_JE &&
            try_output(&task->base, worker, test, junk, &verdict, error) < 0)
            return -1;
    }
    return 0;
}

void sanity_start_outputs(struct verify_tasks *tasks)
{
    const struct problem *problem = tasks->package->problem;
    bool is_own = program_present(problem_judging_program(problem));
    if (!is_own || problem->protocol == PROTOCOL_TESTING_TOOL) /* which starts a program itself */
        return;
    if (problem->communication.instances > 0) /* a manager cannot be handed a file */
        return;
    ARRAY_EACH (test, &problem->cases) {
        if (!is_validated(test) || tasks->list.count > TRIED_CASES)
            continue;
        if (tasks->list.count == 0)
            verify_tasks_add(tasks, try_noise, sizeof(struct verify_task));
        struct crash_task *task = verify_tasks_add(tasks, try_to_crash, sizeof *task);
        task->test = test;
    }
    verify_tasks_start(tasks);
}
