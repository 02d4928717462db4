/* Hashes programs, files and cases by their content. */
#include "engine/fingerprint.h"

#include "engine/build/build.h"

void fingerprint_limits(struct hasher *hasher, const struct limits *limits)
{
    hasher_add_integer(hasher, limits->cpu_ns);
    hasher_add_integer(hasher, limits->memory_bytes);
    hasher_add_integer(hasher, limits->output_bytes);
    hasher_add_integer(hasher, limits->processes);
}

void fingerprint_build(struct hasher *hasher, const struct build *build)
{
    hasher_add_text(hasher, build ? build->identity.hex : NULL);
    if (!build)
        return;
    const struct language *language = build->toolchain->language;
    hasher_add_text(hasher, toolchain_modules(build->toolchain).hex);
    hasher_add_text(hasher, language->counts_as);
    hasher_add_list(hasher, &language->run);
    hasher_add_list(hasher, &language->out_of_memory);
    hasher_add_list(hasher, &language->stack_overflow);
    hasher_add_list(hasher, &language->crash);
    hasher_add(hasher, &language->time_factor, sizeof language->time_factor);
    hasher_add_integer(hasher, language->memory_allowance_mib);
    hasher_add_integer(hasher, language->clock);
    hasher_add_integer(hasher, language->ask_for_traceback);
}

struct fingerprint fingerprint_begin(struct worker *worker, const struct problem *problem,
                                     const char *purpose)
{
    struct fingerprint print = {.hasher = hasher_new(), .worker = worker, .problem = problem};
    hasher_add_text(print.hasher, purpose);
    return print;
}

static bool has_failed(const struct fingerprint *print)
{
    return print->error.kind != ERROR_NONE;
}

void fingerprint_judge(struct fingerprint *print)
{
    if (has_failed(print))
        return;
    struct engine_shared *shared = print->worker->shared;
    const struct digest *judge = engine_shared_own_digest(shared, &print->error);
    hasher_add_text(print->hasher, judge ? judge->hex : NULL);
    hasher_add_integer(print->hasher, sandbox_host_tier(shared->host));
}

struct inquiry {
    const struct fingerprint *print;
    const struct program *program;
};

static int digest_solution(void *thing, void *context, struct error *error)
{
    const struct inquiry *inquiry = context;
    AUTO(build) build = {0};
    if (build_init(&build, inquiry->print->worker, inquiry->print->problem, inquiry->program,
                   ROLE_SUBMISSION, VARIANT_RELEASE, error) < 0)
        return -1;
    struct hasher *hasher = hasher_new();
    fingerprint_build(hasher, &build);
    hasher_add_text(hasher, build.failure);
    *(struct digest *)thing = hasher_finish(hasher);
    return 0;
}

/* A solution may be built again to be judged, so its files are watched as tests are. */
static void add_solution(struct fingerprint *print, const struct program *program)
{
    static const struct memo_kind kind = {sizeof(struct digest), digest_solution, NULL};
    for (size_t i = 0; print->stamps && i < program->files.count; i++)
        stamps_get(print->stamps, program->files.items[i].path);
    struct inquiry inquiry = {print, program};
    const struct digest *digest =
        engine_shared_memo(print->worker->shared, &kind, program, &inquiry, &print->error);
    hasher_add_text(print->hasher, digest ? digest->hex : NULL);
}

/* A tool is built once, so the key is that of the very build which will run. */
void fingerprint_program(struct fingerprint *print, const struct program *program, bool is_solution)
{
    if (has_failed(print) || !program_present(program))
        hasher_add_text(print->hasher, NULL);
    else if (is_solution)
        add_solution(print, program);
    else
        fingerprint_build(print->hasher, build_shared(print->worker, print->problem, program,
                                                      ROLE_TOOL, &print->error));
    if (is_solution) {
        hasher_add_text(print->hasher, print->problem->named_files.input);
        hasher_add_text(print->hasher, print->problem->named_files.output);
    }
}

void fingerprint_file(struct fingerprint *print, const char *path)
{
    struct cache *cache = print->worker->shared->cache;
    if (path && print->stamps)
        stamps_get(print->stamps, path);
    struct digest digest;
    bool known =
        path && !has_failed(print) && cache_digest_file(cache, path, &digest, &print->error) == 0;
    hasher_add_text(print->hasher, known ? digest.hex : NULL);
}

void fingerprint_files(struct fingerprint *print, const struct program *files)
{
    hasher_add_integer(print->hasher, (int64_t)files->files.count);
    ARRAY_EACH (file, &files->files) {
        hasher_add_text(print->hasher, file->name);
        fingerprint_file(print, file->path);
    }
}

void fingerprint_case(struct fingerprint *print, const struct test_case *test)
{
    fingerprint_file(print, test->input_path);
    fingerprint_file(print, test->answer_path);
    fingerprint_files(print, &test->files);
    hasher_add_list(print->hasher, &test->args);
    hasher_add_list(print->hasher, &test->validator_args);
    hasher_add_integer(print->hasher, test->is_static);
    hasher_add_integer(print->hasher, test->repeated);
    hasher_add_integer(print->hasher, test->loose_text);
    hasher_add_integer(print->hasher, test->add_last_newline);
}

void fingerprint_checking(struct fingerprint *print)
{
    const struct problem *problem = print->problem;
    fingerprint_program(print, &problem->output_validator, false);
    fingerprint_program(print, &problem->interactor, false);
    fingerprint_limits(print->hasher, &problem->validator_limits);
    hasher_add_integer(print->hasher, problem->format);
    hasher_add_integer(print->hasher, problem->protocol);
    hasher_add_integer(print->hasher, problem->scoring);
    hasher_add_integer(print->hasher, problem->interactive);
    hasher_add_integer(print->hasher, problem->passes);
}

int fingerprint_finish(struct fingerprint *print, struct digest *key, struct error *error)
{
    *key = hasher_finish(TAKE(print->hasher));
    int status = has_failed(print) ? error_copy(error, &print->error) : 0;
    error_release(&print->error);
    return status;
}
