/* The check that the compiler has nothing to say about the user's own files. */
#include "base/text.h"
#include "codec/compiler_log.h"
#include "engine/check/check_run.h"
#include "engine/run/run_verdict.h"

static bool asks_for_warnings(const struct strlist *flags)
{
    ARRAY_EACH (flag, flags) {
        if (text_starts_with(*flag, "-W") && !text_equal(*flag, "-Werror") &&
            !text_starts_with(*flag, "-Wl,") && !text_starts_with(*flag, "-Wno-"))
            return true;
    }
    return false;
}

static int ask_for_warnings(struct recipe *recipe, const char *support, const void *context,
                            struct error *error)
{
    (void)support;
    (void)context;
    (void)error;
    if (!recipe->assignment_flags || !asks_for_warnings(recipe->assignment_flags))
        strlist_add(&recipe->last_flags, "-Wall");
    strlist_add(&recipe->last_flags, "-Wno-error");
    return 0;
}

/* A C compiler that is not asked for warnings says next to nothing, and a Makefile may ask for
 * more or for less than the assignment does. */
static const struct build *build_to_read(struct check_run *run, struct error *error)
{
    static const struct build_change asking = {.name = "warnings", .adapt = ask_for_warnings};
    const struct build *build = run->submission->build;
    const struct recipe *recipe = &build->recipe;
    if (!language_is_c_like(build->toolchain->language) ||
        (!recipe->built_by_make && asks_for_warnings(recipe_flags(recipe))))
        return build;
    return build_derive(run->worker, build, &asking, error);
}

static bool is_about_supplied(const char *warning, const struct recipe *recipe)
{
    ARRAY_EACH (file, &recipe->files) {
        AUTO_FREE char *place = xasprintf("%s:", file->name);
        if (file->supplied && text_starts_with(warning, place))
            return true;
    }
    return text_starts_with(warning, "<driver>:");
}

int check_warnings(struct check_run *run, struct error *error)
{
    const struct build *build = build_to_read(run, error);
    if (!build)
        return -1;
    if (build->failure)
        return error_system(error, "it does not compile with -Wall: %s", build->failure);
    AUTO(strlist) all = {0};
    AUTO(strlist) own = {0};
    compiler_log_list_warnings(build->log, &all);
    ARRAY_EACH (warning, &all) {
        if (!is_about_supplied(*warning, &build->recipe))
            strlist_add_unique(&own, *warning);
    }
    char *message = own.count > 0 ? message_first_line(own.items[0]) : NULL;
    if (own.count > 1)
        replace_take(&message, xasprintf("%s (and %zu more)", message, own.count - 1));
    check_run_conclude_take(run, own.count == 0, message);
    return 0;
}
