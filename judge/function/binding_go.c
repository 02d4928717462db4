/* Functions in Go. The driver follows the user's text, and calls by reflection. */
#include "function/binding.h"

#include <ctype.h>

#include "base/embed.h"
#include "base/path.h"
#include "base/text.h"

EMBED(go_template, "function/drivers/driver.go.in");

#define DRIVER_IMPORTS                                                               \
    "import (judge_binary \"encoding/binary\"; judge_fmt \"fmt\"; judge_io \"io\"; " \
    "judge_math \"math\"; judge_os \"os\"; judge_reflect \"reflect\"; "              \
    "judge_debug \"runtime/debug\"; judge_strconv \"strconv\"; judge_strings \"strings\")"

/* What a function may use unasked. Go refuses an import that is not used, and `list.Next` may be a
 * variable's, so the driver uses one name of each that it imports. */
static const struct usual_package {
    const char *path;
    const char *function;
} usual_packages[] = {
    {"bytes", "Equal"},        {"container/heap", "Init"},
    {"container/list", "New"}, {"fmt", "Sprint"},
    {"math", "Abs"},           {"math/big", "NewInt"},
    {"math/bits", "Len"},      {"math/rand", "Int"},
    {"slices", "Sort[[]int]"}, {"sort", "Ints"},
    {"strconv", "Itoa"},       {"strings", "Join"},
    {"unicode", "IsDigit"},
};

static const struct dialect dialect = {
    .language = "go",
    .keywords = " func import package type ",
    .operators = " ... ",
    .string_prefixes = "",
    .raw_prefixes = "",
    .line_comment = "//",
    .block_comments = true,
    .backquotes = true,
};

static char *declare(const struct signature *signature, const char *owner, const char *name)
{
    (void)owner;
    AUTO_FREE char *parameters = binding_name_parameters(&binding_go, signature, " ");
    AUTO_FREE char *result = binding_type(&binding_go, &signature->result);
    return xasprintf("func %s(%s) %s", name, parameters, result);
}

static bool lacks_import(const struct source *source, const char *path)
{
    AUTO_FREE char *literal = xasprintf("\"%s\"", path);
    struct lexer lexer = lexer_start(&dialect, source->text, source->length);
    for (struct lexeme token; (token = lexer_next(&lexer)).kind != LEXEME_END;) {
        const char *after = token.text + token.length;
        if (lexeme_is(&token, literal))
            return false;
        if (lexeme_is(&token, path_name(path)) && *after == '.' && isupper((unsigned char)after[1]))
            return true;
    }
    return false;
}

static void name_function(struct buffer *out, const struct found_function *function)
{
    if (function->has_receiver)
        buffer_printf(out, "(*%s).%s, ", function->owner, function->name);
    else if (function->name && !function->is_implicit)
        buffer_printf(out, "%s, ", function->name);
    else
        buffer_printf(out, "func() *%s { return new(%s) }, ", function->owner, function->owner);
}

/* Lists what makes the object, or nil; and then the functions. */
static void write_call(struct call *call, const struct survey *survey)
{
    const struct signature *signature = survey->signature;
    if (survey->function.has_receiver) {
        struct found_function constructor = survey_choose(
            survey, &signature->classes, &(struct signature){.result.kind = VALUE_VOID}, true);
        constructor.owner = survey->function.owner;
        name_function(&call->statements, &constructor);
    } else {
        buffer_append_text(&call->statements, "nil, ");
    }
    name_function(&call->statements, &survey->function);
    ARRAY_EACH (method, &survey->methods)
        name_function(&call->statements, method);

    if (survey_lacks_class(survey, "ListNode"))
        buffer_append_text(&call->classes, "type ListNode struct { Val int; Next *ListNode }\n");
    if (survey_lacks_class(survey, "TreeNode"))
        buffer_append_text(&call->classes,
                           "type TreeNode struct { Val int; Left, Right *TreeNode }\n");
    for (size_t i = 0; i < COUNT_OF(usual_packages); i++) {
        const struct usual_package *package = &usual_packages[i];
        if (lacks_import(survey->function.source, package->path))
            buffer_printf(&call->classes, "var _ = %s.%s\n", path_name(package->path),
                          package->function);
    }
}

static void adjust_driver(struct driver *driver, const struct survey *survey)
{
    (void)survey;
    const struct source *host = driver->host;
    struct lexer lexer = lexer_start(&dialect, host->text + driver->preface_offset,
                                     host->length - driver->preface_offset);
    const struct lexeme first = lexer_next(&lexer);
    const struct lexeme name = lexer_next(&lexer);
    bool has_package = lexeme_is(&first, "package");
    if (has_package)
        driver->preface_offset = (size_t)(name.text - host->text) + name.length;
    buffer_printf(&driver->preface, "%s; " DRIVER_IMPORTS, has_package ? "" : "package main");
    for (size_t i = 0; i < COUNT_OF(usual_packages); i++) {
        if (lacks_import(host, usual_packages[i].path))
            buffer_printf(&driver->preface, "; import \"%s\"", usual_packages[i].path);
    }
    buffer_append_text(&driver->preface, has_package ? "" : "; ");
}

const struct binding binding_go = {
    .language = "go",
    .dialect = &dialect,
    .scalars =
        (const struct scalar[]){
            {VALUE_DOUBLE, "float64", " float64 "},
            {VALUE_LONG, "int64", " int64 uint32 "},
            {VALUE_INT, "int", " int int32 "},
            {VALUE_BOOL, "bool", " bool "},
            {VALUE_STRING, "string", " string "},
            {VALUE_CHAR, "byte", " byte rune "},
            {0},
        },
    .array_before = "[]",
    .array_after = "",
    .declare = declare,
    .list_functions = survey_go,
    .find_start = program_start_find_main,
    .has_classes = true,
    .respells_names = true,
    .other_types = " map func chan , ... ",
    .array_marks = " [ ",
    .array_generics = "",
    .start = "main",
    .any_start = "a main",
    .misfit = "has the wrong parameters or result",
    .template = go_template,
    .placement = PLACEMENT_AFTER,
    .write_call = write_call,
    .adjust_driver = adjust_driver,
};
