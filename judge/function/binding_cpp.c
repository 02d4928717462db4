/* Functions in C++. The driver's templates read and write a value by its type. */
#include "function/binding.h"

#include "base/embed.h"

EMBED(cpp_template, "function/drivers/driver.cpp.in");
EMBED(cpp_notation, "function/drivers/notation.cpp.in");
EMBED(cpp_classes, "function/drivers/classes.cpp.in");

static char *declare(const struct signature *signature, const char *owner, const char *name)
{
    AUTO_FREE char *head = binding_declare(&binding_cpp, signature, name, "&");
    return owner ? xasprintf("class %s { public: %s; };", owner, head) : TAKE(head);
}

/* A vector<long> is no vector<long long>, so the user's own choice of the two is followed. */
static char *driver_type(const struct value_type *type, const struct written_type *written)
{
    if (type->item) {
        AUTO_FREE char *item = driver_type(type->item, written);
        return xasprintf("std::vector<%s>", item);
    }
    if (value_kind_is_node(type->kind))
        return xasprintf("%s *", value_kind_name(type->kind));
    if (type->kind == VALUE_LONG && written->short_long)
        return xstrdup("long");
    return value_kind_seen(type->kind) == VALUE_STRING ? xstrdup("std::string")
                                                       : binding_type(&binding_cpp, type);
}

/* The user may have a long for an int. A result is then not to be cut down to the right answer. */
static char *held_type(const struct value_type *type, const struct written_type *written)
{
    static const struct value_type wide = {.kind = VALUE_LONG};
    return driver_type(!type->item && written->kind == VALUE_LONG ? &wide : type, written);
}

/* Returns the arguments of the call. */
static char *write_reading(struct buffer *out, const struct signature *signature,
                           const struct found_function *function)
{
    AUTO(strlist) arguments = {0};
    for (size_t i = 0; i < signature->parameters.count; i++) {
        const struct value_type *type = &signature_parameter(signature, i)->type;
        AUTO_FREE char *held = held_type(type, &function->parameters.items[i].type);
        AUTO_FREE char *code = binding_type_code(type, false);
        buffer_printf(out, "    auto judge_%zu = judge_driver::judge_take<%s>(\"%s\");\n", i, held,
                      code);
        strlist_addf(&arguments, "judge_%zu", i);
    }
    return strlist_join(&arguments, ", ");
}

/* Evaluates EXPRESSION, which calls FUNCTION, and writes any result. */
static void write_result(struct buffer *out, const struct signature *signature,
                         const struct found_function *function, const char *expression)
{
    AUTO_FREE char *held = held_type(&signature->result, &function->result);
    AUTO_FREE char *code = binding_result_code(signature);
    if (signature->result.kind == VALUE_VOID)
        buffer_printf(out, "    %s;\n", expression);
    else
        buffer_printf(out, "    judge_driver::judge_give<%s>(%s, \"%s\");\n", held, expression,
                      code);
}

static void write_script(struct buffer *out, const struct survey *survey)
{
    buffer_append_text(out, "    signed judge_calls = judge_read(\"i\").judge_int;\n");
    AUTO_FREE char *arguments = write_reading(out, survey->signature, &survey->function);
    buffer_printf(out,
                  "    auto judge_object = new ::%s(%s);\n"
                  "    judge_write_label(\"[null\");\n"
                  "    while (judge_calls-- > 0) {\n"
                  "    judge_write_label(\",\");\n"
                  "    switch (judge_read(\"i\").judge_int) {\n",
                  survey->function.owner, arguments);
    for (size_t i = 0; i < survey->methods.count; i++) {
        const struct signature *signature = &survey->signature->methods.items[i];
        const struct found_function *method = &survey->methods.items[i];
        buffer_printf(out, "    case %zu: {\n", i);
        AUTO_FREE char *passed = write_reading(out, signature, method);
        AUTO_FREE char *expression = xasprintf("judge_object->%s(%s)", method->name, passed);
        write_result(out, signature, method, expression);
        if (signature->result.kind == VALUE_VOID)
            buffer_append_text(out, "    judge_write_word(\"null\");\n");
        buffer_append_text(out, "    break;\n    }\n");
    }
    buffer_append_text(out,
                       "    }\n    }\n    (void)judge_object;\n    judge_write_label(\"]\");\n");
}

