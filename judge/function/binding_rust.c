/* Functions in Rust. The driver follows the user's text, and its traits read and write by type. */
#include "function/binding.h"

#include <ctype.h>

#include "base/embed.h"
#include "base/text.h"

EMBED(rust_template, "function/drivers/driver.rs.in");
EMBED(rust_list_node, "function/drivers/list_node.rs.in");
EMBED(rust_tree_node, "function/drivers/tree_node.rs.in");

static const struct dialect dialect = {
    .language = "rust",
    .keywords = " fn impl struct ",
    .operators = " -> :: ",
    .string_prefixes = "",
    .raw_prefixes = "",
    .line_comment = "//",
    .block_comments = true,
    .lifetimes = true,
};

static char *declare(const struct signature *signature, const char *owner, const char *name)
{
    AUTO(buffer) snake_name = {0};
    for (const char *at = name; *at; at++)
        buffer_printf(&snake_name, "%s%c", at > name && isupper((unsigned char)*at) ? "_" : "",
                      tolower((unsigned char)*at));
    AUTO_FREE char *parameters = binding_name_parameters(&binding_rust, signature, ": ");
    AUTO_FREE char *result = binding_type(&binding_rust, &signature->result);
    AUTO_FREE char *head = xasprintf("pub fn %s(%s) -> %s", snake_name.data, parameters, result);
    return owner ? xasprintf("impl %s { %s }", owner, head) : TAKE(head);
}

/* Returns the arguments of the call. What is borrowed needs a type, as it may become a slice. */
static char *write_reading(struct buffer *out, const struct signature *signature,
                           const struct found_function *function)
{
    AUTO(strlist) arguments = {0};
    for (size_t i = 0; i < signature->parameters.count; i++) {
        const struct value_type *type = &signature_parameter(signature, i)->type;
        bool borrowed = function->parameters.items[i].type.borrowed;
        bool is_stated = borrowed && !value_kind_is_node(value_type_base(type));
        AUTO_FREE char *spelling = is_stated ? binding_type(&binding_rust, type) : xstrdup("_");
        AUTO_FREE char *code = binding_type_code(type, false);
        buffer_printf(out, "    let mut judge_%zu: %s = judge_io.read(\"%s\");\n", i, spelling,
                      code);
        strlist_addf(&arguments, "%sjudge_%zu", borrowed ? "&mut " : "", i);
    }
    return strlist_join(&arguments, ", ");
}

static void write_invocation(struct buffer *out, const struct found_function *function,
                             const char *arguments)
{
    buffer_append_text(out, "    let judge_result = ");
    if (function->has_receiver)
        buffer_append_text(out, "judge_object.");
    else if (function->owner)
        buffer_printf(out, "%s::", function->owner);
    buffer_printf(out, "%s(%s);\n", function->name, arguments);
}

static void write_result(struct buffer *out, const struct signature *signature)
{
    AUTO_FREE char *code = binding_result_code(signature);
    buffer_printf(out, "    judge_io.write(&judge_result, \"%s\");\n", code);
}

static void write_script(struct buffer *out, const struct survey *survey)
{
    buffer_append_text(out, "    let judge_calls = judge_io.int();\n");
    AUTO_FREE char *arguments = write_reading(out, survey->signature, &survey->function);
    buffer_printf(out,
                  "    let mut judge_object = %s::new(%s);\n"
                  "    judge_io.text += \"[null\";\n"
                  "    for _ in 0..judge_calls {\n"
                  "    judge_io.text += \",\";\n"
                  "    match judge_io.int() {\n",
                  survey->function.owner, arguments);
    for (size_t i = 0; i < survey->methods.count; i++) {
        const struct signature *signature = &survey->signature->methods.items[i];
        buffer_printf(out, "    %zu => {\n", i);
        AUTO_FREE char *passed = write_reading(out, signature, &survey->methods.items[i]);
        write_invocation(out, &survey->methods.items[i], passed);
        write_result(out, signature);
        buffer_append_text(out, "    }\n");
    }
    buffer_append_text(out, "    _ => {}\n    }\n    }\n    judge_io.text += \"]\";\n");
}

static void write_single_call(struct call *call, const struct survey *survey)
{
    const struct signature *signature = survey->signature;
    struct buffer *out = &call->statements;
    AUTO_FREE char *arguments = write_reading(out, signature, &survey->function);
    if (survey->function.has_receiver)
        buffer_printf(out, "    let mut judge_object = %s::new();\n", survey->function.owner);
    write_invocation(out, &survey->function, arguments);
    if (signature->style == CALL_ROUND_TRIP) {
        write_invocation(out, survey->methods.items, "judge_result");
        write_result(out, signature->methods.items);
    } else if (signature->result.kind != VALUE_VOID) {
        write_result(out, signature);
    }
    if (signature->shows_parameter) {
        size_t shown = signature->shown_parameter;
        AUTO_FREE char *code =
            binding_type_code(&signature_parameter(signature, shown)->type, true);
        buffer_printf(out, "    judge_io.text += %s;\n    judge_io.write(&judge_%zu, \"%s\");\n",
                      call->label, shown, code);
    }
}

/* The traits for nodes are needed for the user's own classes too, so they follow the site's. */
static void write_class(struct call *call, const struct survey *survey, const char *name,
                        const char *text)
{
    if (survey_lacks_class(survey, name) || signature_has_class(survey->signature, name)) {
        AUTO_FREE char *chosen = text_replaced(
            text, "@IF_LACKING@", survey_lacks_class(survey, name) ? "all()" : "any()");
        buffer_append_text(&call->classes, chosen);
    }
}

static void write_call(struct call *call, const struct survey *survey)
{
    const char *owner = survey->function.owner;
    if (owner && !survey_has_class(survey, owner))
        buffer_printf(&call->classes, "pub struct %s;\n", owner);
    write_class(call, survey, "ListNode", rust_list_node);
    write_class(call, survey, "TreeNode", rust_tree_node);
    if (survey->signature->style == CALL_SCRIPT)
        write_script(&call->statements, survey);
    else
        write_single_call(call, survey);
}

const struct binding binding_rust = {
    .language = "rust",
    .dialect = &dialect,
    .scalars =
        (const struct scalar[]){
            {VALUE_DOUBLE, "f64", " f64 "},
            {VALUE_LONG, "i64", " i64 u32 "},
            {VALUE_INT, "i32", " i32 "},
            {VALUE_BOOL, "bool", " bool "},
            {VALUE_STRING, "String", " String str "},
            {VALUE_CHAR, "char", " char "},
            {0},
        },
    .array_before = "Vec<",
    .array_after = ">",
    .declare = declare,
    .list_functions = survey_rust,
    .find_start = program_start_find_main,
    .has_classes = true,
    .respells_names = true,
    .other_types = " ( usize u64 u8 f32 ",
    .array_marks = " [ ",
    .array_generics = " Vec ",
    .wrappers = " Option Box Rc RefCell ",
    .start = "main",
    .any_start = "a main",
    .misfit = "has the wrong parameters or result",
    .template = rust_template,
    .placement = PLACEMENT_AFTER,
    .write_call = write_call,
};
