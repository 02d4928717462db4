/* Finds, orders and makes precompiled parts. */
#include "engine/build/precompiled.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/tree.h"
#include "engine/build/compile.h"
#include "engine/build/dependencies.h"

enum {
    AMPLE_SECONDS = 30,
    AMPLE_MIB = 1024,
};

/* A build for the debugger is rare, and must describe the headers as they are. */
static bool is_offered(const struct toolchain *toolchain, enum variant variant)
{
    const struct language *language = toolchain->language;
    if (language->prepare.count == 0 || toolchain->is_look_alike ||
        !strlist_contains(&language->compile, "{prepared}"))
        return false;
    return variant == VARIANT_RELEASE ||
           (variant == VARIANT_SANITIZED && language->sanitize_flags.count > 0);
}

/* Under tighter limits, the work that it saves could decide whether a program compiles. */
static bool has_ample_limits(const struct recipe *recipe)
{
    return recipe->limits.cpu_ns >= AMPLE_SECONDS * NS_PER_SECOND &&
           recipe->limits.memory_bytes >= AMPLE_MIB * MIB;
}

static bool would_serve(const struct recipe *recipe)
{
    if (recipe->scripted || recipe->built_by_make || recipe->standard ||
        !has_ample_limits(recipe) || !is_offered(recipe->toolchain, recipe->variant))
        return false;
    const char *sign = recipe->toolchain->language->prepare_when;
    ARRAY_EACH (file, &recipe->files) {
        if (!sign || strstr(buffer_text(&file->contents), sign))
            return true;
    }
    return false;
}

void precompiled_find(struct engine_shared *shared, const struct recipe *recipe,
                      struct cached_folder *found)
{
    if (!would_serve(recipe))
        return;
    AUTO(recipe) precompiled = {0};
    recipe_init_precompiled(&precompiled, recipe->toolchain, recipe->variant);
    struct digest key = recipe_key(&precompiled, shared);
    if (!dependencies_find_folder(shared, &key, found) && shared->order_precompiled &&
        cache_volunteer(shared->cache, &key))
        shared->order_precompiled(recipe->toolchain->language->name,
                                  sandbox_host_tier(shared->host));
}

struct precompiled_output {
    int folder;
    const char *file;
};

/* The file is flushed, since after a power cut it could have its size and not its contents. */
static int store_output(int folder, void *context, struct error *error)
{
    const struct precompiled_output *output = context;
    if (tree_copy(output->folder, folder, error) < 0)
        return -1;
    AUTO_CLOSE int file = file_open_at(folder, output->file, 0, error);
    if (file < 0)
        return -1;
    return fsync(file) < 0 ? error_errno(error, "cannot store %s", output->file) : 0;
}

static int make(struct worker *worker, const struct recipe *recipe, const struct digest *key,
                int claim, struct error *error)
{
    const char *file = recipe->toolchain->language->prepared_file;
    AUTO_CLOSE int folder = compile_shortcut(worker, recipe, file, error);
    if (folder < 0)
        return -1;
    struct precompiled_output output = {folder, file};
    return cache_store_claimed(worker->shared->cache, claim, key, store_output, &output, error);
}

static int lay(struct worker *worker, const struct toolchain *toolchain, enum variant variant,
               struct error *error)
{
    struct cache *cache = worker->shared->cache;
    AUTO(recipe) recipe = {0};
    recipe_init_precompiled(&recipe, toolchain, variant);
    struct digest key = recipe_key(&recipe, worker->shared);
    AUTO(cached_folder) found = {0};
    dependencies_find_folder(worker->shared, &key, &found);
    AUTO_CLOSE int claim = cache_claim(cache, &key, error);
    if (claim < 0)
        return -1;

    /* Whoever had the claim may have made it. */
    if (!found.path && !cache_find_folder(cache, &key, &found) &&
        make(worker, &recipe, &key, claim, error) < 0)
        return -1;
    cache_settle_claim(cache, &key);
    return 0;
}

struct precompiled_request {
    const struct language *language;
    bool any;
};

static int lay_all(struct job *job, struct worker *worker, struct error *error)
{
    static const enum variant variants[] = {VARIANT_RELEASE, VARIANT_SANITIZED};
    struct precompiled_request *order = job->context;
    const struct toolchain *toolchain =
        engine_shared_toolchain(worker->shared, order->language, error);
    if (!toolchain)
        return -1;
    for (size_t i = 0; i < COUNT_OF(variants); i++) {
        if (!is_offered(toolchain, variants[i]))
            continue;
        if (lay(worker, toolchain, variants[i], error) < 0)
            return -1;
        order->any = true;
    }
    return 0;
}

int precompiled_lay(struct engine *engine, const struct language *language, bool *any,
                    struct error *error)
{
    struct precompiled_request order = {.language = language};
    AUTO(job) job = {.task = lay_all, .context = &order};
    int status = engine_run(engine, &job, error);
    *any = order.any;
    return status;
}
