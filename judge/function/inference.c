/* Turns written types into a signature, and finds what the examples' outputs stand for. */
#include "function/inference.h"

#include "base/text.h"
#include "function/binding.h"
#include "function/callee.h"

#define TYPE_ADVICE "state its type, as the site's template does"

static int refuse(const struct found_function *function, const char *subject, const char *fault,
                  struct error *error)
{
    return error_input(error, "%s:%d: %s of `%s` %s", function->source->given_name, function->line,
                       subject, function->name, fault);
}

static int take_type(struct value_type *type, const struct survey *survey,
                     const struct found_function *function, const char *subject,
                     const struct written_type *written, struct error *error)
{
    if (written->kind == WRITTEN_UNKNOWN && survey->binding->is_untyped)
        type->kind = VALUE_ANY;
    else if (written->kind == WRITTEN_UNKNOWN || written->kind == WRITTEN_OTHER)
        return refuse(function, subject, "has a type that the judge does not know", error);
    else
        value_type_init(type, written->kind, written->depth);
    return 0;
}

/* Takes the name and the types of FUNCTION, for the first COUNT of VALUES. */
static int take_function(struct signature *signature, const struct survey *survey,
                         const struct found_function *function, const struct notation *values,
                         size_t count, struct error *error)
{
    for (size_t i = 0; i < count; i++) {
        const struct written_parameter *parameter = callee_parameter(survey->binding, function, i);
        ARRAY_PUSH(&signature->parameters, i);
        ARRAY_PUSH(&signature->fields, {.name = xstrndup(parameter->name, parameter->name_length)});
        struct field *field = ARRAY_LAST(&signature->fields);
        AUTO_FREE char *subject = xasprintf("the parameter `%s`", field->name);
        if (take_type(&field->type, survey, function, subject, &parameter->type, error) < 0)
            return -1;
        if (field->type.kind == VALUE_VOID ||
            (parameter->type.kind == WRITTEN_UNKNOWN && survey->uses_nodes &&
             values->items.items[i].kind == NOTATION_ARRAY))
            return refuse(function, subject, "may be an array or a node; " TYPE_ADVICE, error);
    }
    return take_type(&signature->result, survey, function, "the result", &function->result, error);
}

/* NAME is the class's for its constructor. Returns null if none takes COUNT values. */
static const struct found_function *find_member(const struct survey *survey, const char *class,
                                                const char *name, size_t count)
{
    const struct binding *binding = survey->binding;
    const struct found_function *best = NULL;
    bool is_declared = false;
    ARRAY_EACH (function, &survey->declared) {
        bool is_named = function->is_constructor ? text_equal(name, class)
                                                 : binding_same_name(binding, name, function->name);
        if (!is_named || !text_equal(function->owner, class))
            continue;
        is_declared |= !function->is_implicit;
        if (callee_takes(binding, function, count) &&
            (!best || best->is_implicit || (best->is_private && !function->is_private)))
            best = function;
    }
    return best && best->is_implicit && is_declared ? NULL : best;
}

static bool has_member(const struct signature *signature, const char *name)
{
    bool found = strlist_contains(&signature->names, name);
    ARRAY_EACH (method, &signature->methods)
        found |= strlist_contains(&method->names, name);
    return found;
}

/* The first name of all is the class's. */
static int take_member(struct signature *signature, const struct survey *survey,
                       const struct notation *name, const struct notation *values,
                       struct error *error)
{
    const char *text = buffer_text(&name->text);
    struct signature *member = signature;
    if (has_member(signature, text))
        return 0;
    if (signature_present(signature)) {
        ARRAY_PUSH(&signature->methods, {0});
        member = ARRAY_LAST(&signature->methods);
    } else {
        strlist_add(&signature->classes, text);
    }
    strlist_add(&member->names, text);
    const char *class = signature->classes.items[0];
    size_t count = values->items.count;
    const struct found_function *function = find_member(survey, class, text, count);
    if (!function)
        return error_input(error,
                           "the example at line %d calls `%s` with %zu argument%s, but the "
                           "solution has no such %s",
                           name->line, text, count, text_plural(count),
                           member == signature ? "class" : "method");
    return take_function(member, survey, function, values, count, error);
}

