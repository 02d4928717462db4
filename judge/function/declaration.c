/* Spells types and declarations. */
#include "function/declaration.h"

#include "base/text.h"

static const struct spellings {
    const char *language;
    const char *int_type, *long_type, *double_type, *bool_type, *string_type;
    const char *array_before, *array_after;
} table[] = {
    [BINDING_C] = {"c", "int", "long long", "double", "bool", "char*", "", "*"},
    [BINDING_CPP] = {"cpp", "int", "long long", "double", "bool", "string", "vector<", ">"},
    [BINDING_JAVA] = {"java", "int", "long", "double", "boolean", "String", "", "[]"},
    [BINDING_PYTHON] = {"python3", "int", "int", "float", "bool", "str", "List[", "]"},
};

enum binding binding_find(const char *language)
{
    enum binding binding = BINDING_C;
    while (binding < BINDING_NONE && !text_equal(table[binding].language, language))
        binding++;
    return binding;
}

const char *binding_language(enum binding binding)
{
    return table[binding].language;
}

char *declaration_type(enum binding binding, enum value_kind kind, int depth, const char *scope)
{
    const struct spellings *spellings = &table[binding];
    if (depth > 0) {
        AUTO_FREE char *item = declaration_type(binding, kind, depth - 1, scope);
        return xasprintf("%s%s%s%s", scope, spellings->array_before, item, spellings->array_after);
    }
    switch (kind) {
    case VALUE_INT:
        return xstrdup(spellings->int_type);
    case VALUE_LONG:
        return xstrdup(spellings->long_type);
    case VALUE_DOUBLE:
        return xstrdup(spellings->double_type);
    case VALUE_BOOL:
        return xstrdup(spellings->bool_type);
    default:
        return xasprintf("%s%s", scope, spellings->string_type);
    }
}

void parameter_list_init(struct parameter_list *list, enum binding binding,
                         const struct signature *signature)
{
    *list = (struct parameter_list){0};
    ARRAY_EACH (index, &signature->parameters) {
        const struct field *field = &signature->fields.items[*index];
        int depth = field->type.depth;
        ARRAY_PUSH(&list->all, {xstrdup(field->name), field->type.kind, depth, *index, PART_VALUE});
        if (binding == BINDING_C && depth > 0)
            ARRAY_PUSH(&list->all,
                       {xasprintf("%sSize", field->name), VALUE_INT, 0, *index, PART_SIZE});
        if (binding == BINDING_C && depth > 1)
            ARRAY_PUSH(&list->all,
                       {xasprintf("%sColSize", field->name), VALUE_INT, 1, *index, PART_ROW_SIZES});
    }
    if (binding == BINDING_C && signature->result.depth > 0)
        ARRAY_PUSH(&list->all,
                   {xstrdup("returnSize"), VALUE_INT, 1, PARAMETER_OF_RESULT, PART_SIZE});
    if (binding == BINDING_C && signature->result.depth > 1)
        ARRAY_PUSH(&list->all, {xstrdup("returnColumnSizes"), VALUE_INT, 2, PARAMETER_OF_RESULT,
                                PART_ROW_SIZES});
}

void parameter_list_release(struct parameter_list *list)
{
    ARRAY_EACH (parameter, &list->all)
        free(parameter->name);
    ARRAY_RELEASE(&list->all);
}

static char *parameters_text(enum binding binding, const struct signature *signature, bool method)
{
    AUTO(parameter_list) list;
    AUTO(strlist) texts = {0};
    parameter_list_init(&list, binding, signature);
    if (binding == BINDING_PYTHON && method)
        strlist_add(&texts, "self");
    ARRAY_EACH (parameter, &list.all) {
        AUTO_FREE char *type = declaration_type(binding, parameter->kind, parameter->depth, "");
        bool by_reference = binding == BINDING_CPP && parameter->depth > 0;
        if (binding == BINDING_PYTHON)
            strlist_addf(&texts, "%s: %s", parameter->name, type);
        else
            strlist_addf(&texts, "%s%s %s", type, by_reference ? "&" : "", parameter->name);
    }
    return strlist_join(&texts, ", ");
}

char *declaration_text(enum binding binding, const struct signature *signature, const char *owner,
                       const char *name)
{
    const struct value_type *type = &signature->result;
    AUTO_FREE char *result = declaration_type(binding, type->kind, type->depth, "");
    AUTO_FREE char *parameters = parameters_text(binding, signature, owner != NULL);
    AUTO_FREE char *head = binding == BINDING_PYTHON
                               ? xasprintf("def %s(%s) -> %s", name, parameters, result)
                               : xasprintf("%s %s(%s)", result, name, parameters);
    if (!owner || binding == BINDING_C)
        return TAKE(head);
    if (binding == BINDING_PYTHON)
        return xasprintf("class %s: %s", owner, head);
    if (binding == BINDING_JAVA)
        return xasprintf("class %s { public %s }", owner, head);
    return xasprintf("class %s { public: %s; };", owner, head);
}
