/* The list of bindings, and how they spell types and declarations. */
#include "function/binding.h"

#include <strings.h>

#include "base/text.h"

const struct binding *const bindings[] = {
    &binding_c,      &binding_cpp,        &binding_java,
    &binding_python, &binding_javascript, &binding_go,
    &binding_rust,   &binding_csharp,     NULL,
};

const struct binding *binding_find(const char *language)
{
    const struct binding *const *binding = bindings;
    while (*binding && !text_equal((*binding)->language, language))
        binding++;
    return *binding;
}

const struct dialect *binding_dialect(const struct binding *binding)
{
    return binding->dialect ? binding->dialect : dialect_find(binding->language);
}

bool binding_same_name(const struct binding *binding, const char *name, const char *declared)
{
    if (!binding->respells_names)
        return text_equal(name, declared);
    AUTO_FREE char *first = text_replaced(name, "_", "");
    AUTO_FREE char *second = text_replaced(declared, "_", "");
    return strcasecmp(first, second) == 0;
}

void call_release(struct call *call)
{
    buffer_release(&call->statements);
    buffer_release(&call->classes);
    free(call->owner);
    free(call->result);
    free(call->file);
    free(call->expected);
    free(call->label);
}

char *binding_type(const struct binding *binding, const struct value_type *type)
{
    if (type->item) {
        AUTO_FREE char *item = binding_type(binding, type->item);
        return xasprintf("%s%s%s", binding->array_before, item, binding->array_after);
    }
    for (const struct scalar *scalar = binding->scalars; scalar->spelling; scalar++) {
        if (scalar->kind == value_kind_seen(type->kind))
            return xstrdup(scalar->spelling);
    }
    return xstrdup(value_kind_name(type->kind));
}

char *binding_type_code(const struct value_type *type, bool layout)
{
    struct buffer code = {0};
    for (; type->item; type = type->item)
        buffer_append_char(&code, layout && type->extent.rule == EXTENT_COUNTED ? '#' : '[');
    buffer_append_char(&code, (char)(layout ? type->kind : value_kind_seen(type->kind)));
    return buffer_take(&code);
}

char *binding_result_code(const struct signature *signature)
{
    return signature->shows_node_value ? xstrdup("V") : binding_type_code(&signature->result, true);
}

char *binding_declare(const struct binding *binding, const struct signature *signature,
                      const char *name, const char *array_suffix)
{
    AUTO(parameter_list) list;
    AUTO(strlist) texts = {0};
    parameter_list_init(&list, binding, signature);
    ARRAY_EACH (parameter, &list.all) {
        AUTO_FREE char *type = binding_type(binding, parameter->type);
        strlist_addf(&texts, "%s%s %s", type, parameter->type->item ? array_suffix : "",
                     parameter->name);
    }
    AUTO_FREE char *result = binding_type(binding, &signature->result);
    AUTO_FREE char *parameters = strlist_join(&texts, ", ");
    return xasprintf("%s %s(%s)", result, name, parameters);
}

char *binding_name_parameters(const struct binding *binding, const struct signature *signature,
                              const char *separator)
{
    AUTO(strlist) texts = {0};
    for (size_t i = 0; i < signature->parameters.count; i++) {
        const struct field *parameter = signature_parameter(signature, i);
        AUTO_FREE char *type = binding_type(binding, &parameter->type);
        strlist_addf(&texts, "%s%s%s", parameter->name, separator, type);
    }
    return strlist_join(&texts, ", ");
}

void parameter_list_init(struct parameter_list *list, const struct binding *binding,
                         const struct signature *signature)
{
    static struct value_type size = {.kind = VALUE_INT};
    static struct value_type sizes = {.kind = VALUE_ARRAY, .item = &size};
    static struct value_type sizes_address = {.kind = VALUE_ARRAY, .item = &sizes};
    *list = (struct parameter_list){0};
    for (size_t i = 0; i < signature->parameters.count; i++) {
        const struct field *field = signature_parameter(signature, i);
        int lengths = binding->arrays_are_pointers ? value_type_depth(&field->type) : 0;
        ARRAY_PUSH(&list->all, {xstrdup(field->name), &field->type});
        if (lengths > 0)
            ARRAY_PUSH(&list->all, {xasprintf("%sSize", field->name), &size});
        if (lengths > 1)
            ARRAY_PUSH(&list->all, {xasprintf("%sColSize", field->name), &sizes});
    }
    int lengths = binding->arrays_are_pointers ? value_type_depth(&signature->result) : 0;
    if (lengths > 0)
        ARRAY_PUSH(&list->all, {xstrdup("returnSize"), &sizes});
    if (lengths > 1)
        ARRAY_PUSH(&list->all, {xstrdup("returnColumnSizes"), &sizes_address});
}

void parameter_list_release(struct parameter_list *list)
{
    ARRAY_EACH (parameter, &list->all)
        free(parameter->name);
    ARRAY_RELEASE(&list->all);
}
