/* Functions in JavaScript. The driver follows the user's text, and so sees its names. */
#include "function/binding.h"

#include <string.h>

#include "base/embed.h"
#include "base/text.h"

EMBED(javascript_template, "function/drivers/driver.js.in");

static const struct dialect dialect = {
    .language = "javascript",
    .keywords = " class const function let var ",
    .operators = " => == != <= >= === !== ... ",
    .string_prefixes = "",
    .raw_prefixes = "",
    .line_comment = "//",
    .block_comments = true,
    .backquotes = true,
};

static char *declare(const struct signature *signature, const char *owner, const char *name)
{
    (void)owner;
    AUTO(strlist) names = {0};
    for (size_t i = 0; i < signature->parameters.count; i++)
        strlist_add(&names, signature_parameter(signature, i)->name);
    AUTO_FREE char *parameters = strlist_join(&names, ", ");
    return xasprintf("var %s = function (%s)", name, parameters);
}

/* A script can reach its input only through a module or the process. */
static struct program_start find_start(const struct token_list *files, size_t count)
{
    struct program_start start = {.may_read_input = true};
    for (const struct token_list *file = files; file < files + count; file++) {
        ARRAY_EACH (token, &file->all) {
            start.is_possible |= lexeme_among(token, " console process ");
            if (!start.source && lexeme_among(token, " require import stdin ")) {
                start.source = file->source;
                start.line = token->line;
            }
        }
    }
    return start;
}

static void write_call(struct call *call, const struct survey *survey)
{
    if (survey->function.owner) {
        buffer_append_text(&call->statements, survey->function.owner);
    } else {
        buffer_printf(&call->statements, "{%s", survey->function.name);
        ARRAY_EACH (method, &survey->methods)
            buffer_printf(&call->statements, ", %s", method->name);
        buffer_append_char(&call->statements, '}');
    }
    if (survey_lacks_class(survey, "ListNode"))
        buffer_append_text(&call->classes, "function ListNode(val = 0, next = null) "
                                           "{ Object.assign(this, {val, next}); }\n");
    if (survey_lacks_class(survey, "TreeNode"))
        buffer_append_text(&call->classes, "function TreeNode(val = 0, left = null, right = null) "
                                           "{ Object.assign(this, {val, left, right}); }\n");
}

/* The preface must not come before a #! line or a "use strict". */
static void adjust_driver(struct driver *driver, const struct survey *survey)
{
    (void)survey;
    const struct source *host = driver->host;
    size_t skipped = driver->preface_offset;
    if (text_starts_with(host->text + skipped, "#!"))
        skipped = strcspn(host->text, "\n");
    struct lexer lexer = lexer_start(&dialect, host->text + skipped, host->length - skipped);
    const struct lexeme first = lexer_next(&lexer);
    driver->preface_offset =
        (size_t)(first.text - host->text) + (first.kind == LEXEME_STRING ? first.length : 0);
    buffer_append_text(&driver->preface, ";judge_prepare();");
}

const struct binding binding_javascript = {
    .language = "javascript",
    .dialect = &dialect,
    .scalars = (const struct scalar[]){{0}},
    .array_before = "",
    .array_after = "[]",
    .declare = declare,
    .list_functions = survey_javascript,
    .find_start = find_start,
    .has_classes = true,
    .is_untyped = true,
    .start = "code",
    .any_start = "code that runs",
    .misfit = "has the wrong parameters",
    .template = javascript_template,
    .placement = PLACEMENT_AFTER,
    .write_call = write_call,
    .adjust_driver = adjust_driver,
};
