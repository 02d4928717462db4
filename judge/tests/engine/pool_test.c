/* How jobs come back from the pool, and what a cancel does at each stage of one.
 *
 * Work that is to be cancelled would otherwise outlast the tests' time limit. */
#include <poll.h>
#include <pthread.h>
#include <semaphore.h>
#include <string.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/text.h"
#include "base/tree.h"
#include "engine/build/build.h"
#include "engine/engine.h"
#include "package/package.h"
#include "package/sources.h"
#include "tests/harness.h"

#define AGES_NS (600 * NS_PER_SECOND)

enum {
    CASES = 30
};

static bool is_readable(int fd, int timeout_ms)
{
    return poll(&(struct pollfd){.fd = fd, .events = POLLIN}, 1, timeout_ms) > 0;
}

/* A task that keeps count of what happens to it. */
struct counted {
    struct job job;
    struct engine *engine;
    pthread_t owner;
    sem_t started;
    bool blocks; /* until it is cancelled */
    int repeats; /* its callback submits it again this many times */
    int runs;
    int returns;
};

static int count_run(struct job *job, struct worker *worker, struct error *error)
{
    struct counted *counted = job->context;
    counted->runs++;
    sem_post(&counted->started);
    return is_readable(worker->cancel, counted->blocks ? -1 : 0) ? error_cancelled(error) : 0;
}

static void count_return(struct job *job)
{
    struct counted *counted = job->context;
    ck_assert(pthread_equal(pthread_self(), counted->owner));
    if (counted->returns++ < counted->repeats)
        engine_submit(counted->engine, job);
}

static void submit(struct engine *engine, struct counted *counted)
{
    counted->job = (struct job){.task = count_run, .on_done = count_return, .context = counted};
    counted->engine = engine;
    counted->owner = pthread_self();
    sem_init(&counted->started, 0, 0);
    engine_submit(engine, &counted->job);
}

static void expect(struct counted *counted, int runs, int returns, bool cancelled)
{
    ck_assert_int_eq(counted->runs, runs);
    ck_assert_int_eq(counted->returns, returns);
    ck_assert_int_eq(error_is_cancel(&counted->job.error), cancelled);
    job_release(&counted->job);
}

static const int worker_counts[] = {1, 4};

START_TEST(calls_back_once_for_each_submission_on_the_owners_thread)
{
    struct engine *engine = harness_new_engine(worker_counts[_i]);
    struct counted tasks[40] = {0};
    for (size_t i = 0; i < COUNT_OF(tasks); i++) {
        tasks[i].repeats = (int)i;
        submit(engine, &tasks[i]);
    }
    engine_finish(engine);
    for (size_t i = 0; i < COUNT_OF(tasks); i++)
        expect(&tasks[i], (int)i + 1, (int)i + 1, false);
    ck_assert_uint_eq(engine_job_counts(engine).submitted, 40 * 41 / 2);
    ck_assert_uint_eq(engine_job_counts(engine).returned, 40 * 41 / 2);
    ck_assert(!engine_step(engine));
    engine_free(engine);
}
END_TEST

START_TEST(its_descriptor_is_readable_only_while_a_job_is_finished)
{
    struct engine *engine = harness_new_engine(2);
    int fd = engine_poll_fd(engine);
    struct counted blocked = {.blocks = true};
    struct counted quick = {0};
    submit(engine, &blocked);
    sem_wait(&blocked.started);
    ck_assert(!is_readable(fd, 0));

    submit(engine, &quick);
    ck_assert(is_readable(fd, -1));
    ck_assert_int_eq(quick.returns, 0);
    ck_assert(engine_step(engine));
    ck_assert(!is_readable(fd, 0));
    expect(&quick, 1, 1, false);

    engine_free(engine);
    expect(&blocked, 1, 0, true);
}
END_TEST

