/* Builds a package's programs side by side, and keeps them. */
#include <poll.h>
#include <sys/param.h>

#include "audit/agenda.h"
#include "audit/arena_state.h"
#include "base/clock.h"

/* A reference may be a brute force, but one that hangs should not hold a search up for long. */
#define LEAST_TOOL_NS (10 * NS_PER_SECOND)

enum {
    TOOL_TIME_FACTOR = 5
};

int arena_do(struct arena *arena, arena_errand *errand, void *context, struct error *error)
{
    AUTO(job) job = {.errand = errand, .context = context};
    engine_submit(arena->engine, &job);
    engine_collect(arena->engine);
    return job.error.kind == ERROR_NONE ? 0 : error_copy(error, &job.error);
}

bool arena_is_stopped(const struct arena *arena)
{
    struct pollfd stop = {.fd = arena->stop, .events = POLLIN};
    return arena->stop >= 0 && poll(&stop, 1, 0) > 0;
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
    error_set(error, arena_blame(entry->program), "%s does not compile: %s", entry->program->name,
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
    struct arena *arena = job->context;
    const struct materials *materials = &arena->package->materials;
    for (size_t i = 0; i < materials->input_validators.count; i++) {
        const struct program *program = &materials->input_validators.items[i].program;
        if (build_shared(worker, job->problem, program, ROLE_TOOL, error))
            ARRAY_PUSH(&arena->validators, i);
        else if (!error_means_skip(error))
            return -1;
        error_release(error);
    }
    return preparation_get(worker, job->problem, false, error) ? 0 : -1;
}

static int build_all(struct arena *arena, struct entry *reference, struct error *error)
{
    const struct problem *problem = &arena->package->problem;
    const struct program *program = &arena->package->materials.generation.generator;
    struct entry generator = {&arena->generating, program_present(program) ? program : NULL,
                              arena->tool_limits, NULL};
    AUTO(job) for_reference = {.errand = enter_helper, .context = reference};
    AUTO(job) for_generator = {
        .problem = problem, .errand = build_generator, .context = &generator};
    AUTO(job) for_validators = {.problem = problem, .errand = build_validators, .context = arena};
    engine_submit(arena->engine, &for_reference);
    engine_submit(arena->engine, &for_generator);
    engine_submit(arena->engine, &for_validators);
    while (engine_collect(arena->engine))
        continue;

    arena->reference = reference->entrant;
    arena->own_generator = generator.entrant;
    if (for_generator.error.kind != ERROR_NONE)
        error_copy(&arena->generator_error, &for_generator.error);
    if (for_reference.error.kind != ERROR_NONE)
        return error_copy(error, &for_reference.error);
    return for_validators.error.kind == ERROR_NONE ? 0 : error_copy(error, &for_validators.error);
}

static int set_up(struct arena *arena, struct limits limits, struct error *error)
{
    const struct problem *problem = &arena->package->problem;
    const struct materials *materials = &arena->package->materials;
    for (size_t i = 0; i < materials->checks.count; i++)
        map_put(&arena->checks, materials->checks.items[i].test.name, i);
    arena->has_answers =
        !materials->generation.empty_answers && !problem->interactive && problem->passes == 1;
    arena->generating = (struct problem){.path = problem->path,
                                         .passes = 1,
                                         .compile_limits = problem->compile_limits,
                                         .file_writing = WRITING_UNSTATED,
                                         .repeat.runs = 2};
    arena->tool_limits = (struct limits){
        .cpu_ns = MAX(TOOL_TIME_FACTOR * limits.cpu_ns, LEAST_TOOL_NS),
        .memory_bytes = MAX(limits.memory_bytes, problem->validator_limits.memory_bytes),
        .output_bytes = ARENA_MOST_INPUT_BYTES,
        .processes = TOOL_PROCESSES,
    };

    /* An answer that is longer than a submission may print is none. */
    struct entry reference = {problem, find_reference(materials), arena->tool_limits, NULL};
    reference.limits.output_bytes = limits.output_bytes;
    reference.limits.processes = limits.processes;
    if (reference.program || !arena->has_answers)
        return build_all(arena, &reference, error);
    error_set(error, ERROR_INPUT, "%s has no reference in a judge.yaml, and no accepted example",
              problem->name);
    error->code = ARENA_NO_REFERENCE;
    return -1;
}

struct arena *arena_new(const struct arena_options *options, struct error *error)
{
    struct arena *arena = xmalloc(sizeof *arena);
    *arena = (struct arena){.engine = options->engine,
                            .package = options->package,
                            .progress = options->progress,
                            .stop = options->stop ? *options->stop : -1};
    if (set_up(arena, options->limits, error) == 0)
        return arena;
    arena_free(arena);
    return NULL;
}

void arena_free(struct arena *arena)
{
    if (!arena)
        return;
    entrant_free(arena->reference);
    entrant_free(arena->own_generator);
    ARRAY_RELEASE(&arena->validators);
    map_release(&arena->checks);
    error_release(&arena->generator_error);
    stock_release(&arena->stock);
    strlist_release(&arena->witnesses);
    free(arena);
}

struct entrant *arena_enter(struct arena *arena, const struct program *program,
                            struct limits limits, struct error *error)
{
    struct entry entry = {&arena->package->problem, program, limits, NULL};
    return arena_do(arena, enter, &entry, error) < 0 ? NULL : entry.entrant;
}
