/* Chooses the calls that share a build, and where in the submission they go.
 *
 * One build serves all the open tests and another all the hidden ones, so a program that prints its
 * own code gives nothing away. If such a build fails, each of its calls is built alone, and a
 * missing function costs only its own tests. */
#include "engine/call/call_build.h"

#include <string.h>

#include "base/text.h"
#include "engine/call/call_code.h"
#include "source/token_list.h"

enum {
    MOST_HOSTS = 4
};

const struct call_language *call_language_of(const struct language *language)
{
    static const struct call_language *const all[] = {&calls_in_c, &calls_in_cpp, &calls_in_java,
                                                      &calls_in_python};
    for (size_t i = 0; i < COUNT_OF(all); i++) {
        if (text_equal(all[i]->language, language->counts_as))
            return all[i];
    }
    return NULL;
}

size_t calls_score_code(const struct calls *calls, const char *code, size_t length)
{
    AUTO_FREE char *text = xstrndup(code, length);
    const struct source source = {.text = text, .length = strlen(text)};
    AUTO(token_list) tokens;
    token_list_init(&tokens, calls->dialect, &source, &(struct strlist){0});
    AUTO(strlist) named = {0};
    AUTO(strlist) defined = {0};
    ARRAY_EACH (token, &tokens.all) {
        const char *name = token_among(token, &calls->names);
        if (!name)
            continue;
        strlist_add_unique(&named, name);
        if (lexeme_is(token + 1, "(") && !strlist_contains(&defined, name) &&
            lexeme_among(token_step(token + 1, NULL), " { const throws "))
            strlist_add(&defined, name);
    }
    return named.count + defined.count * (calls->names.count + 1);
}

static void calls_release(struct calls *calls)
{
    ARRAY_RELEASE(&calls->tests);
    strlist_release(&calls->names);
}

static void calls_add(struct calls *calls, const struct test_case *test)
{
    ARRAY_PUSH(&calls->tests, test);
    call_code_list_names(calls->dialect, test->call, &calls->names);
}

static void call_hosts_release(struct call_hosts *hosts)
{
    ARRAY_EACH (host, &hosts->all)
        free(host->class);
    ARRAY_RELEASE(&hosts->all);
}

static int by_score(const void *a, const void *b)
{
    const struct call_host *first = a;
    const struct call_host *second = b;
    if (first->score != second->score)
        return first->score > second->score ? -1 : 1;
    if (first->file != second->file)
        return first->file < second->file ? -1 : 1;
    return (first->end > second->end) - (first->end < second->end);
}

static int add_driver(struct recipe *recipe, const char *support, const void *calls,
                      struct error *error)
{
    (void)error;
    call_language_of(recipe->toolchain->language)->add_driver(recipe, support, calls);
    return 0;
}

/* The driver's headers are safer from the submission's macros if they come first. But they may
 * declare a name, such as std::size, that the submission has for something of its own. */
static const struct build *build_in_host(struct worker *worker, const struct build *build,
                                         struct calls *calls, const char *name, struct error *error)
{
    AUTO_FREE char *whole_name = xasprintf("%s %d", name, calls->headers_last);
    struct build_change change = {whole_name, VARIANT_RELEASE, true,
                                  add_driver, calls,           TRACING_OFF};
    const struct build *tried = build_derive(worker, build, &change, error);
    change.variant = build->recipe.variant;
    change.tracing = build->tracing;
    if (!tried || !tried->failure)
        return tried ? build_derive(worker, build, &change, error) : NULL;
    if (calls->headers_last || !calls->dialect->templates || !strstr(tried->failure, "ambiguous"))
        return tried;
    struct calls reordered = *calls;
    reordered.headers_last = true;
    return build_in_host(worker, build, &reordered, name, error);
}

/* The compiler says which host will do. If none does, the failure is that in the likeliest. */
static const struct build *build_in_some_host(struct worker *worker, const struct build *build,
                                              struct calls *calls, const char *name,
                                              struct error *error)
{
    const struct recipe *recipe = &build_original(build)->recipe;
    const struct call_language *language = call_language_of(recipe->toolchain->language);
    AUTO(call_hosts) hosts = {0};
    if (language->list_hosts)
        language->list_hosts(recipe, calls, &hosts);
    if (hosts.all.count == 0)
        ARRAY_PUSH(&hosts.all, {0});
    ARRAY_SORT(&hosts.all, by_score);

    const struct build *first = NULL;
    for (size_t i = 0; i < hosts.all.count && i < MOST_HOSTS; i++) {
        AUTO_FREE char *whole_name = xasprintf("%s in %zu", name, i);
        calls->host = &hosts.all.items[i];
        const struct build *tried = build_in_host(worker, build, calls, whole_name, error);
        if (!tried || !tried->failure)
            return tried;
        first = first ? first : tried;
    }
    return first;
}

const struct build *call_build(struct worker *worker, const struct built_submission *submission,
                               const struct test_case *test, struct error *error)
{
    const struct problem *problem = submission->problem;
    const struct build *build = submission->build;
    const struct dialect *dialect = dialect_find(build->toolchain->language->counts_as);
    AUTO(calls) together = {.problem = problem, .dialect = dialect};
    ARRAY_EACH (other, &problem->cases) {
        if (other->call && other->full_feedback == test->full_feedback)
            calls_add(&together, other);
    }
    const struct build *shared = build_in_some_host(
        worker, build, &together, test->full_feedback ? "open calls" : "hidden calls", error);
    if (!shared || !shared->failure || together.tests.count == 1)
        return shared;
    AUTO(calls) alone = {.problem = problem, .dialect = dialect};
    calls_add(&alone, test);
    AUTO_FREE char *name = xasprintf("call %zu", call_number(problem, test));
    return build_in_some_host(worker, build, &alone, name, error);
}
