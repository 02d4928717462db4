/* Calls in Java. Each becomes a method of one of the submission's classes, and so needs no class
 * name before a static method, even a private one. All that is added stays on the lines that were
 * there, so an exception still names the right one. */
#include <string.h>

#include "base/embed.h"
#include "base/text.h"
#include "engine/call/call_code.h"
#include "engine/call/call_language.h"
#include "engine/call/driver_files.h"
#include "source/lexer.h"
#include "source/outline.h"

#define IMPORTS "import java.util.*;import java.util.stream.*;import java.math.*;"

EMBED(java_caller, "engine/drivers/Call.java.in");

static void list_classes(const struct recipe *recipe, const struct recipe_file *file,
                         const struct calls *calls, struct call_hosts *hosts)
{
    const char *text = buffer_text(&file->contents);
    AUTO(outline) outline;
    outline_init(&outline, calls->dialect, text, file->contents.length);
    struct lexer lexer = lexer_start(calls->dialect, text, file->contents.length);
    struct lexeme before = {.text = ""};
    struct lexeme name = {0};
    int depth = 0;
    for (struct lexeme token; (token = lexer_next(&lexer)).kind != LEXEME_END; before = token) {
        if (depth == 0 && !name.text && token.kind == LEXEME_IDENTIFIER &&
            lexeme_among(&before, " class enum record "))
            name = token;
        depth += lexeme_among(&token, " { ( ") - lexeme_among(&token, " } ) ");
        if (depth > 0 || !name.text || !lexeme_is(&token, "}"))
            continue;
        ARRAY_PUSH(&hosts->all,
                   {.file = (size_t)(file - recipe->files.items),
                    .class = xasprintf("%s%s%.*s", outline.package ? outline.package : "",
                                       outline.package ? "." : "", (int)name.length, name.text),
                    .end = (size_t)(token.text - text),
                    .score = calls_score_code(calls, name.text, (size_t)(token.text - name.text))});
        name = (struct lexeme){0};
    }
}

static void list_hosts(const struct recipe *recipe, const struct calls *calls,
                       struct call_hosts *hosts)
{
    ARRAY_EACH (name, &recipe->sources) {
        if (!text_starts_with(*name, "judge_driver"))
            list_classes(recipe, recipe_find_file(recipe, *name), calls, hosts);
    }
}

/* Only a lambda can stand for a method that may be void, as one that the reference decides may be.
 */
static void write_method(struct buffer *code, const struct calls *calls,
                         const struct test_case *test)
{
    AUTO(call_code) call;
    call_code_init(&call, calls->dialect, test);
    buffer_printf(code, "static Object judge$call%zu() throws Throwable { %s ",
                  call_number(calls->problem, test), call.statements);
    if (!call.value)
        buffer_append_text(code, "return judge_driver.Call.UNWANTED; } ");
    else if ((!test->returns || text_equal(test->returns, "void")) &&
             text_ends_with(call.value, ")"))
        buffer_printf(code, "return judge_driver.Call.value(() -> %s); } ", call.value);
    else
        buffer_printf(code, "return %s; } ", call.value);
}

/* The length of the import statements with which a flattened PRELUDE begins. */
static size_t imports_length(const char *prelude)
{
    const char *at = prelude;
    while (text_starts_with(at + (*at == ' '), "import ") && strchr(at, ';'))
        at = strchr(at, ';') + 1;
    return (size_t)(at - prelude);
}

static void add_methods(struct recipe_file *file, const struct calls *calls)
{
    const char *text = buffer_text(&file->contents);
    const char *given = calls->problem->prelude;
    AUTO_FREE char *prelude = call_code_flattened(calls->dialect, given ? given : "");
    AUTO(outline) outline;
    outline_init(&outline, calls->dialect, text, file->contents.length);
    size_t start = outline.package_end < calls->host->end ? outline.package_end : 0;

    AUTO(buffer) code = {0};
    buffer_append(&code, text, start);
    buffer_printf(&code, IMPORTS "%.*s", (int)imports_length(prelude), prelude);
    buffer_append(&code, text + start, calls->host->end - start);
    buffer_printf(&code, "; %s ", prelude + imports_length(prelude));
    ARRAY_EACH (test, &calls->tests)
        write_method(&code, calls, *test);
    buffer_append(&code, text + calls->host->end, file->contents.length - calls->host->end);
    SWAP(file->contents, code);
}

/* Where the submission has no class to hold them, the calls get one of their own. */
static void add_driver(struct recipe *recipe, const char *support, const struct calls *calls)
{
    (void)support;
    static const char empty[] = "class JudgeCalls {}";
    struct calls placed = *calls;
    const struct call_host own = {.file = recipe->files.count, .end = strlen(empty) - 1};
    if (!calls->host->class) {
        driver_add_source(recipe, "judge_driver/JudgeCalls.java", empty);
        placed.host = &own;
    }
    add_methods(&recipe->files.items[placed.host->file], &placed);
    AUTO_FREE char *caller = text_replaced(java_caller, "@HOST@",
                                           calls->host->class ? calls->host->class : "JudgeCalls");
    driver_add_source(recipe, "judge_driver/Call.java", caller);
    replace_take(&recipe->entry, xstrdup("judge_driver.Call"));
    strlist_add(&recipe->last_flags, "-Xlint:none"); /* the flags may have -Werror */
}

const struct call_language calls_in_java = {
    .language = "java", .list_hosts = list_hosts, .add_driver = add_driver};