/* Types that the survey could not see through are refused at the function's own line. */
static void write_type_check(struct call *call, const struct survey *survey, const char *expression)
{
    AUTO_FREE char *held = held_type(&survey->signature->result, &survey->function.result);
    buffer_printf(&call->statements,
                  "#line %d %s\n"
                  "    static_assert(judge_driver::judge_fits<decltype(%s), %s>::value, %s);\n"
                  "#line 1 \"<driver>\"\n",
                  survey->function.line, call->file, expression, held, call->expected);
}

static void write_single_call(struct call *call, const struct survey *survey)
{
    const struct signature *signature = survey->signature;
    const struct found_function *function = &survey->function;
    struct buffer *out = &call->statements;
    AUTO_FREE char *arguments = write_reading(out, signature, function);

    /* The object is on the heap, since it may hold large arrays. */
    const char *scope = function->owner ? "judge_object->" : "::";
    if (function->owner)
        buffer_printf(out, "    auto judge_object = new ::%s();\n", function->owner);
    AUTO_FREE char *expression = xasprintf("%s%s(%s)", scope, function->name, arguments);
    write_type_check(call, survey, expression);
    if (signature->style == CALL_ROUND_TRIP) {
        buffer_printf(out, "    auto judge_data = %s;\n", expression);
        replace_take(&expression,
                     xasprintf("%s%s(judge_data)", scope, survey->methods.items->name));
        write_result(out, signature->methods.items, survey->methods.items, expression);
    } else {
        write_result(out, signature, function, expression);
    }
    if (signature->shows_parameter) {
        size_t shown = signature->shown_parameter;
        AUTO_FREE char *code =
            binding_type_code(&signature_parameter(signature, shown)->type, true);
        buffer_printf(out, "    judge_write_label(%s);\n", call->label);
        buffer_printf(out, "    judge_driver::judge_give(judge_%zu, \"%s\");\n", shown, code);
    }
}

static void write_call(struct call *call, const struct survey *survey)
{
    if (survey->signature->in_notation) {
        for (const char *const *name = node_classes; *name; name++) {
            if (survey_lacks_class(survey, *name))
                buffer_printf(&call->classes, "#define JUDGE_LACKS_%s\n", *name);
        }
        buffer_append_text(&call->classes, cpp_classes);
        buffer_append_text(&call->statements, "    judge_use_notation();\n");
    }
    if (survey->signature->style == CALL_SCRIPT)
        write_script(&call->statements, survey);
    else
        write_single_call(call, survey);
}

const struct binding binding_cpp = {
    .language = "cpp",
    .scalars =
        (const struct scalar[]){
            {VALUE_DOUBLE, "double", " double "},
            {VALUE_LONG, "long long", " long int64_t uint32_t "},
            {VALUE_INT, "int", " int int32_t "},
            {VALUE_BOOL, "bool", " bool "},
            {VALUE_STRING, "string", " string "},
            {VALUE_CHAR, "char", " char "},
            {VALUE_VOID, "void", " void "},
            {0},
        },
    .array_before = "vector<",
    .array_after = ">",
    .declare = declare,
    .list_functions = survey_braces,
    .has_classes = true,
    .has_all_nodes = true,
    .obeys_private = true,
    .other_types = " short unsigned float ",
    .array_marks = "",
    .array_generics = " vector ",
    .start = "main",
    .any_start = "a main",
    .misfit = "has the wrong parameters or result",
    .template = cpp_template,
    .notation_template = cpp_notation,
    .write_call = write_call,
};
