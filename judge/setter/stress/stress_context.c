/* Builds a package's programs side by side, and keeps them. */
#include <poll.h>
#include <sys/param.h>

#include "base/clock.h"
#include "setter/stress/stress_context_state.h"

/* A reference may be a brute force, but one that hangs should not hold a search up for long. */
#define LEAST_TOOL_NS (10 * NS_PER_SECOND)

enum {
    TOOL_TIME_FACTOR = 5
};

int stress_context_do(struct stress_context *stress_context, job_task *task, void *context,
                      struct error *error)
{
    AUTO(job) job = {.task = task, .context = context};
    return engine_run(stress_context->engine, &job, error);
}

bool stop_requested(int stop)
{
    return poll(&(struct pollfd){.fd = stop, .events = POLLIN}, 1, 0) > 0;
}

bool stress_context_is_stopped(const struct stress_context *stress_context)
{
    return stop_requested(stress_context->stop);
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
    error_set(error, stress_context_blame(entry->program), "%s does not compile: %s",
              entry->program->name, entry->entrant->build.failure);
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
    struct stress_context *stress_context = job->context;
    const struct materials *materials = &stress_context->package->materials;
    for (size_t i = 0; i < materials->input_validators.count; i++) {
        const struct program *program = &materials->input_validators.items[i].program;
        if (build_shared(worker, job->problem, program, ROLE_TOOL, error))
            ARRAY_PUSH(&stress_context->validators, i);
        else if (!error_means_skip(error))
            return -1;
        error_release(error);
    }
    return preparation_get(worker, job->problem, false, error) ? 0 : -1;
}

static int build_all(struct stress_context *stress_context, struct entry *reference,
                     struct error *error)
{
    const struct problem *problem = &stress_context->package->problem;
    const struct program *program = &stress_context->package->materials.generation.generator;
    struct entry generator = {&stress_context->generating,
                              program_present(program) ? program : NULL,
                              stress_context->tool_limits, NULL};
    AUTO(job) for_reference = {.task = enter_helper, .context = reference};
    AUTO(job) for_generator = {.problem = problem, .task = build_generator, .context = &generator};
    AUTO(job) for_validators = {
        .problem = problem, .task = build_validators, .context = stress_context};
    engine_submit(stress_context->engine, &for_reference);
    engine_submit(stress_context->engine, &for_generator);
    engine_submit(stress_context->engine, &for_validators);
    engine_finish(stress_context->engine);

    stress_context->reference = reference->entrant;
    stress_context->own_generator = generator.entrant;
    if (for_generator.error.kind != ERROR_NONE)
        error_copy(&stress_context->generator_error, &for_generator.error);
    if (for_reference.error.kind != ERROR_NONE)
        return error_copy(error, &for_reference.error);
    return for_validators.error.kind == ERROR_NONE ? 0 : error_copy(error, &for_validators.error);
}

static int set_up(struct stress_context *stress_context, struct limits limits, struct error *error)
{
    const struct problem *problem = &stress_context->package->problem;
    const struct materials *materials = &stress_context->package->materials;
    for (size_t i = 0; i < materials->checks.count; i++)
        map_put(&stress_context->checks, materials->checks.items[i].test.name, i);
    stress_context->has_answers =
        !materials->generation.empty_answers && !problem->interactive && problem->passes == 1;
    stress_context->generating = (struct problem){.path = problem->path,
                                                  .passes = 1,
                                                  .compile_limits = problem->compile_limits,
                                                  .file_writing = WRITING_UNSTATED,
                                                  .repeat.runs = 2};
    stress_context->tool_limits = (struct limits){
        .cpu_ns = MAX(TOOL_TIME_FACTOR * limits.cpu_ns, LEAST_TOOL_NS),
        .memory_bytes = MAX(limits.memory_bytes, problem->validator_limits.memory_bytes),
        .output_bytes = STRESS_CONTEXT_MOST_INPUT_BYTES,
        .processes = TOOL_PROCESSES,
    };

    /* An answer that is longer than a submission may print is none. */
    struct entry reference = {problem, find_reference(materials), stress_context->tool_limits,
                              NULL};
    reference.limits.output_bytes = limits.output_bytes;
    reference.limits.processes = limits.processes;
    if (reference.program || !stress_context->has_answers)
        return build_all(stress_context, &reference, error);
    error_set(error, ERROR_INPUT, "%s has no reference in a judge.yaml, and no accepted example",
              problem->name);
    error->code = STRESS_CONTEXT_NO_REFERENCE;
    return -1;
}

struct stress_context *stress_context_new(const struct stress_context_options *options,
                                          struct error *error)
{
    struct stress_context *stress_context = xmalloc(sizeof *stress_context);
    *stress_context = (struct stress_context){.engine = options->engine,
                                              .package = options->package,
                                              .progress = options->progress,
                                              .stop = options->stop};
    if (set_up(stress_context, options->limits, error) == 0)
        return stress_context;
    stress_context_free(stress_context);
    return NULL;
}

void stress_context_free(struct stress_context *stress_context)
{
    if (!stress_context)
        return;
    entrant_free(stress_context->reference);
    entrant_free(stress_context->own_generator);
    ARRAY_RELEASE(&stress_context->validators);
    map_release(&stress_context->checks);
    error_release(&stress_context->generator_error);
    strlist_release(&stress_context->witnesses);
    free(stress_context);
}

struct entrant *stress_context_enter(struct stress_context *stress_context,
                                     const struct program *program, struct limits limits,
                                     struct error *error)
{
    struct entry entry = {&stress_context->package->problem, program, limits, NULL};
    return stress_context_do(stress_context, enter, &entry, error) < 0 ? NULL : entry.entrant;
}
