/* Decides whether a submission needs a driver, and fills in the template.
 *
 * A C or C++ driver holds the user's text, between #line directives that keep its name and its
 * lines. The others are files beside the user's. */
#include "function/driver.h"

#include <ctype.h>
#include <string.h>

#include "base/embed.h"
#include "base/path.h"
#include "base/text.h"
#include "function/driver_call.h"
#include "source/lexer.h"

#define DRIVER_STEM "judge_driver"

EMBED(c_template, "function/drivers/driver.c.in");
EMBED(cpp_template, "function/drivers/driver.cpp.in");
EMBED(java_template, "function/drivers/driver.java.in");
EMBED(java_pair, "function/drivers/pair.java.in");
EMBED(python_template, "function/drivers/driver.py.in");
EMBED(runtime_header, "language/runtime/function.h");

struct blank {
    const char *name;
    const char *text; /* null to end the driver here */
    size_t length;    /* if it may hold a NUL */
};

/* What is filled in is not searched for blanks in its turn. */
static void fill(struct buffer *out, const char *template, const struct blank *blanks, size_t count)
{
    while (*template) {
        const struct blank *blank = blanks;
        while (*template == '@' && blank < blanks + count &&
               !text_starts_with(template, blank->name))
            blank++;
        if (*template != '@' || blank == blanks + count) {
            buffer_append_char(out, *template ++);
            continue;
        }
        if (!blank->text)
            return;
        buffer_append(out, blank->text, blank->length ? blank->length : strlen(blank->text));
        template += strlen(blank->name);
    }
}

/* A literal that means the same bytes in C, C++ and Python. */
static char *quoted(const char *prefix, const char *text)
{
    struct buffer literal = {0};
    buffer_printf(&literal, "%s\"", prefix);
    for (const unsigned char *at = (const unsigned char *)text; *at; at++)
        buffer_printf(&literal, isprint(*at) && !strchr("\"\\?", *at) ? "%c" : "\\%03o", *at);
    buffer_append_char(&literal, '"');
    return buffer_take(&literal);
}

/* Returns "a.b." for a Java file in that package, or "". Sets where imports may go. */
static char *read_package(const struct source *source, size_t *imports_offset)
{
    struct lexer lexer = lexer_start(dialect_find("java"), source->text, source->length);
    struct lexeme token = lexer_next(&lexer);
    struct buffer prefix = {0};
    *imports_offset = 0;
    if (!lexeme_is(&token, "package"))
        return xstrdup("");
    while ((token = lexer_next(&lexer)).kind == LEXEME_IDENTIFIER || lexeme_is(&token, ".")) {
        if (token.kind == LEXEME_IDENTIFIER)
            buffer_printf(&prefix, "%.*s.", (int)token.length, token.text);
    }
    *imports_offset = (size_t)(token.text - source->text) + (lexeme_is(&token, ";") ? 1 : 0);
    return buffer_take(&prefix);
}

static char *expected_declaration(const struct survey *survey)
{
    const struct signature *signature = survey->signature;
    const struct candidate *function = &survey->function;
    if (function->name)
        return declaration_text(survey->binding, signature, function->owner, function->name);
    return declaration_text(survey->binding, signature, signature->classes.items[0],
                            signature->names.items[0]);
}

static void write_text(struct driver *driver, const struct survey *survey, const char *package)
{
    const char *const templates[] = {c_template, cpp_template, java_template, python_template};
    const struct candidate *function = &survey->function;
    AUTO(driver_call) call;
    driver_call_init(&call, survey);
    AUTO_FREE char *file = quoted(survey->binding == BINDING_PYTHON ? "b" : "", driver->host->name);
    AUTO_FREE char *line = xasprintf("%d", function->line);
    AUTO_FREE char *class = xasprintf("%s%s", package, function->owner ? function->owner : "");
    AUTO_FREE char *declaration = expected_declaration(survey);
    AUTO_FREE char *expected = xasprintf("\"the declaration must be: %s\"", declaration);
    const struct blank blanks[] = {
        {"@RUNTIME@", runtime_header, 0},
        {"@SOURCE@", driver->host->text, driver->host->length},
        {"@CUT@", "", 0},
        {"@MAIN@", driver->bypasses_main ? "__wrap_main" : "main", 0},
        {"@LINKAGE@", driver->bypasses_main ? "extern \"C\" " : "", 0},
        {"@FILE@", file, 0},
        {"@LINE@", line, 0},
        {"@CLASS@", class, 0},
        {"@NAME@", function->name, 0},
        {"@EXPECTED@", expected, 0},
        {"@READ@", call.reading, 0},
        {"@CALLEE@", call.callee, 0},
        {"@ARGUMENTS@", call.arguments, 0},
        {"@TYPES@", call.types, 0},
        {"@RESULT@", call.result, 0},
        {"@LAYOUT@", call.layout, 0},
    };
    fill(&driver->text, templates[survey->binding], blanks, COUNT_OF(blanks));
}

/* A missing brace would swallow the call, and the compiler would complain of the driver. Without
 * the call, it complains of the user's last line. */
