/* Chooses among the compiled classes that have a main method. */
#include "engine/build/entry_class.h"

#include <string.h>

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "base/tree.h"
#include "codec/escape.h"
#include "language/classfile.h"

static const char *last_part(const char *class)
{
    const char *dot = strrchr(class, '.');
    return dot ? dot + 1 : class;
}

/* The class of the usual name, else one that a source file is named after, else null. */
static const char *choose_by_name(const struct strlist *classes, const struct recipe *recipe)
{
    AUTO(strlist) wanted = {0};
    if (recipe->entry)
        strlist_add(&wanted, recipe->entry);
    else
        strlist_add_all(&wanted, &recipe->toolchain->language->entry_points);
    for (size_t i = 0; i < recipe->sources.count && !recipe->entry; i++)
        strlist_add_take(&wanted, path_stem(recipe->sources.items[i]));

    ARRAY_EACH (name, &wanted) {
        ARRAY_EACH (class, classes) {
            if (text_equal(*class, *name) || text_equal(last_part(*class), *name))
                return *class;
        }
    }
    return NULL;
}

/* A class that the user did not name may have a main method of its own. */
static bool was_found_beside(const char *class, const struct recipe *recipe)
{
    ARRAY_EACH (file, &recipe->files) {
        AUTO_FREE char *stem = path_stem(file->name);
        if (file->found && text_equal(stem, last_part(class)))
            return true;
    }
    return false;
}

/* Lists the CLASSES that may start the program, and those of them whose main is of the best
 * kind. */
static void list_candidates(const struct main_classes *mains, const struct recipe *recipe,
                            struct strlist *classes, struct strlist *likeliest)
{
    enum main_kind best = MAIN_NONE;
    ARRAY_EACH (class, &mains->all) {
        if (was_found_beside(class->name, recipe))
            continue;
        strlist_add(classes, class->name);
        if (class->kind > best) {
            best = class->kind;
            strlist_release(likeliest);
        }
        if (class->kind == best)
            strlist_add(likeliest, class->name);
    }
}

static char *explain_failure(const struct recipe *recipe, const struct strlist *likeliest)
{
    if (recipe->entry)
        return xasprintf("there is no class %s with a main method", recipe->entry);
    bool is_kotlin = text_equal(recipe->toolchain->language->counts_as, "kotlin");
    if (likeliest->count == 0)
        return xstrdup(is_kotlin
                           ? "there is no `fun main()` at the top level, nor one with "
                             "@JvmStatic in an object"
                           : "no class has a method `public static void main(String[] args)`");
    AUTO_FREE char *list = strlist_join(likeliest, ", ");
    return xasprintf("several classes have a main method (%s); name one %s", list,
                     is_kotlin ? "file Main.kt" : "Main");
}

int entry_class_find(struct compilation *compilation, const struct recipe *recipe,
                     struct error *error)
{
    AUTO_CLOSE int output = tree_open_at(compilation->scratch, OUTPUT_FOLDER, error);
    AUTO(main_classes) mains = {0};
    if (output < 0 || classfile_find_mains(output, &mains, error) < 0)
        return -1;
    AUTO(strlist) classes = {0};
    AUTO(strlist) likeliest = {0};
    list_candidates(&mains, recipe, &classes, &likeliest);

    compilation->entry = xstrdup(choose_by_name(&classes, recipe));
    if (!compilation->entry && !recipe->entry && likeliest.count == 1)
        compilation->entry = xstrdup(likeliest.items[0]);
    if (!compilation->entry && !recipe->entry && classes.count == 0 && recipe->may_lack_main)
        compilation->entry = path_stem(recipe->sources.items[0]); /* Java will say what it lacks */
    if (compilation->entry)
        return 0;
    AUTO_FREE char *message = explain_failure(recipe, &likeliest);
    compilation->failure = escaped_line(message);
    return 0;
}
