/* Adds the file that starts a module. */
#include "engine/build/module_starter.h"

#include "base/path.h"
#include "base/text.h"

static bool is_module(const struct recipe *recipe, const struct strlist *names)
{
    ARRAY_EACH (name, names) {
        if (!recipe_find_file(recipe, *name))
            return false;
    }
    return names->count > 0 && text_equal(recipe->entry, names->items[0]);
}

void module_starter_apply(struct recipe *recipe)
{
    const struct language *language = recipe->toolchain->language;
    if (!language->module_starter || !is_module(recipe, &language->module_files))
        return;
    replace_take(&recipe->entry, xasprintf("judge_start_module%s", path_extension(recipe->entry)));
    recipe_supply(recipe, recipe->entry, language->module_starter);
}
