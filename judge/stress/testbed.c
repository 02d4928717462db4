/* Builds a package's programs side by side, and keeps them. */
#include <poll.h>
#include <sys/param.h>

#include "audit/agenda.h"
#include "base/clock.h"
#include "stress/testbed_state.h"

/* A reference may be a brute force, but one that hangs should not hold a search up for long. */
#define LEAST_TOOL_NS (10 * NS_PER_SECOND)

enum {
    TOOL_TIME_FACTOR = 5
};

int testbed_do(struct testbed *testbed, testbed_errand *errand, void *context, struct error *error)
{
    AUTO(job) job = {.errand = errand, .context = context};
    return engine_run(testbed->engine, &job, error);
}

bool stop_requested(int stop)
{
    return poll(&(struct pollfd){.fd = stop, .events = POLLIN}, 1, 0) > 0;
}

bool testbed_is_stopped(const struct testbed *testbed)
{
    return stop_requested(testbed->stop);
}

static const struct program *find_reference(const struct materials *materials)
{
    if (program_present(&materials->generation.reference))
        return &materials->generation.reference;
    ARRAY_EACH (example, &materials->examples) {
        ARRAY_EACH (rule, &example->expectations.rules) {
            if (rule->scope.count == 0 && (rule->permitted == ONLY_AC || rule->final == ONLY_AC) &&
                !rule->partial)
                return &example->program;
        }
    }
    return NULL;
}

/* An order for an entrant. */
struct entry {
    const struct problem *problem;
    const struct program *program;
    struct limits limits;
    struct entrant *entrant;
};

static int enter(struct job *job, struct worker *worker, struct error *error)
{
    struct entry *entry = job->context;
    entry->entrant = entrant_new(worker, entry->problem, entry->program, entry->limits, error);
    return entry->entrant ? 0 : -1;
}

/* The same for a program without which nothing can be done. */
static int enter_helper(struct job *job, struct worker *worker, struct error *error)
{
    const struct entry *entry = job->context;
    if (!entry->program)
        return 0;
    if (enter(job, worker, error) < 0)
        return -1;
    if (!entry->entrant->build.failure)
        return 0;
    error_set(error, testbed_blame(entry->program), "%s does not compile: %s", entry->program->name,
              entry->entrant->build.failure);
    return -1;
}

static int build_generator(struct job *job, struct worker *worker, struct error *error)
{
    const struct entry *entry = job->context;
    if (!entry->program || !entry->program->from_package)
        return enter_helper(job, worker, error);
    return build_shared(worker, job->problem, entry->program, ROLE_TOOL, error) ? 0 : -1;
}

static int build_validators(struct job *job, struct worker *worker, struct error *error)
{
    struct testbed *testbed = job->context;
    const struct materials *materials = &testbed->package->materials;
    for (size_t i = 0; i < materials->input_validators.count; i++) {
        const struct program *program = &materials->input_validators.items[i].program;
        if (build_shared(worker, job->problem, program, ROLE_TOOL, error))
            ARRAY_PUSH(&testbed->validators, i);
        else if (!error_means_skip(error))
            return -1;
        error_release(error);
    }
    return preparation_get(worker, job->problem, false, error) ? 0 : -1;
}

static int build_all(struct testbed *testbed, struct entry *reference, struct error *error)
{
    const struct problem *problem = &testbed->package->problem;
    const struct program *program = &testbed->package->materials.generation.generator;
    struct entry generator = {&testbed->generating, program_present(program) ? program : NULL,
                              testbed->tool_limits, NULL};
    AUTO(job) for_reference = {.errand = enter_helper, .context = reference};
    AUTO(job) for_generator = {
        .problem = problem, .errand = build_generator, .context = &generator};
    AUTO(job) for_validators = {.problem = problem, .errand = build_validators, .context = testbed};
    engine_submit(testbed->engine, &for_reference);
    engine_submit(testbed->engine, &for_generator);
    engine_submit(testbed->engine, &for_validators);
    while (engine_collect(testbed->engine))
        continue;

    testbed->reference = reference->entrant;
    testbed->own_generator = generator.entrant;
    if (for_generator.error.kind != ERROR_NONE)
        error_copy(&testbed->generator_error, &for_generator.error);
    if (for_reference.error.kind != ERROR_NONE)
        return error_copy(error, &for_reference.error);
    return for_validators.error.kind == ERROR_NONE ? 0 : error_copy(error, &for_validators.error);
}

static int set_up(struct testbed *testbed, struct limits limits, struct error *error)
{
    const struct problem *problem = &testbed->package->problem;
    const struct materials *materials = &testbed->package->materials;
    for (size_t i = 0; i < materials->checks.count; i++)
        map_put(&testbed->checks, materials->checks.items[i].test.name, i);
    testbed->has_answers =
        !materials->generation.empty_answers && !problem->interactive && problem->passes == 1;
    testbed->generating = (struct problem){.path = problem->path,
                                           .passes = 1,
                                           .compile_limits = problem->compile_limits,
                                           .file_writing = WRITING_UNSTATED,
                                           .repeat.runs = 2};
    testbed->tool_limits = (struct limits){
        .cpu_ns = MAX(TOOL_TIME_FACTOR * limits.cpu_ns, LEAST_TOOL_NS),
        .memory_bytes = MAX(limits.memory_bytes, problem->validator_limits.memory_bytes),
        .output_bytes = TESTBED_MOST_INPUT_BYTES,
        .processes = TOOL_PROCESSES,
    };

    /* An answer that is longer than a submission may print is none. */
    struct entry reference = {problem, find_reference(materials), testbed->tool_limits, NULL};
    reference.limits.output_bytes = limits.output_bytes;
    reference.limits.processes = limits.processes;
    if (reference.program || !testbed->has_answers)
        return build_all(testbed, &reference, error);
    error_set(error, ERROR_INPUT, "%s has no reference in a judge.yaml, and no accepted example",
              problem->name);
    error->code = TESTBED_NO_REFERENCE;
    return -1;
}

struct testbed *testbed_new(const struct testbed_options *options, struct error *error)
{
    struct testbed *testbed = xmalloc(sizeof *testbed);
    *testbed = (struct testbed){.engine = options->engine,
                                .package = options->package,
                                .progress = options->progress,
                                .stop = options->stop};
    if (set_up(testbed, options->limits, error) == 0)
        return testbed;
    testbed_free(testbed);
    return NULL;
}

void testbed_free(struct testbed *testbed)
{
    if (!testbed)
        return;
    entrant_free(testbed->reference);
    entrant_free(testbed->own_generator);
    ARRAY_RELEASE(&testbed->validators);
    map_release(&testbed->checks);
    error_release(&testbed->generator_error);
    strlist_release(&testbed->witnesses);
    free(testbed);
}

struct entrant *testbed_enter(struct testbed *testbed, const struct program *program,
                              struct limits limits, struct error *error)
{
    struct entry entry = {&testbed->package->problem, program, limits, NULL};
    return testbed_do(testbed, enter, &entry, error) < 0 ? NULL : entry.entrant;
}