START_TEST(a_cancel_takes_one_job_and_leaves_the_others)
{
    struct engine *engine = harness_new_engine(1);
    struct counted finished = {0};
    struct counted running = {.blocks = true};
    struct counted waiting[3] = {0};
    submit(engine, &finished);
    submit(engine, &running);
    for (size_t i = 0; i < COUNT_OF(waiting); i++)
        submit(engine, &waiting[i]);
    sem_wait(&running.started);

    engine_cancel(engine, &finished.job);
    engine_cancel(engine, &waiting[1].job);
    engine_cancel(engine, &running.job);
    engine_cancel(engine, &running.job);
    engine_finish(engine);
    expect(&finished, 1, 1, false);
    expect(&running, 1, 1, true);
    expect(&waiting[0], 1, 1, false);
    expect(&waiting[1], 0, 1, true);
    expect(&waiting[2], 1, 1, false);
    engine_free(engine);
}
END_TEST

START_TEST(abandoning_calls_nothing_back_and_leaves_the_engine_fit_for_more)
{
    struct engine *engine = harness_new_engine(1);
    struct counted running = {.blocks = true};
    struct counted waiting = {0};
    struct counted later = {0};
    submit(engine, &running);
    submit(engine, &waiting);
    sem_wait(&running.started);
    engine_abandon(engine);
    expect(&running, 1, 0, true);
    expect(&waiting, 0, 0, true);

    submit(engine, &later);
    engine_finish(engine);
    expect(&later, 1, 1, false);
    engine_free(engine);
}
END_TEST

/* Returns the parent of the process PID, or 0, and says whether PID is called NAME. */
static long read_process(long pid, const char *name, bool *is_named)
{
    AUTO_FREE char *path = xasprintf("/proc/%ld/stat", pid);
    AUTO_FREE char *field = xasprintf(" (%s) ", name);
    AUTO(buffer) text = {0};
    AUTO(error) gone = {0};
    const char *end =
        file_read(path, MIB, &text, &gone) == 0 && text.data ? strrchr(text.data, ')') : NULL;
    *is_named = end && strstr(text.data, field) && end[2] != 'Z';
    return end ? strtol(end + strlen(") S "), NULL, 10) : 0;
}

static bool has_descendant(const char *name)
{
    AUTO(strlist) entries = {0};
    ASSERT_OK(tree_list("/proc", &entries, &error));
    ARRAY_EACH (entry, &entries) {
        bool is_named;
        bool ignored;
        long ancestor = read_process(strtol(*entry, NULL, 10), name, &is_named);
        while (is_named && ancestor > 0 && ancestor != getpid())
            ancestor = read_process(ancestor, name, &ignored);
        if (is_named && ancestor > 0)
            return true;
    }
    return false;
}

static void await_descendant(const char *name, bool present)
{
    while (has_descendant(name) != present)
        poll(NULL, 0, 5);
}

static void load_problem(struct package *package)
{
    for (int n = 1; n <= CASES; n++) {
        AUTO_FREE char *input_path = xasprintf("t/%d.in", n);
        AUTO_FREE char *answer_path = xasprintf("t/%d.ans", n);
        AUTO_FREE char *input = xasprintf("%d\n", n);
        harness_write(input_path, input);
        harness_write(answer_path, "0\n");
    }
    ASSERT_OK(package_load(package, "t", &error));
    package->problem->limits.cpu_ns = package->problem->compile_limits.cpu_ns = AGES_NS;
}

static void load_program(struct program *program, const char *name, const char *source)
{
    AUTO(strlist) paths = {0};
    strlist_add(&paths, name);
    harness_write(name, source);
    ASSERT_OK(sources_gather_submission(program, &paths, &error));
}

#define RIGHT "#include <stdio.h>\nint main(void) { puts(\"0\"); }\n"

/* It is wrong on case 20, unless it is stuck there. */
#define STUCK_ON(condition)                                                \
    "#include <stdio.h>\n#include <sys/prctl.h>\n#include <unistd.h>\n"    \
    "int main(void) { int n = 0; scanf(\"%d\", &n); if (" condition ") { " \
    "prctl(PR_SET_NAME, \"stuck\"); sleep(600); } puts(n == 20 ? \"1\" : \"0\"); }\n"

static const struct {
    const char *source;
    const char *process; /* that shows how far the job has come */
    int workers;
} stages[] = {
    {"__asm__(\".rept 99999; .rept 99999; .rept 99999; .endr; .endr; .endr\");\n" RIGHT, "as", 1},
    {STUCK_ON("n == 2"), "stuck", 1},
    {STUCK_ON("n > 0"), "stuck", 2},
};

