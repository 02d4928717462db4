/* Writes the statements that read the input and call the function. Field N is held in judge_N. */
#include "function/driver_call.h"

#include "base/buffer.h"
#include "base/text.h"

static const char *c_member(enum value_kind kind, int depth)
{
    if (depth > 0 || kind == VALUE_STRING || kind == VALUE_WORD)
        return "pointer";
    return value_kind_name(kind);
}

/* A vector<long> is no vector<long long>, so the user's own choice of the two is followed. */
static char *cpp_type(const struct value_type *type, const struct written_type *written)
{
    AUTO_FREE char *text = declaration_type(BINDING_CPP, type->kind, type->depth, "std::");
    if (!written)
        return TAKE(text);
    if (written->kind == VALUE_LONG && type->depth == 0)
        return xstrdup(written->short_long ? "long" : "long long");
    return text_replaced(text, "long long", written->short_long ? "long" : "long long");
}

/* Null if the field is no parameter. */
static const struct written_type *written_type_of(const struct survey *survey, size_t field)
{
    for (size_t i = 0; i < survey->signature->parameters.count; i++) {
        if (survey->signature->parameters.items[i] == field)
            return &survey->function.parameters.items[i];
    }
    return NULL;
}

static void append_length(struct buffer *text, enum binding binding, const struct extent *extent)
{
    if (extent->rule == EXTENT_FIXED)
        buffer_printf(text, ", %zu", extent->number);
    else if (extent->rule == EXTENT_FIELD)
        buffer_printf(text, ", %sjudge_%zu%s", binding == BINDING_JAVA ? "(Integer) " : "",
                      extent->number, binding == BINDING_C ? ".judge_int" : "");
    else
        buffer_append_text(text, ", -1");
}

static void append_reading(struct buffer *text, const struct survey *survey, size_t index)
{
    const struct value_type *type = &survey->signature->fields.items[index].type;
    enum binding binding = survey->binding;
    if (binding == BINDING_C) {
        buffer_printf(text, "    struct judge_value judge_%zu = judge_read", index);
    } else if (binding == BINDING_CPP) {
        AUTO_FREE char *name = cpp_type(type, written_type_of(survey, index));
        buffer_printf(text, "    auto judge_%zu = judge_driver::judge_take<%s>", index, name);
    } else {
        buffer_printf(text, "    %sjudge_%zu = read", binding == BINDING_JAVA ? "    Object " : "",
                      index);
    }
    buffer_printf(text, "('%c', %d", type->kind, type->depth);
    for (int level = 0; level < VALUE_MOST_DEPTH; level++)
        append_length(text, binding, &type->extents[level]);
    buffer_append_text(text, binding == BINDING_PYTHON ? ")\n" : ");\n");
}

static char *argument_text(enum binding binding, const struct parameter *parameter)
{
    if (binding != BINDING_C)
        return xasprintf("judge_%zu", parameter->field);
    const char *member = parameter->part == PART_VALUE ? c_member(parameter->kind, parameter->depth)
                         : parameter->part == PART_SIZE ? "size"
                                                        : "row_sizes";
    if (parameter->field == PARAMETER_OF_RESULT)
        return xasprintf("&judge_result.judge_%s", member);
    return xasprintf("judge_%zu.judge_%s", parameter->field, member);
}

static char *callee_text(enum binding binding, const struct candidate *function)
{
    if (!function->owner)
        return xasprintf("%s%s", binding == BINDING_CPP ? "::" : "", function->name);
    if (binding == BINDING_CPP) /* on the heap, since it may hold large arrays */
        return xasprintf("(new ::%s())->%s", function->owner, function->name);
    return xasprintf("%s().%s", function->owner, function->name);
}

static char *result_text(const struct survey *survey)
{
    const struct value_type *type = &survey->signature->result;
    if (survey->binding == BINDING_CPP)
        return cpp_type(type, &survey->function.result);
    if (survey->binding != BINDING_C)
        return declaration_type(survey->binding, type->kind, type->depth, "");

    /* The result may be wider than an int, and must not be cut down to the right answer. */
    const char *member = c_member(type->kind, type->depth);
    return xasprintf("judge_%s = %s", text_equal(member, "int") ? "long" : member,
                     text_equal(member, "pointer") ? "(void *)" : "");
}

static char *layout_text(const struct value_type *type)
{
    bool widened = type->kind == VALUE_INT && type->depth == 0;
    return xasprintf("'%c', %d, %d, %d", widened ? VALUE_LONG : type->kind, type->depth,
                     type->extents[0].rule == EXTENT_COUNTED,
                     type->extents[1].rule == EXTENT_COUNTED);
}

void driver_call_init(struct driver_call *call, const struct survey *survey)
{
    struct buffer reading = {0};
    for (size_t i = 0; i < survey->signature->fields.count; i++)
        append_reading(&reading, survey, i);

    AUTO(parameter_list) parameters;
    AUTO(strlist) arguments = {0};
    AUTO(strlist) types = {0};
    parameter_list_init(&parameters, survey->binding, survey->signature);
    ARRAY_EACH (parameter, &parameters.all) {
        strlist_add_take(&arguments, argument_text(survey->binding, parameter));
        strlist_addf(&types, "\"%c%.*s\"",
                     parameter->kind == VALUE_WORD ? VALUE_STRING : parameter->kind,
                     parameter->depth, "[[");
    }
    *call = (struct driver_call){
        .reading = buffer_take(&reading),
        .callee = callee_text(survey->binding, &survey->function),
        .arguments = strlist_join(&arguments, ", "),
        .types = strlist_join(&types, ", "),
        .result = result_text(survey),
        .layout = layout_text(&survey->signature->result),
    };
}

void driver_call_release(struct driver_call *call)
{
    free(call->reading);
    free(call->callee);
    free(call->arguments);
    free(call->types);
    free(call->result);
    free(call->layout);
}
