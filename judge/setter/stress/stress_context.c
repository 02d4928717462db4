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

struct submission_request {
    const struct program *program;
    struct limits limits;
    struct built_submission *submission;
};

static int build_submission(struct job *job, struct worker *worker, struct error *error)
{
    struct submission_request *request = job->context;
    request->submission =
        built_submission_new(worker, job->problem, request->program, request->limits, error);
    return request->submission ? 0 : -1;
}

/* For a program without which nothing can be done. */
static int demand_compiled(const struct program *program, const struct build *build,
                           struct error *error)
{
    if (!build->failure)
        return 0;
    error_set(error, stress_context_blame(program), "%s does not compile: %s", program->name,
              build->failure);
    return -1;
}

static int build_reference(struct job *job, struct worker *worker, struct error *error)
{
    const struct submission_request *request = job->context;
    if (!request->program)
        return 0;
    if (build_submission(job, worker, error) < 0)
        return -1;
    return demand_compiled(request->program, request->submission->build, error);
}

/* One that a user brings is the only one. Of the package's, one that can be built is enough. */
static int build_generators(struct job *job, struct worker *worker, struct error *error)
{
    struct stress_context *stress_context = job->context;
    const struct generation *generation = &stress_context->package->materials.generation;
    struct build *own = &stress_context->own_generator;
    size_t failures = 0;
    ARRAY_EACH (generator, &generation->generators) {
        const struct program *program = &generator->program;
        if (!program->from_package)
            return build_init(own, worker, job->problem, program, ROLE_CLOCKED_TOOL,
                              VARIANT_RELEASE, error) < 0
                       ? -1
                       : demand_compiled(program, own, error);
        if (!build_shared(worker, job->problem, program, ROLE_TOOL, error) &&
            ++failures == generation->generators.count)
            return -1;
        error_release(error);
    }
    return 0;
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
    return prepared_problem_get(worker, job->problem, false, error) ? 0 : -1;
}

static int build_all(struct stress_context *stress_context, struct submission_request *reference,
                     struct error *error)
{
    const struct problem *problem = stress_context->package->problem;
    AUTO(job) for_reference = {.problem = problem, .task = build_reference, .context = reference};
    AUTO(job) for_generator = {
        .problem = problem, .task = build_generators, .context = stress_context};
    AUTO(job) for_validators = {
        .problem = problem, .task = build_validators, .context = stress_context};
    engine_submit(stress_context->engine, &for_reference);
    engine_submit(stress_context->engine, &for_generator);
    engine_submit(stress_context->engine, &for_validators);
    engine_finish(stress_context->engine);

    stress_context->reference = reference->submission;
    if (for_generator.error.kind != ERROR_NONE)
        error_copy(&stress_context->generator_error, &for_generator.error);
    if (for_reference.error.kind != ERROR_NONE)
        return error_copy(error, &for_reference.error);
    return for_validators.error.kind == ERROR_NONE ? 0 : error_copy(error, &for_validators.error);
}

static int set_up(struct stress_context *stress_context, struct limits limits, struct error *error)
{
    const struct problem *problem = stress_context->package->problem;
    const struct materials *materials = &stress_context->package->materials;
    for (size_t i = 0; i < materials->checks.count; i++)
        map_put(&stress_context->checks, materials->checks.items[i].test.name, i);
    stress_context->has_answers =
        !materials->generation.empty_answers && !problem->interactive && problem->passes == 1;
    stress_context->tool_limits = (struct limits){
        .cpu_ns = MAX(TOOL_TIME_FACTOR * limits.cpu_ns, LEAST_TOOL_NS),
        .memory_bytes = MAX(limits.memory_bytes, problem->validator_limits.memory_bytes),
        .output_bytes = STRESS_CONTEXT_MOST_INPUT_BYTES,
        .processes = TOOL_PROCESSES,
    };

    /* An answer that is longer than a submission may print is none. */
    struct submission_request reference = {materials_find_reference(materials),
                                           stress_context->tool_limits, NULL};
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
    built_submission_free(stress_context->reference);
    build_release(&stress_context->own_generator);
    ARRAY_RELEASE(&stress_context->validators);
    map_release(&stress_context->checks);
    error_release(&stress_context->generator_error);
    strlist_release(&stress_context->witnesses);
    free(stress_context);
}

struct built_submission *stress_context_build(struct stress_context *stress_context,
                                              const struct program *program, struct limits limits,
                                              struct error *error)
{
    struct submission_request request = {program, limits, NULL};
    AUTO(job) job = {
        .problem = stress_context->package->problem, .task = build_submission, .context = &request};
    return engine_run(stress_context->engine, &job, error) < 0 ? NULL : request.submission;
}
