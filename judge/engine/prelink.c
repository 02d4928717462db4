/* Makes the prelinked object, or finds it in the cache. */
#include "engine/prelink.h"

#include "base/file.h"
#include "base/tree.h"
#include "engine/compile.h"

/* The user's settings may have made the build dynamic, or the command one of their own. */
static bool takes_one(const struct recipe *recipe)
{
    const struct language *language = recipe->toolchain->language;
    return language->prelink.count > 0 && !recipe->scripted && recipe->variant == VARIANT_RELEASE &&
           strlist_contains(&language->release_flags, "-static") &&
           strlist_contains(&language->compile, "{flags}") &&
           strlist_contains(&language->compile, "{runtime}");
}

static int store_output(int folder, void *output, struct error *error)
{
    return tree_copy(*(const int *)output, folder, error);
}

struct order {
    struct worker *worker;
    const struct toolchain *toolchain;
};

static int make(void *folder, void *context, struct error *error)
{
    const struct order *order = context;
    struct facilities *facilities = order->worker->facilities;
    AUTO(recipe) recipe = {0};
    recipe_init_prelink(&recipe, order->toolchain);
    const struct digest key = recipe_key(&recipe, facilities);
    if (cache_find_folder(facilities->cache, &key, folder))
        return 0;

    AUTO_CLOSE int output = compile_shortcut(order->worker, &recipe, PRELINKED_FILE, error);
    if (output < 0)
        return -1;
    return cache_store_folder(facilities->cache, &key, store_output, &output, folder, error);
}

static void release(void *folder)
{
    cached_folder_release(folder);
}

const char *prelink_folder(struct worker *worker, const struct recipe *recipe)
{
    static const struct memo_kind kind = {sizeof(struct cached_folder), make, release};
    if (!takes_one(recipe))
        return NULL;
    AUTO(error) ignored = {0}; /* the build itself shows what is wrong with a toolchain */
    struct order order = {worker, recipe->toolchain};
    const struct cached_folder *folder =
        facilities_memo(worker->facilities, &kind, recipe->toolchain, &order, &ignored);
    return folder ? folder->path : NULL;
}
