/* Runs the Check suites. Start it in the repository's root; CK_RUN_SUITE chooses one suite. */
#include "tests/harness.h"

#include <ctype.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/array.h"
#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "base/workspace.h"
#include "engine/engine.h"

enum {
    TIMEOUT_SECONDS = 120
};

static ARRAY(struct registration {
    const char *name;
    void (*add_tests)(TCase * tests);
}) registrations;
static char *repository;
static struct workspace workspace;

void harness_register(const char *name, void (*add_tests)(TCase *tests))
{
    ARRAY_PUSH(&registrations, {name, add_tests});
}

void harness_assert_contains(const char *text, const char *part)
{
    ck_assert_msg(text && strstr(text, part), "expected \"%s\" in \"%.2000s\"", part,
                  text ? text : "(null)");
}

void harness_write(const char *path, const char *contents)
{
    ASSERT_OK(file_write_at(AT_FDCWD, path, contents, strlen(contents), 0644, &error));
}

char *harness_pumped(const char *text, size_t count)
{
    struct buffer pumped = {0};
    for (const char *open; (open = strstr(text, "«"));) {
        const char *piece = open + strlen("«");
        const char *close = strstr(piece, "»");
        buffer_append(&pumped, text, (size_t)(open - text));
        for (size_t i = 0; i < count; i++)
            buffer_append(&pumped, piece, (size_t)(close - piece));
        text = close + strlen("»");
    }
    buffer_append_text(&pumped, text);
    return buffer_take(&pumped);
}

char *harness_repository_path(const char *path)
{
    return path_join(repository, path);
}

/* A field is the last word before each semicolon that stands directly in the definition. */
void harness_list_fields(const char *type, struct strlist *names)
{
    static const char *const files[] = {"problem.h", "check.h", "limits.h", "materials.h"};
    AUTO(buffer) headers = {0};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        AUTO_FREE char *name = path_join("judge/model", files[i]);
        AUTO_FREE char *path = harness_repository_path(name);
        ASSERT_OK(file_read(path, MIB, &headers, &error));
    }
    AUTO_FREE char *opening = xasprintf("struct %s {", type);
    const char *at = strstr(headers.data, opening);
    ck_assert_msg(at, "no header defines struct %s", type);
    const char *word = at;
    size_t length = 0;
    at += strlen(opening);
    for (int depth = 1; depth > 0; at++) {
        if (text_starts_with(at, "/*")) {
            at = strstr(at, "*/") + 1;
        } else if (isalpha((unsigned char)*at)) {
            word = at;
            length = strspn(at, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_");
            at += length - 1;
        } else if (*at == ';' && depth == 1) {
            strlist_add_take(names, xstrndup(word, length));
        }
        depth += (*at == '{') - (*at == '}');
    }
}

struct engine *harness_new_engine(int workers)
{
    const struct engine_options options = {.workers = workers, .worst_tier = TIER_LIMITS};
    struct engine *engine;
    ASSERT_OK((engine = engine_new(&options, &error)) ? 0 : -1);
    return engine;
}

static void enter_empty_folder(void)
{
    AUTO_FREE char *folder = path_join(workspace.path, "test-XXXXXX");
    ck_assert(mkdtemp(folder) && chdir(folder) == 0);
}

int main(int count, char **arguments)
{
    if (count == 2 && strcmp(arguments[1], "--list") == 0) {
        ARRAY_EACH (registration, &registrations)
            puts(registration->name);
        return EXIT_SUCCESS;
    }
    AUTO(error) error = {0};
    repository = path_resolve(".", &error);
    if (!repository || workspace_init(&workspace, NULL, &error) < 0) {
        fprintf(stderr, "%s\n", error.message);
        return EXIT_FAILURE;
    }
    signal(SIGPIPE, SIG_IGN);

    SRunner *runner = srunner_create(NULL);
    ARRAY_EACH (registration, &registrations) {
        TCase *tests = tcase_create("all");
        tcase_set_timeout(tests, TIMEOUT_SECONDS);
        tcase_add_checked_fixture(tests, enter_empty_folder, NULL);
        registration->add_tests(tests);
        Suite *suite = suite_create(registration->name);
        suite_add_tcase(suite, tests);
        srunner_add_suite(runner, suite);
    }
    srunner_run_all(runner, CK_ENV);
    bool passed = srunner_ntests_run(runner) > 0 && srunner_ntests_failed(runner) == 0;
    srunner_free(runner);
    workspace_release(&workspace);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
