/* Functions in C, as LeetCode has them. Each value is held in a struct judge_value. */
#include "function/binding.h"

#include "base/embed.h"

EMBED(c_template, "function/drivers/driver.c.in");

static char *declare(const struct signature *signature, const char *owner, const char *name)
{
    (void)owner;
    return binding_declare(&binding_c, signature, name, "");
}

static bool is_pointer(const struct value_type *type)
{
    return type->item || value_kind_seen(type->kind) == VALUE_STRING;
}

static void pass_lengths(struct call *call, const struct value_type *type, const char *value)
{
    if (value_type_depth(type) > 0)
        strlist_addf(&call->arguments, "%s.judge_size", value);
    if (value_type_depth(type) > 1)
        strlist_addf(&call->arguments, "%s.judge_row_sizes", value);
}

static void write_call(struct call *call, const struct survey *survey)
{
    for (size_t i = 0; i < survey->signature->parameters.count; i++) {
        const struct value_type *type = &signature_parameter(survey->signature, i)->type;
        AUTO_FREE char *value = xasprintf("judge_%zu", i);
        AUTO_FREE char *code = binding_type_code(type, false);
        buffer_printf(&call->reading, "    struct judge_value %s = judge_read(%s);\n", value, code);
        strlist_addf(&call->arguments, "%s.judge_%s", value,
                     is_pointer(type) ? "pointer" : value_kind_name(type->kind));
        pass_lengths(call, type, value);
    }

    /* The result may be wider than an int, and must not be cut down to the right answer. */
    struct value_type result = survey->signature->result;
    if (result.kind == VALUE_INT)
        result.kind = VALUE_LONG;
    pass_lengths(call, &result, "&judge_result");
    replace_take(&call->layout, binding_type_code(&result, true));
    call->result = is_pointer(&result) ? xstrdup("judge_pointer = (void *)")
                                       : xasprintf("judge_%s = ", value_kind_name(result.kind));
}

const struct binding binding_c = {
    .language = "c",
    .scalars =
        (const struct scalar[]){
            {VALUE_DOUBLE, "double", " double "},
            {VALUE_LONG, "long long", " long int64_t size_t "},
            {VALUE_INT, "int", " int int32_t "},
            {VALUE_BOOL, "bool", " bool _Bool "},
            {VALUE_STRING, "char*", " char "},
            {0},
        },
    .array_before = "",
    .array_after = "*",
    .arrays_are_pointers = true,
    .declare = declare,
    .find_function = survey_braces,
    .other_types = " void short unsigned float struct ",
    .array_marks = " * [ ",
    .array_generics = "",
    .start = "main",
    .any_start = "a main",
    .misfit = "has the wrong parameters or result",
    .template = c_template,
    .write_call = write_call,
};
