/* Renames one source of a recipe. Messages still show the name that the user gave it. */
#include "engine/build/import_name.h"

int import_name_apply(struct recipe *recipe, const struct program *program, const char *name,
                      struct error *error)
{
    if (recipe_find_file(recipe, name))
        return 0;
    char **first = NULL;
    size_t count = 0;
    ARRAY_EACH (source, &recipe->sources) {
        if (!recipe_find_file(recipe, *source)->supplied && count++ == 0)
            first = source;
    }
    if (!first || (count > 1 && !program->first_is_entry))
        return error_input(error, "%s: cannot tell which file the problem is to call; name it %s",
                           program->name, name);
    struct recipe_file *file = recipe_find_file(recipe, *first);
    if (!file->given_name)
        file->given_name = TAKE(file->name);
    replace_take(&file->name, xstrdup(name));
    replace_take(first, xstrdup(name));
    return 0;
}
