/* Unit tests in Java, with JUnit 4 or 5, through the launcher of the JUnit Platform. */
#include "base/embed.h"
#include "base/path.h"
#include "base/text.h"
#include "engine/call/driver_files.h"
#include "engine/check/unit_framework.h"
#include "source/outline.h"

EMBED(junit_driver, "engine/drivers/Units.java.in");

/* The check's own jars come first. The first of the installed ones is the launcher. */
static int add_jars(struct recipe *recipe, const struct check *check, struct error *error)
{
    const struct strlist *installed = &recipe->toolchain->language->unit_test_libraries;
    ARRAY_EACH (file, &check->program.files) {
        if (text_ends_with(file->name, ".jar"))
            strlist_add(&recipe->class_path, file->name);
    }
    if (recipe->class_path.count == 0 &&
        (installed->count == 0 || !path_is_file(installed->items[0])))
        return error_system(error, "JUnit is not installed, which is in the package junit5");
    ARRAY_EACH (jar, installed) {
        AUTO(error) absent = {0};
        AUTO_FREE char *path = path_resolve(*jar, &absent);
        if (!path)
            continue;
        strlist_add(&recipe->class_path, path);
        strlist_add(&recipe->visible, path);
        stamps_get(&recipe->shown, path);
    }
    strlist_split(&recipe->last_flags, "-Xlint:none -cp", " ");
    strlist_add_take(&recipe->last_flags, strlist_join(&recipe->class_path, ":"));
    return 0;
}

static void list_classes(const struct recipe_file *test, struct buffer *names)
{
    AUTO(outline) outline;
    outline_init(&outline, dialect_find("java"), buffer_text(&test->contents),
                 test->contents.length);
    ARRAY_EACH (type, &outline.definitions)
        buffer_printf(names, "\"%s%s%s\", ", outline.package ? outline.package : "",
                      outline.package ? "." : "", *type);
}

static char *package_of(const struct recipe_file *file)
{
    AUTO(outline) outline;
    outline_init(&outline, dialect_find("java"), buffer_text(&file->contents),
                 file->contents.length);
    return TAKE(outline.package);
}

/* The one that all the sources are in, as an IDE may have put them; or null. */
static char *shared_package(const struct recipe *recipe)
{
    AUTO_FREE char *shared = NULL;
    ARRAY_EACH (name, &recipe->sources) {
        AUTO_FREE char *own = package_of(recipe_find_file(recipe, *name));
        if (!own || (shared && !text_equal(own, shared)))
            return NULL;
        replace_take(&shared, TAKE(own));
    }
    return TAKE(shared);
}

/* A test that names no package could not see into one. Its lines keep their numbers. */
static void join_package(struct recipe_file *test, const char *package)
{
    AUTO_FREE char *own = package_of(test);
    AUTO(buffer) text = {0};
    if (own || !package)
        return;
    buffer_printf(&text, "package %s; %s", package, buffer_text(&test->contents));
    SWAP(test->contents, text);
}

static int adapt(struct recipe *recipe, const char *support, const void *check, struct error *error)
{
    (void)support;
    AUTO(strlist) tests = {0};
    AUTO(buffer) classes = {0};
    AUTO_FREE char *package = shared_package(recipe);
    if (unit_files_add(recipe, check, &tests, error) < 0 || add_jars(recipe, check, error) < 0)
        return -1;
    ARRAY_EACH (test, &tests) {
        strlist_add_unique(&recipe->sources, *test);
        join_package(recipe_find_file(recipe, *test), package);
        list_classes(recipe_find_file(recipe, *test), &classes);
    }
    AUTO_FREE char *driver = text_replaced(junit_driver, "@CLASSES@", buffer_text(&classes));
    driver_add_source(recipe, "judge_driver/Units.java", driver);
    replace_take(&recipe->entry, xstrdup("judge_driver.Units"));
    return 0;
}

static const struct build *build_tests(const struct unit_request *request, struct error *error)
{
    AUTO_FREE char *name = xasprintf("units %s", request->check->name);
    const struct build_change change = {name,  request->variant, true,
                                        adapt, request->check,   TRACING_OFF};
    return build_derive(request->worker, request->build, &change, error);
}

const struct unit_framework units_in_java = {
    .language = "java", .start_seconds = 3, .build = build_tests};
