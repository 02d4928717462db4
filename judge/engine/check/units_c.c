/* Unit tests in C, with Check. The teacher's main sets them up as ever, and the linker puts the
 * driver between it and the library. */
#include <string.h>

#include "base/embed.h"
#include "base/path.h"
#include "base/text.h"
#include "diagnose/user_code.h"
#include "engine/call/driver_files.h"
#include "engine/check/unit_framework.h"
#include "source/lexer.h"

#define UNDEFINED "undefined reference to `"

EMBED(check_driver, "engine/drivers/check.c.in");

struct check_attempt {
    const struct check *check;
    bool own_standard;      /* the language's, since the tests need not follow the assignment's */
    struct strlist missing; /* functions that the submission lacks */
};

static void check_attempt_release(struct check_attempt *attempt)
{
    strlist_release(&attempt->missing);
}

static bool includes(const struct recipe_file *test, const char *name)
{
    struct lexer lexer =
        lexer_start(dialect_find("c"), buffer_text(&test->contents), test->contents.length);
    for (struct lexeme token; (token = lexer_next(&lexer)).kind != LEXEME_END;) {
        AUTO_FREE char *header = token.kind == LEXEME_HEADER && token.length > 2
                                     ? xstrndup(token.text + 1, token.length - 2)
                                     : NULL;
        if (header && text_equal(path_name(header), path_name(name)))
            return true;
    }
    return false;
}

/* A test may include a source, to reach its static functions. */
static void set_mains_aside(struct recipe *recipe, const struct strlist *tests)
{
    AUTO(strlist) sources = recipe->sources;
    recipe->sources = (struct strlist){0};
    ARRAY_EACH (name, &sources) {
        bool is_included = false;
        ARRAY_EACH (test, tests)
            is_included |= includes(recipe_find_file(recipe, *test), *name);
        if (strlist_contains(tests, *name))
            continue;
        driver_surround(recipe_find_file(recipe, *name), "#define main judge_submission_main",
                        "#undef main");
        if (!is_included)
            strlist_add(&recipe->sources, *name);
    }
    strlist_add_all(&recipe->sources, tests);
    recipe->bypasses_main = false;
}

static void add_driver(struct recipe *recipe, const struct strlist *missing)
{
    AUTO(buffer) text = {0};
    buffer_append_text(&text, check_driver);
    for (size_t i = 0; i < missing->count; i++)
        buffer_printf(&text, "JUDGE_MISSING(%zu, \"%s\")\n", i, missing->items[i]);
    AUTO_FREE char *name =
        xasprintf("judge_check%s", recipe->toolchain->language->extensions.items[0]);
    driver_add_source(recipe, name, text.data);
}

static int adapt(struct recipe *recipe, const char *support, const void *context,
                 struct error *error)
{
    (void)support;
    const struct check_attempt *attempt = context;
    const struct language *language = recipe->toolchain->language;
    AUTO(strlist) tests = {0};
    if (unit_files_add(recipe, attempt->check, &tests, error) < 0)
        return -1;
    set_mains_aside(recipe, &tests);
    add_driver(recipe, &attempt->missing);
    strlist_split(&recipe->last_flags, "-w -fno-builtin -I.", " ");
    if (attempt->own_standard)
        strlist_addf(&recipe->last_flags, "-std=%s", language->standard);
    strlist_add(&recipe->link_words,
                "-Wl,--wrap=_tcase_add_test,--wrap=srunner_run_all,--wrap=srunner_run");
    strlist_add_all(&recipe->link_words, &language->unit_test_libraries);
    return 0;
}

static void list_missing(const char *log, struct strlist *names)
{
    for (const char *at = log; at && (at = strstr(at, UNDEFINED));) {
        at += strlen(UNDEFINED);
        AUTO_FREE char *name = xstrndup(at, identifier_length(at));
        if (*name && at[strlen(name)] == '\'')
            strlist_add_unique(names, name);
    }
}

static const struct build *try_build(const struct unit_request *request,
                                     const struct check_attempt *attempt, struct error *error)
{
    AUTO_FREE char *name = xasprintf("units %d %zu %s", attempt->own_standard,
                                     attempt->missing.count, request->check->name);
    const struct build_change change = {name, request->variant, true, adapt, attempt, TRACING_OFF};
    const struct build *build = build_derive(request->worker, request->build, &change, error);
    if (!build || !build->failure)
        return build;
    const char *log = build->log ? build->log : "";
    if (!strstr(log, "check.h: No such file") && !strstr(log, "'check.h' file not found") &&
        !strstr(log, "cannot find -l"))
        return build;
    error_set(error, ERROR_SYSTEM, "Check is not installed, which is in the package check: %s",
              build->failure);
    return NULL;
}

/* A function that is missing gets a stand-in, so that it fails only the tests which call it. */
static const struct build *build_tests(const struct unit_request *request, struct error *error)
{
    AUTO(check_attempt) attempt = {.check = request->check};
    const struct build *build = try_build(request, &attempt, error);
    if (build && build->failure && request->build->recipe.assignment_flags &&
        !(build->log && strstr(build->log, UNDEFINED))) {
        attempt.own_standard = true;
        build = try_build(request, &attempt, error);
    }
    if (build && build->failure)
        list_missing(build->log, &attempt.missing);
    if (!strlist_contains(&attempt.missing, "main"))
        return attempt.missing.count > 0 ? try_build(request, &attempt, error) : build;
    error_set(error, ERROR_SYSTEM, "its tests need a main that calls srunner_run_all");
    return NULL;
}

const struct unit_framework units_in_c = {.language = "c", .build = build_tests};
const struct unit_framework units_in_cpp = {.language = "cpp", .build = build_tests};