static int infer_script(struct signature *signature, const struct survey *survey,
                        const struct examples *examples, struct error *error)
{
    signature->style = CALL_SCRIPT;
    ARRAY_EACH (example, &examples->all) {
        if (!example_is_script(&example->input))
            continue;
        const struct notation *names = &example->input.items.items[0];
        const struct notation *arguments = &example->input.items.items[1];
        const struct notation none = {0};
        for (size_t i = 0; i < names->items.count; i++) {
            const struct notation *values =
                i < arguments->items.count ? &arguments->items.items[i] : &none;
            if (take_member(signature, survey, &names->items.items[i], values, error) < 0)
                return -1;
        }
    }
    return 0;
}

static void copy_type(struct value_type *copy, const struct value_type *type)
{
    value_type_init(copy, value_type_base(type), value_type_depth(type));
}

static void take_inverse(struct signature *signature, const struct found_function *inverse)
{
    signature->style = CALL_ROUND_TRIP;
    ARRAY_PUSH(&signature->methods, {0});
    struct signature *method = signature->methods.items;
    strlist_add(&method->names, inverse->name);
    ARRAY_PUSH(&method->parameters, 0);
    ARRAY_PUSH(&method->fields, {.name = xstrdup("data")});
    copy_type(&method->fields.items->type, &signature->result);
    copy_type(&method->result, &signature->fields.items->type);
}

/* The output is the parameter that it names, or else the first that a function can change. */
static int show_parameter(struct signature *signature, const struct found_function *function,
                          const struct printed_example *example, struct error *error)
{
    const char *name = ARRAY_LAST(&example->output.items)->name;
    for (size_t i = 0; i < signature->parameters.count; i++) {
        const struct notation *value = &example->input.items.items[i];
        if (value->kind == NOTATION_ARRAY && (!name || text_equal(name, value->name))) {
            signature->shows_parameter = true;
            signature->shown_parameter = i;
            return 0;
        }
    }
    return refuse(function, "no parameter", "can hold the output that the examples show", error);
}

static bool takes_node(const struct signature *signature)
{
    bool found = false;
    ARRAY_EACH (field, &signature->fields)
        found |= value_kind_is_node(value_type_base(&field->type));
    return found;
}

static int infer_output(struct signature *signature, const struct found_function *function,
                        const struct examples *examples, struct error *error)
{
    const struct printed_example *first = examples->all.items;
    enum notation_kind kind = first->output.items.items->kind;
    if (function->result.kind == WRITTEN_UNKNOWN && function->never_returns)
        return refuse(function, "the result", "is missing; if it works in place, write `-> None`",
                      error);
    if (function->result.kind == WRITTEN_UNKNOWN && takes_node(signature) &&
        kind != NOTATION_BOOL && kind != NOTATION_STRING)
        return refuse(function, "the result", "may be a node; " TYPE_ADVICE, error);
    ARRAY_EACH (example, &examples->all)
        signature->shows_node_value |= value_kind_is_node(signature->result.kind) &&
                                       example->output.items.items->kind == NOTATION_NUMBER;
    if (signature->result.kind == VALUE_VOID ||
        (first->output.items.count == 2 && ARRAY_LAST(&first->output.items)->name))
        return show_parameter(signature, function, first, error);
    return 0;
}

int signature_infer(struct signature *signature, const struct survey *survey,
                    const struct examples *examples, const char *wanted, struct strlist *notes,
                    struct error *error)
{
    const struct notation *input = &examples->all.items->input;
    signature->in_notation = true;
    if (example_is_script(input) && !wanted)
        return infer_script(signature, survey, examples, error);

    struct callee callee;
    if (callee_choose(&callee, survey, input, wanted, error) < 0)
        return -1;
    const struct found_function *function = callee.function;
    size_t count = callee_count_arguments(survey->binding, function, input);
    strlist_add(&signature->classes, function->owner ? function->owner : "Solution");
    strlist_add(&signature->names, function->name);
    if (take_function(signature, survey, function, input, count, error) < 0)
        return -1;
    if (count < input->items.count)
        ARRAY_PUSH(&signature->fields, {xstrdup("pos"), {.kind = VALUE_INT}});
    if (callee.inverse) {
        take_inverse(signature, callee.inverse);
        strlist_addf(notes, "the output is what `%s` made of the result of `%s`",
                     callee.inverse->name, function->name);
        return 0;
    }
    if (callee.has_rivals)
        strlist_addf(notes, "the examples were given to `%s`", function->name);
    return infer_output(signature, function, examples, error);
}