START_TEST(a_cancel_ends_a_compiler_or_a_run_and_stores_nothing_of_it)
{
    AUTO(package) package = {0};
    AUTO(program) endless = {0};
    AUTO(program) right = {0};
    load_problem(&package);
    load_program(&endless, "endless.c", stages[_i].source);
    load_program(&right, "right.c", RIGHT);
    struct engine *engine = harness_new_engine(stages[_i].workers);
    const struct job model = {
        .problem = package.problem, .limits = package.problem->limits, .reuse_results = true};

    /* A failure that the first round had stored would keep the second from getting as far. */
    for (int round = 0; round < 2; round++) {
        AUTO(job) job = job_like(&model, &endless, NULL);
        engine_submit(engine, &job);
        await_descendant(stages[_i].process, true);
        engine_cancel(engine, &job);
        engine_finish(engine);
        ck_assert(error_is_cancel(&job.error));
        ck_assert_int_eq(job.result.verdict, VERDICT_NONE);
        ck_assert_uint_eq(job.result.cases.count, 0);
        await_descendant(stages[_i].process, false);
    }

    AUTO(job) next = job_like(&model, &right, NULL);
    ASSERT_OK(engine_run(engine, &next, &error));
    ck_assert_int_eq(next.result.verdict, VERDICT_AC);
    engine_free(engine);
}
END_TEST

START_TEST(a_failure_ends_the_runs_that_went_ahead_of_it)
{
    AUTO(package) package = {0};
    AUTO(program) program = {0};
    load_problem(&package);
    load_program(&program, "wrong.c", STUCK_ON("n > 20"));
    struct engine *engine = harness_new_engine(worker_counts[_i]);
    AUTO(job) job = {
        .problem = package.problem, .submission = &program, .limits = package.problem->limits};
    ASSERT_OK(engine_run(engine, &job, &error));
    ck_assert_int_eq(job.result.verdict, VERDICT_WA);
    ck_assert_uint_eq(job.result.cases.count, 20);
    engine_free(engine);
}
END_TEST

/* With a semaphore as its context, it first waits to be cancelled. */
static int build_for_all(struct job *job, struct worker *worker, struct error *error)
{
    if (job->context) {
        sem_post(job->context);
        is_readable(worker->cancel, -1);
    }
    return build_shared(worker, job->problem, job->submission, ROLE_TOOL, error) ? 0 : -1;
}

START_TEST(a_cancel_does_not_spoil_what_is_built_for_all_jobs)
{
    AUTO(package) package = {0};
    AUTO(program) tool = {0};
    load_problem(&package);
    load_program(&tool, "tool.c", RIGHT);
    struct engine *engine = harness_new_engine(1);
    const struct job model = {.problem = package.problem, .task = build_for_all};
    sem_t started;
    sem_init(&started, 0, 0);

    AUTO(job) first = job_like(&model, &tool, &started);
    AUTO(job) second = job_like(&model, &tool, NULL);
    engine_submit(engine, &first);
    sem_wait(&started);
    engine_cancel(engine, &first);
    ASSERT_OK(engine_run(engine, &second, &error));
    ck_assert(error_is_cancel(&first.error));
    engine_free(engine);
}
END_TEST

SUITE("engine/pool")
{
    ADD_TABLE_TEST(calls_back_once_for_each_submission_on_the_owners_thread, worker_counts);
    ADD_TEST(its_descriptor_is_readable_only_while_a_job_is_finished);
    ADD_TEST(a_cancel_takes_one_job_and_leaves_the_others);
    ADD_TEST(abandoning_calls_nothing_back_and_leaves_the_engine_fit_for_more);
    ADD_TABLE_TEST(a_cancel_ends_a_compiler_or_a_run_and_stores_nothing_of_it, stages);
    ADD_TABLE_TEST(a_failure_ends_the_runs_that_went_ahead_of_it, worker_counts);
    ADD_TEST(a_cancel_does_not_spoil_what_is_built_for_all_jobs);
}
