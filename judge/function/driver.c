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
#include "function/binding.h"

#define DRIVER_STEM "judge_driver"

EMBED(runtime_header, "language/runtime/function.h");

struct placeholder {
    const char *name;
    const char *text; /* null to end the driver here */
    size_t length;    /* if it may hold a NUL */
};

/* What is filled in is not searched for blanks in its turn. */
static void fill(struct buffer *out, const char *template, const struct placeholder *blanks,
                 size_t count)
{
    while (*template) {
        const struct placeholder *placeholder = blanks;
        while (*template == '@' && placeholder < blanks + count &&
               !text_starts_with(template, placeholder->name))
            placeholder++;
        if (*template != '@' || placeholder == blanks + count) {
            buffer_append_char(out, *template ++);
            continue;
        }
        if (!placeholder->text)
            return;
        buffer_append(out, placeholder->text,
                      placeholder->length ? placeholder->length : strlen(placeholder->text));
        template += strlen(placeholder->name);
    }
}

/* A literal that means the same bytes in C, C++ and Python. */
static char *quoted(const char *text)
{
    struct buffer literal = {0};
    buffer_append_char(&literal, '"');
    for (const unsigned char *at = (const unsigned char *)text; *at; at++)
        buffer_printf(&literal, isprint(*at) && !strchr("\"\\?", *at) ? "%c" : "\\%03o", *at);
    buffer_append_char(&literal, '"');
    return buffer_take(&literal);
}

static char *expected_declaration(const struct survey *survey)
{
    const struct signature *signature = survey->signature;
    const struct found_function *function = &survey->function;
    if (function->name)
        return survey->binding->declare(signature, function->owner, function->name);
    return survey->binding->declare(signature, signature->classes.items[0],
                                    signature->names.items[0]);
}

static char *parameter_codes(const struct signature *signature)
{
    AUTO(strlist) codes = {0};
    for (size_t i = 0; i < signature->parameters.count; i++)
        strlist_add_take(&codes,
                         binding_type_code(&signature_parameter(signature, i)->type, false));
    return strlist_join(&codes, ", ");
}

static void write_text(struct driver *driver, const struct survey *survey)
{
    const struct found_function *function = &survey->function;
    AUTO(call) call = {.layout = binding_type_code(&survey->signature->result, true)};
    survey->binding->write_call(&call, survey);
    AUTO_FREE char *arguments = strlist_join(&call.arguments, ", ");
    AUTO_FREE char *types = parameter_codes(survey->signature);
    AUTO_FREE char *file = quoted(driver->host->name);
    AUTO_FREE char *line = xasprintf("%d", function->line);
    AUTO_FREE char *declaration = expected_declaration(survey);
    AUTO_FREE char *expected = xasprintf("\"the declaration must be: %s\"", declaration);
    const struct placeholder blanks[] = {
        {"@RUNTIME@", runtime_header, 0},
        {"@SOURCE@", driver->host->text, driver->host->length},
        {"@CUT@", "", 0},
        {"@MAIN@", driver->bypasses_main ? "__wrap_main" : "main", 0},
        {"@LINKAGE@", driver->bypasses_main ? "extern \"C\" " : "", 0},
        {"@FILE@", file, 0},
        {"@LINE@", line, 0},
        {"@NAME@", function->name, 0},
        {"@EXPECTED@", expected, 0},
        {"@TYPES@", types, 0},
        {"@READ@", buffer_text(&call.reading), 0},
        {"@CALLEE@", call.callee, 0},
        {"@ARGUMENTS@", arguments, 0},
        {"@RESULT@", call.result, 0},
        {"@LAYOUT@", call.layout, 0},
    };
    fill(&driver->text, survey->binding->template, blanks, COUNT_OF(blanks));
}

/* A missing brace would swallow the call, and the compiler would complain of the driver. Without
 * the call, it complains of the user's last line. */
static void write_without_call(struct driver *driver, const char *template)
{
    AUTO_FREE char *file = quoted(driver->host->name);
    const struct placeholder blanks[] = {
        {"@RUNTIME@", "", 0},
        {"@SOURCE@", driver->host->text, driver->host->length},
        {"@FILE@", file, 0},
        {"@CUT@", NULL, 0},
    };
    fill(&driver->text, template, blanks, COUNT_OF(blanks));
}

static void make(struct driver *driver, const struct survey *survey)
{
    const struct binding *binding = survey->binding;
    const struct source *unbalanced = survey->start.unbalanced;
    const struct source *host = driver->host = unbalanced ? unbalanced : survey->function.source;
    if (binding->driver_extension) {
        driver->name = xasprintf(DRIVER_STEM "%s", binding->driver_extension);
    } else {
        /* In the same folder, it finds the same headers. */
        driver->name = xasprintf("%.*s" DRIVER_STEM "%s", (int)(path_name(host->name) - host->name),
                                 host->name, path_extension(host->name));
        driver->contains_host = true;
        driver->bypasses_main = survey->only_tests;
    }
    if (binding->adjust_driver)
        binding->adjust_driver(driver);
    if (!unbalanced)
        write_text(driver, survey);
    else if (driver->contains_host)
        write_without_call(driver, binding->template);
}

static char *describe_absence(const struct survey *survey)
{
    const struct signature *signature = survey->signature;
    AUTO_FREE char *declaration = expected_declaration(survey);
    AUTO_FREE char *names = strlist_join(&signature->names, ", ");
    AUTO_FREE char *classes = strlist_join(&signature->classes, ", ");
    struct buffer text = {0};
    buffer_printf(&text, "found neither %s nor the function; declare it as `%s`",
                  survey->binding->any_start, declaration);
    if (signature->names.count > 1)
        buffer_printf(&text, "; its name may be any of %s", names);
    if (signature->classes.count > 1 && survey->binding->has_classes)
        buffer_printf(&text, "; the class may be any of %s", classes);
    return buffer_take(&text);
}

static char *describe_misfit(const struct survey *survey)
{
    const struct found_function *function = &survey->function;
    AUTO_FREE char *declaration = expected_declaration(survey);
    bool is_hidden = function->is_private && survey->binding->obeys_private;
    const char *fault = is_hidden ? "is not public" : survey->binding->misfit;
    return xasprintf("%s:%d: `%s` %s; declare it as `%s`", function->source->given_name,
                     function->line, function->name, fault, declaration);
}

static char *describe_passing_over(const struct survey *survey)
{
    return xasprintf("this was judged as a program because of the %s at %s:%d; without that, the "
                     "judge would call `%s` itself",
                     survey->binding->start, survey->start.source->given_name, survey->start.line,
                     survey->function.name);
}

static char *describe_bypass(const struct survey *survey)
{
    return xasprintf(
        "the main at %s:%d reads no input, so it was not run; the judge called `%s` itself",
        survey->start.source->given_name, survey->start.line, survey->function.name);
}

void driver_init(struct driver *driver, const struct survey *survey)
{
    const struct found_function *function = &survey->function;
    *driver = (struct driver){0};
    if (survey->only_tests) {
        make(driver, survey);
        driver->remark = describe_bypass(survey);
        return;
    }
    if (survey->start.source)
        driver->remark = function->fits ? describe_passing_over(survey) : NULL;
    else if (survey->start.in_macro || (survey->start.is_possible && !function->fits))
        return;
    else if (function->fits || survey->start.unbalanced)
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
