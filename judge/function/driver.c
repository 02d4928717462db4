/* Decides whether a submission needs a driver, and fills in the template.
 *
 * A C or C++ driver holds the user's text, between #line directives that keep its name and its
 * lines. The others are files beside the user's, or go at the end of it. */
#include "function/driver.h"

#include <ctype.h>
#include <string.h>

#include "base/embed.h"
#include "base/path.h"
#include "base/text.h"
#include "codec/encoding.h"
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

/* "twoSum [i [i i": its name, and the codes of its result and its parameters. */
static void describe_function(struct buffer *plan, const struct found_function *function,
                              const struct signature *signature)
{
    AUTO_FREE char *result = binding_result_code(signature);
    buffer_printf(plan, "%s %s", function->name, result);
    for (size_t i = 0; i < signature->parameters.count; i++) {
        AUTO_FREE char *code = binding_type_code(&signature_parameter(signature, i)->type, false);
        buffer_printf(plan, " %s", code);
    }
}

/* For the drivers that call by reflection: the function and then each method, between commas. */
static char *describe_functions(const struct survey *survey)
{
    struct buffer plan = {0};
    describe_function(&plan, &survey->function, survey->signature);
    for (size_t i = 0; i < survey->methods.count; i++) {
        buffer_append_char(&plan, ',');
        describe_function(&plan, &survey->methods.items[i], &survey->signature->methods.items[i]);
    }
    return buffer_take(&plan);
}

static void call_init(struct call *call, const struct survey *survey)
{
    const struct signature *signature = survey->signature;
    AUTO_FREE char *declaration = expected_declaration(survey);
    bool has_label = signature->shows_parameter && signature->result.kind != VALUE_VOID;
    *call = (struct call){
        .owner = xstrdup(survey->function.owner ? survey->function.owner : ""),
        .file = quoted(survey->function.source->name),
        .expected = xasprintf("\"the declaration must be: %s\"", declaration),
        .label = has_label
                     ? xasprintf("\", %s = \"",
                                 signature_parameter(signature, signature->shown_parameter)->name)
                     : xstrdup("\"\""),
    };
    survey->binding->write_call(call, survey);
}

static void write_text(struct driver *driver, const struct survey *survey)
{
    static const char *const styles[] = {
        [CALL_ONCE] = "once", [CALL_SCRIPT] = "script", [CALL_ROUND_TRIP] = "round trip"};
    const struct signature *signature = survey->signature;
    AUTO(call) call;
    call_init(&call, survey);
    AUTO_FREE char *functions = describe_functions(survey);
    AUTO_FREE char *shown =
        xasprintf("%d", signature->shows_parameter ? (int)signature->shown_parameter : -1);
    struct placeholder blanks[] = {
        {"@NOTATION@", "", 0},
        {"@RUNTIME@", runtime_header, 0},
        {"@SOURCE@", driver->host->text, driver->host->length},
        {"@CUT@", "", 0},
        {"@MAIN@", driver->bypasses_main ? "__wrap_main" : "main", 0},
        {"@LINKAGE@", driver->bypasses_main ? "extern \"C\" " : "", 0},
        {"@FILE@", call.file, 0},
        {"@OWNER@", call.owner, 0},
        {"@NAME@", survey->function.name, 0},
        {"@FUNCTIONS@", functions, 0},
        {"@STYLE@", signature->in_notation ? styles[signature->style] : "lines", 0},
        {"@SHOWN@", shown, 0},
        {"@LABEL@", call.label, 0},
        {"@CLASSES@", buffer_text(&call.classes), 0},
        {"@STATEMENTS@", buffer_text(&call.statements), 0},
        {"@RESULT@", call.result, 0},
    };
    AUTO(buffer) notation = {0};
    if (signature->in_notation && survey->binding->notation_template)
        fill(&notation, survey->binding->notation_template, blanks, COUNT_OF(blanks));
    blanks[0].text = buffer_text(&notation);
    fill(&driver->text, survey->binding->template, blanks, COUNT_OF(blanks));
}

/* A missing brace would swallow the call, and the compiler would complain of the driver. Without
 * the call, it complains of the user's last line. */
static void write_without_call(struct driver *driver, const struct survey *survey)
{
    AUTO(call) call = {0};
    if (survey->function.fits)
        call_init(&call, survey);
    AUTO_FREE char *file = quoted(driver->host->name);
    const struct placeholder blanks[] = {
        {"@RUNTIME@", runtime_header, 0},
        {"@NOTATION@", "", 0},
        {"@CLASSES@", buffer_text(&call.classes), 0},
        {"@SOURCE@", driver->host->text, driver->host->length},
        {"@FILE@", file, 0},
        {"@CUT@", NULL, 0},
    };
    fill(&driver->text, survey->binding->template, blanks, COUNT_OF(blanks));
}

static void make(struct driver *driver, const struct survey *survey)
{
    const struct binding *binding = survey->binding;
    const struct source *unbalanced = survey->start.unbalanced;
    const struct source *host = driver->host = unbalanced ? unbalanced : survey->function.source;
    if (binding->placement == PLACEMENT_BESIDE) {
        driver->name = xasprintf(DRIVER_STEM "%s", binding->driver_extension);
    } else if (binding->placement == PLACEMENT_AROUND) {
        /* In the same folder, it finds the same headers. */
        driver->name = xasprintf("%.*s" DRIVER_STEM "%s", (int)(path_name(host->name) - host->name),
                                 host->name, path_extension(host->name));
        driver->contains_host = true;
        driver->bypasses_main = survey->only_tests;
    }
    if (text_starts_with(host->text, BYTE_ORDER_MARK))
        driver->preface_offset = strlen(BYTE_ORDER_MARK);
    if (binding->adjust_driver)
        binding->adjust_driver(driver, survey);
    if (!unbalanced)
        write_text(driver, survey);
    else if (driver->contains_host)
        write_without_call(driver, survey);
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
        driver->remark = survey->signature->in_notation ? NULL : describe_bypass(survey);
        return;
    }
    bool may_be_program = !survey->signature->in_notation;
    if (may_be_program && survey->start.source)
        driver->remark = function->fits ? describe_passing_over(survey) : NULL;
    else if (may_be_program &&
             (survey->start.in_macro || (survey->start.is_possible && !function->fits)))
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
    buffer_release(&driver->preface);
    ARRAY_RELEASE(&driver->helpers);
}
