/* Ownership of signatures, and the names of their types. */
#include "model/signature.h"

#include "base/buffer.h"
#include "base/text.h"

static const struct {
    enum value_kind kind;
    const char *name;
} kinds[] = {
    {VALUE_INT, "int"},   {VALUE_LONG, "long"},     {VALUE_DOUBLE, "double"},
    {VALUE_BOOL, "bool"}, {VALUE_STRING, "string"}, {VALUE_WORD, "word"},
};

void signature_release(struct signature *signature)
{
    strlist_release(&signature->classes);
    strlist_release(&signature->names);
    ARRAY_EACH (field, &signature->fields)
        free(field->name);
    ARRAY_RELEASE(&signature->fields);
    ARRAY_RELEASE(&signature->parameters);
}

const char *value_kind_name(enum value_kind kind)
{
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (kinds[i].kind == kind)
            return kinds[i].name;
    }
    abort();
}

bool value_kind_find(const char *name, enum value_kind *kind)
{
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (text_equal(kinds[i].name, name)) {
            *kind = kinds[i].kind;
            return true;
        }
    }
    return false;
}

static void describe_type(struct buffer *text, const struct value_type *type)
{
    buffer_append_text(text, value_kind_name(type->kind == VALUE_WORD ? VALUE_STRING : type->kind));
    for (int level = 0; level < type->depth; level++)
        buffer_append_text(text, "[]");
}

char *signature_describe(const struct signature *signature)
{
    struct buffer text = {0};
    buffer_printf(&text, "%s(", signature->names.items[0]);
    for (size_t i = 0; i < signature->parameters.count; i++) {
        const struct field *parameter = signature_parameter(signature, i);
        buffer_printf(&text, "%s%s: ", i > 0 ? ", " : "", parameter->name);
        describe_type(&text, &parameter->type);
    }
    buffer_append_text(&text, ") -> ");
    describe_type(&text, &signature->result);
    return buffer_take(&text);
}
