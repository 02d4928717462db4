/* Compiles, and after a failure makes sure that the toolchain works. */
#include "engine/build/checked_compile.h"

#include "engine/build/compile_fault.h"
#include "engine/build/precompiled.h"
#include "engine/build/static_link.h"

static int compile(struct compilation *compilation, struct worker *worker,
                   const struct recipe *recipe, struct error *error)
{
    AUTO(cached_folder) precompiled = {0};
    precompiled_find(worker->shared, recipe, &precompiled);
    struct shortcuts shortcuts = {.precompiled = precompiled.path};
    static_link_offer(worker, recipe, &shortcuts);
    return compilation_run(compilation, worker, recipe, &shortcuts, error);
}

/* A broken host, installation or flag must not pass for the submission's compile error. It may have
 * broken a moment ago, so the answer is never taken from the cache. A linker that fails lists
 * nothing, so the libraries that it reads for any program are added to READS. */
static int check_toolchain(struct worker *worker, const struct recipe *model, struct strlist *reads,
                           struct error *error)
{
    if (model->scripted || !model->toolchain->language->trivial)
        return 0;
    AUTO(recipe) recipe = {0};
    AUTO(compilation) compilation = {0};
    recipe_init_trivial(&recipe, model);
    if (compile(&compilation, worker, &recipe, error) < 0)
        return -1;
    if (compilation.failure && !compilation.passed_limit)
        return error_system(error, "the %s toolchain cannot build even an empty program: %s",
                            model->toolchain->language->title, compilation.failure);
    strlist_add_all(reads, &compilation.reads);
    return 0;
}

/* A failure that the compiler does not lay at the program's door may be a passing one. */
int checked_compile(struct compilation *compilation, struct worker *worker,
                    const struct recipe *recipe, struct error *error)
{
    if (compile(compilation, worker, recipe, error) < 0)
        return -1;
    if (!compilation->compiled && !compilation->passed_limit &&
        !compile_fault_is_in_source(&compilation->log, recipe)) {
        compilation_release(compilation);
        if (compile(compilation, worker, recipe, error) < 0)
            return -1;
    }
    if (compilation->compiled || compilation->passed_limit)
        return 0;
    return check_toolchain(worker, recipe, &compilation->reads, error);
}

bool checked_compile_is_lasting(const struct compilation *compilation, const struct recipe *recipe)
{
    return compilation->compiled ||
           (!compilation->passed_limit && !compilation->crashed && !compilation->was_short &&
            !recipe->scripted && compile_fault_is_in_source(&compilation->log, recipe) &&
            !compile_fault_is_missing_file(buffer_text(&compilation->log)));
}
