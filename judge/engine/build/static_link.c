/* Says where a static link can be had, and makes the prelinked object or finds it in the cache. */
#include "engine/build/static_link.h"

#include "base/file.h"
#include "base/tree.h"
#include "engine/build/dependencies.h"

static int store_output(int folder, void *output, struct error *error)
{
    return tree_copy(*(const int *)output, folder, error);
}

struct static_link_request {
    struct worker *worker;
    const struct toolchain *toolchain;
};

/* What a toolchain has for static links. */
struct static_support {
    bool links_statically;
    struct cached_folder prelinked;
};

static bool takes_prelinked(const struct language *language)
{
    return language->prelink.count > 0 && strlist_contains(&language->compile, "{runtime}");
}

static bool has_all_it_needs(const struct toolchain *toolchain)
{
    AUTO_FREE char *lack = toolchain_lacks_for_static(toolchain);
    return !lack;
}

/* An object in the cache shows that the toolchain has all it needs, and saves asking it. */
static int prelink(struct cached_folder *folder, const struct static_link_request *request,
                   struct error *error)
{
    struct engine_shared *shared = request->worker->shared;
    AUTO(recipe) recipe = {0};
    recipe_init_prelink(&recipe, request->toolchain);
    struct digest key = recipe_key(&recipe, shared);
    if (dependencies_find_folder(shared, &key, folder) || !has_all_it_needs(request->toolchain))
        return 0;

    AUTO_CLOSE int output = compile_shortcut(request->worker, &recipe, PRELINKED_FILE, error);
    if (output < 0)
        return -1;
    return cache_store_folder(shared->cache, &key, store_output, &output, folder, error);
}

static int make(void *thing, void *context, struct error *error)
{
    struct static_support *support = thing;
    const struct static_link_request *request = context;
    AUTO(cancel_shield) shield = worker_shield(request->worker);
    if (!takes_prelinked(request->toolchain->language)) {
        support->links_statically = has_all_it_needs(request->toolchain);
        return 0;
    }
    int status = prelink(&support->prelinked, request, error);
    support->links_statically = support->prelinked.path != NULL;
    return status;
}

static void release(void *thing)
{
    cached_folder_release(&((struct static_support *)thing)->prelinked);
}

void static_link_offer(struct worker *worker, const struct recipe *recipe,
                       struct shortcuts *shortcuts)
{
    static const struct memo_kind kind = {sizeof(struct static_support), make, release};

    /* The shifted clock is a preloaded library, which a static program would not load. An
     * assignment that says how to build gets just that. */
    if (recipe->scripted || recipe->built_by_make || recipe->assignment_flags ||
        recipe->variant == VARIANT_DEBUG || recipe->shift_clock ||
        !language_prefers_static(recipe->toolchain->language))
        return;
    AUTO(error) ignored = {0}; /* the plain build shows what is wrong with a toolchain */
    struct static_link_request request = {worker, recipe->toolchain};
    AUTO_FREE char *name =
        xasprintf("%s %s", recipe->toolchain->language->name, recipe->toolchain->identity.hex);
    const struct static_support *support =
        memos_get(&worker->shared->host_memos, &kind, name, &request, &ignored);
    shortcuts->quick_link = support && support->links_statically;
    shortcuts->prelinked = support ? support->prelinked.path : NULL;
}
