/* Functions in C++. The driver's templates read and write a value by its type. */
#include "function/binding.h"

#include "base/embed.h"

EMBED(cpp_template, "function/drivers/driver.cpp.in");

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

static void write_call(struct call *call, const struct survey *survey)
{
    const struct found_function *function = &survey->function;
    for (size_t i = 0; i < survey->signature->parameters.count; i++) {
        const struct value_type *type = &signature_parameter(survey->signature, i)->type;
        AUTO_FREE char *held = held_type(type, &function->parameters.items[i]);
        AUTO_FREE char *code = binding_type_code(type, false);
        buffer_printf(&call->reading, "    auto judge_%zu = judge_driver::judge_take<%s>(%s);\n", i,
                      held, code);
        strlist_addf(&call->arguments, "judge_%zu", i);
    }
    call->result = held_type(&survey->signature->result, &function->result);

    /* The object is on the heap, since it may hold large arrays. */
    call->callee = function->owner ? xasprintf("(new ::%s())->%s", function->owner, function->name)
                                   : xasprintf("::%s", function->name);
}

const struct binding binding_cpp = {
    .language = "cpp",
    .scalars =
        (const struct scalar[]){
            {VALUE_DOUBLE, "double", " double "},
            {VALUE_LONG, "long long", " long int64_t "},
            {VALUE_INT, "int", " int int32_t "},
            {VALUE_BOOL, "bool", " bool "},
            {VALUE_STRING, "string", " string "},
            {0},
        },
    .array_before = "vector<",
    .array_after = ">",
    .declare = declare,
    .find_function = survey_braces,
    .has_classes = true,
    .obeys_private = true,
    .other_types = " void short unsigned float char ",
    .array_marks = "",
    .array_generics = " vector ",
    .start = "main",
    .any_start = "a main",
    .misfit = "has the wrong parameters or result",
    .template = cpp_template,
    .write_call = write_call,
};