static void write_without_call(struct driver *driver, enum binding binding)
{
    AUTO_FREE char *file = quoted("", driver->host->name);
    const struct blank blanks[] = {
        {"@RUNTIME@", "", 0},
        {"@SOURCE@", driver->host->text, driver->host->length},
        {"@FILE@", file, 0},
        {"@CUT@", NULL, 0},
    };
    if (driver->contains_host)
        fill(&driver->text, binding == BINDING_C ? c_template : cpp_template, blanks,
             COUNT_OF(blanks));
}

static void make(struct driver *driver, const struct survey *survey)
{
    enum binding binding = survey->binding;
    AUTO_FREE char *package = xstrdup("");
    driver->host = survey->unbalanced ? survey->unbalanced : survey->function.source;
    if (binding == BINDING_JAVA) {
        driver->name = xstrdup(DRIVER_STEM ".java");
        driver->main_class = xstrdup(DRIVER_STEM ".Driver");
        driver->adds_imports = true;
        replace_take(&package, read_package(driver->host, &driver->imports_offset));
    } else if (binding == BINDING_PYTHON) {
        driver->name = xstrdup(DRIVER_STEM ".py");
    } else {
        /* In the same folder, it finds the same headers. */
        const char *host = driver->host->name;
        driver->name = xasprintf("%.*s" DRIVER_STEM "%s", (int)(path_name(host) - host), host,
                                 path_extension(host));
        driver->contains_host = true;
        driver->bypasses_main = survey->only_tests;
    }
    if (survey->unbalanced)
        write_without_call(driver, binding);
    else
        write_text(driver, survey, package);
}

static char *describe_absence(const struct survey *survey)
{
    const struct signature *signature = survey->signature;
    AUTO_FREE char *declaration = expected_declaration(survey);
    AUTO_FREE char *names = strlist_join(&signature->names, ", ");
    AUTO_FREE char *classes = strlist_join(&signature->classes, ", ");
    struct buffer text = {0};
    buffer_printf(&text, "found neither %s nor the function; declare it as `%s`",
                  survey->binding == BINDING_PYTHON ? "code that runs" : "a main", declaration);
    if (signature->names.count > 1)
        buffer_printf(&text, "; its name may be any of %s", names);
    if (signature->classes.count > 1 && survey->binding != BINDING_C)
        buffer_printf(&text, "; the class may be any of %s", classes);
    return buffer_take(&text);
}

static char *describe_misfit(const struct survey *survey)
{
    const struct candidate *function = &survey->function;
    AUTO_FREE char *declaration = expected_declaration(survey);
    bool is_hidden = function->is_private && survey->binding == BINDING_CPP;
    const char *fault = is_hidden                           ? "is not public"
                        : survey->binding == BINDING_PYTHON ? "has the wrong parameters"
                                                            : "has the wrong parameters or result";
    return xasprintf("%s:%d: `%s` %s; declare it as `%s`", function->source->given_name,
                     function->line, function->name, fault, declaration);
}

static char *describe_passing_over(const struct survey *survey)
{
    return xasprintf("this was judged as a program because of the %s at %s:%d; without that, the "
                     "judge would call `%s` itself",
                     survey->binding == BINDING_PYTHON ? "code" : "main", survey->start->given_name,
                     survey->start_line, survey->function.name);
}

static char *describe_bypass(const struct survey *survey)
{
    return xasprintf(
        "the main at %s:%d reads no input, so it was not run; the judge called `%s` itself",
        survey->start->given_name, survey->start_line, survey->function.name);
}

void driver_init(struct driver *driver, const struct survey *survey)
{
    const struct candidate *function = &survey->function;
    *driver = (struct driver){0};
    if (survey->only_tests) {
        make(driver, survey);
        driver->remark = describe_bypass(survey);
        return;
    }
    if (survey->start)
        driver->remark = function->fits ? describe_passing_over(survey) : NULL;
    else if (survey->hides_main || (survey->may_start && !function->fits))
        return;
    else if (function->fits || survey->unbalanced)
        make(driver, survey);
    else if (function->name)
        driver->objection = describe_misfit(survey);
    else
        driver->objection = describe_absence(survey);
}

void driver_release(struct driver *driver)
{
    free(driver->objection);
    free(driver->remark);
    free(driver->name);
    buffer_release(&driver->text);
    free(driver->main_class);
}

const char *driver_java_pair(void)
{
    return java_pair;
}

static void cut(struct buffer *log, char *start, size_t length)
{
    memmove(start, start + length, (size_t)(log->data + log->length - start) - length);
    buffer_set_length(log, log->length - length);
}

void driver_hide_imports(struct buffer *log)
{
    const size_t length = strlen(DRIVER_JAVA_IMPORTS);
    for (char *at = log->data; at && (at = strstr(at, DRIVER_JAVA_IMPORTS));) {
        cut(log, at, length);
        char *caret_line = strchr(at, '\n');
        if (caret_line && strspn(caret_line + 1, " ") >= length)
            cut(log, caret_line + 1, length);
    }
}
