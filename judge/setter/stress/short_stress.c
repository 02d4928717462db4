/* Has the reference searched against itself, and keeps the inputs that it passes. */
#include "setter/stress/short_stress.h"

#include "setter/stress/search.h"
#include "setter/stress/stress_context_state.h"

enum {
    INPUT_COUNT = 100,
    SEED = 1,
};

static const struct test_case *find_twin(const struct problem *problem,
                                         const struct test_case *model)
{
    const struct test_case *twin = problem_find_case(problem, model->name);
    return twin ? twin : generator_calls_usual_model(problem);
}

static int draw(struct stress_context *context, const struct problem *problem,
                struct generated_cases *cases, struct error *error)
{
    AUTO(input_store) store = {0};
    AUTO(counterexample) found = {0};
    AUTO(search_report) report = {0};
    const struct search search = {
        SEED, {.count = INPUT_COUNT}, .store = &store, .validates_all = true};
    if (!context->reference)
        return 0;
    if (search_run(context, context->reference, &search, &found, &report, error) < 0)
        return -1;
    ARRAY_EACH (item, &store.items) {
        const struct test_case *model = item->present ? find_twin(problem, item->model) : NULL;
        if (!model || model->repeated)
            continue;
        ARRAY_PUSH(&cases->all, {model, item->input, item->answer});
        item->input = item->answer = (struct buffer){0};
    }
    return 0;
}

int short_stress_generate(struct engine *engine, const struct problem *problem,
                          struct limits limits, struct generated_cases *cases, struct error *error)
{
    AUTO(package) full = {0};
    if (!package_is_package(problem->path))
        return 0;
    if (package_load_for(&full, problem->path, PURPOSE_FULL, error) < 0)
        return -1;
    if (full.materials.generation.generators.count == 0)
        return 0;
    const struct stress_context_options options = {engine, &full, limits, .stop = -1};
    struct stress_context *context = stress_context_new(&options, error);
    if (!context && error->code == STRESS_CONTEXT_NO_REFERENCE)
        error_release(error);
    int status = context ? draw(context, problem, cases, error) : -(error->kind != ERROR_NONE);
    stress_context_free(context);
    return status;
}
