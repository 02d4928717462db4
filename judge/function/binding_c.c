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

static void pass_lengths(struct strlist *arguments, const struct value_type *type,
                         const char *value)
{
    if (value_type_depth(type) > 0)
        strlist_addf(arguments, "%s.judge_size", value);
    if (value_type_depth(type) > 1)
        strlist_addf(arguments, "%s.judge_row_sizes", value);
}

/* Returns the arguments of the call. */
static char *write_reading(struct buffer *out, const struct signature *signature)
{
    AUTO(strlist) arguments = {0};
    for (size_t i = 0; i < signature->parameters.count; i++) {
        const struct value_type *type = &signature_parameter(signature, i)->type;
        AUTO_FREE char *value = xasprintf("judge_%zu", i);
        AUTO_FREE char *code = binding_type_code(type, false);
        buffer_printf(out, "    struct judge_value %s = judge_read(\"%s\");\n", value, code);
        strlist_addf(&arguments, "%s.judge_%s", value,
                     is_pointer(type) ? "pointer" : value_kind_name(type->kind));
        pass_lengths(&arguments, type, value);
    }
    pass_lengths(&arguments, &signature->result, "&judge_result");
    return strlist_join(&arguments, ", ");
}

static void write_output(struct buffer *out, const struct value_type *type, const char *value)
{
    AUTO_FREE char *code = binding_type_code(type, true);
    buffer_printf(out, "    judge_expect_result(\"%s\");\n    judge_write(&%s);\n", code, value);
}

static void write_call(struct call *call, const struct survey *survey)
{
    const struct signature *signature = survey->signature;
    struct buffer *out = &call->statements;
    AUTO_FREE char *arguments = write_reading(out, signature);
    if (signature->in_notation)
        buffer_append_text(out, "    judge_use_notation();\n");

    /* The result may be wider than an int, and must not be cut down to the right answer. */
    struct value_type result = signature->result;
    if (result.kind == VALUE_INT)
        result.kind = VALUE_LONG;
    if (is_pointer(&result))
        buffer_append_text(out, "    judge_result.judge_pointer = (void *)");
    else if (result.kind != VALUE_VOID)
        buffer_printf(out, "    judge_result.judge_%s =", value_kind_name(result.kind));
    buffer_printf(out, " %s(%s);\n", survey->function.name, arguments);
    if (result.kind != VALUE_VOID)
        write_output(out, &result, "judge_result");
    if (signature->shows_parameter) {
        AUTO_FREE char *value = xasprintf("judge_%zu", signature->shown_parameter);
        buffer_printf(out, "    judge_write_label(%s);\n", call->label);
        write_output(out, &signature_parameter(signature, signature->shown_parameter)->type, value);
    }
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
            {VALUE_VOID, "void", " void "},
            {0},
        },
    .array_before = "",
    .array_after = "*",
    .arrays_are_pointers = true,
    .declare = declare,
    .list_functions = survey_braces,
    .other_types = " short unsigned float struct ",
    .array_marks = " * [ ",
    .array_generics = "",
    .start = "main",
    .any_start = "a main",
    .misfit = "has the wrong parameters or result",
    .template = c_template,
    .write_call = write_call,
};
