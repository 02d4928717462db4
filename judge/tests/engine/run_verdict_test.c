/* From a run's figures to its verdict, and the choice between two attempts. */
#include <signal.h>

#include "base/clock.h"
#include "engine/pool/capacity.h"
#include "engine/pool/worker.h"
#include "engine/run/run_request.h"
#include "engine/run/run_verdict.h"
#include "tests/harness.h"

static const struct limits limits = {
    .cpu_ns = NS_PER_SECOND, .memory_bytes = 256 * MIB, .output_bytes = MIB, .processes = 1};

#define SLOW .cpu_ns = NS_PER_SECOND + 1
#define LARGE .memory_bytes = 256 * MIB + 1

static const struct {
    struct sandbox_usage usage;
    int64_t output_bytes;
    const char *errors;
    enum verdict verdict;
    const char *message;
} runs[] = {
    {{.cpu_ns = NS_PER_SECOND, .memory_bytes = 256 * MIB}, MIB, "", VERDICT_AC, NULL},
    {{LARGE, SLOW, .exit_code = 1}, MIB + 1, "", VERDICT_MLE, "memory limit of 256 MiB"},
    {{SLOW, .exit_code = 1}, MIB + 1, "", VERDICT_TLE, "1 s of CPU time"},
    {{.ending = ENDED_FOR_WALL, .signal = SIGKILL}, 0, "", VERDICT_TLE, "wall-clock"},
    {{.exit_code = 1}, MIB + 1, "", VERDICT_OLE, "stdout and stderr"},
    {{.written_bytes = MIB}, 1, "", VERDICT_OLE, "files too"},
    {{.exit_code = 7}, 0, "", VERDICT_RTE, "exited with code 7"},
    {{.signal = SIGFPE}, 0, "", VERDICT_RTE, "division by zero"},
    {{.signal = SIGTERM}, 0, "", VERDICT_RTE, "SIGTERM"},
    {{.signal = SIGABRT}, 0, "no memory", VERDICT_MLE, "asked for more"},
    {{0}, 0, "no memory", VERDICT_AC, NULL},
    {{.signal = SIGSEGV}, 0, "no stack", VERDICT_RTE, "the stack ran out"},
    {{LARGE, .stack_bytes = 200 * MIB}, 0, "", VERDICT_MLE, "the stack ran out"},
};

START_TEST(classifies_by_precedence)
{
    struct language language = {0};
    strlist_add(&language.out_of_memory, "no memory");
    strlist_add(&language.stack_overflow, "no stack");
    AUTO(buffer) errors = {0};
    buffer_append(&errors, "\0", 1);
    buffer_append_text(&errors, runs[_i].errors);

    AUTO(case_result) result = {0};
    const struct allowance allowance = {.limits = limits, .language = &language};
    run_verdict_classify(&result, &runs[_i].usage, runs[_i].output_bytes, &errors, &allowance);
    ck_assert_str_eq(verdict_code(result.verdict), verdict_code(runs[_i].verdict));
    if (runs[_i].message)
        harness_assert_contains(result.message, runs[_i].message);
    strlist_release(&language.out_of_memory);
    strlist_release(&language.stack_overflow);
}
END_TEST

static const struct {
    int percent;
    bool near;
} times[] = {{84, false}, {86, true}, {100, true}, {114, true}, {116, false}};

START_TEST(knows_what_is_near_the_limit)
{
    const struct allowance allowance = {.limits = limits};
    int64_t cpu_ns = limits.cpu_ns / 100 * times[_i].percent;
    ck_assert_int_eq(allowance_is_near(&allowance, cpu_ns), times[_i].near);
}
END_TEST

struct script {
    enum verdict verdicts[2];
    int attempts;
    enum verdict kept;
    bool doubtful;
    bool borderline;
    bool validator_was_short;
    enum sandbox_shortage shortages[2];
};

static const struct script scripts[] = {
    {{VERDICT_TLE, VERDICT_AC}, 1, VERDICT_TLE, false, false},
    {{VERDICT_TLE, VERDICT_AC}, 2, VERDICT_AC, true, true},
    {{VERDICT_TLE, VERDICT_WA}, 2, VERDICT_WA, true, true},
    {{VERDICT_AC, VERDICT_TLE}, 2, VERDICT_AC, true, true},
    {{VERDICT_TLE, VERDICT_TLE}, 2, VERDICT_TLE, true, false},
    {{VERDICT_AC, VERDICT_AC}, 2, VERDICT_AC, true, false},
    {{VERDICT_AC}, 1, VERDICT_AC, .shortages = {SHORTAGE_OF_DISK}},
    {{VERDICT_RTE}, 1, VERDICT_JE, .shortages = {SHORTAGE_OF_STACK}},
    {{VERDICT_WA, VERDICT_AC}, 2, VERDICT_AC, .shortages = {SHORTAGE_OF_DISK}},
    {{VERDICT_RTE, VERDICT_WA}, 2, VERDICT_WA, .shortages = {SHORTAGE_OF_TASKS}},
    {{VERDICT_TLE, VERDICT_TLE},
     2,
     VERDICT_JE,
     true,
     .shortages = {SHORTAGE_NONE, SHORTAGE_OF_CORES}},
    {{VERDICT_JE, VERDICT_AC}, 2, VERDICT_AC, .validator_was_short = true},
};

struct performance {
    struct script script;
    struct worker worker;
    struct attempts attempts;
};

static int follow_script(void *context, struct case_result *result, struct error *error)
{
    (void)error;
    struct performance *performance = context;
    struct script *script = &performance->script;
    pthread_rwlock_t *quiet = &performance->worker.shared->quiet;
    bool others_may_work = pthread_rwlock_tryrdlock(quiet) == 0;
    ck_assert_int_eq(others_may_work, script->attempts == 0);
    if (others_may_work)
        pthread_rwlock_unlock(quiet);
    performance->attempts.doubts.timing = script->doubtful;
    performance->attempts.doubts.shortage = script->shortages[script->attempts];
    performance->attempts.doubts.validator = script->validator_was_short;
    result->verdict = script->verdicts[script->attempts++];
    return 0;
}

START_TEST(tries_a_doubtful_run_again_alone)
{
    struct engine_shared shared = {.quiet = PTHREAD_RWLOCK_INITIALIZER};
    struct performance performance = {.script = scripts[_i], .worker.shared = &shared};
    performance.script.attempts = 0;
    AUTO(case_result) result = {0};
    pthread_rwlock_rdlock(&shared.quiet);
    ASSERT_OK(run_steadily(&performance.worker, &performance.attempts, follow_script, &performance,
                           &result, &error));
    ck_assert_int_eq(performance.script.attempts, scripts[_i].attempts);
    ck_assert_int_eq(result.verdict, scripts[_i].kept);
    ck_assert_int_eq(result.borderline, scripts[_i].borderline);
}
END_TEST

START_TEST(fits_the_workers_to_cores_and_memory)
{
    const struct capacity capacity = {.cores = 8, .memory_bytes = 1000 * MIB};
    ck_assert_int_eq(capacity_workers(capacity, 16 * MIB), 8);
    ck_assert_int_eq(capacity_workers(capacity, 256 * MIB), 3);
    ck_assert_int_eq(capacity_workers(capacity, 2048 * MIB), 1);
}
END_TEST

SUITE("engine/run_verdict")
{
    ADD_TABLE_TEST(classifies_by_precedence, runs);
    ADD_TABLE_TEST(knows_what_is_near_the_limit, times);
    ADD_TABLE_TEST(tries_a_doubtful_run_again_alone, scripts);
    ADD_TEST(fits_the_workers_to_cores_and_memory);
}
