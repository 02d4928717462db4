/* Ownership of signatures, and the names of their types. */
#include "model/signature.h"

#include "base/buffer.h"
#include "base/text.h"

static const struct {
    const char *name;
    enum value_kind kind;
    bool has_layout;
} kinds[] = {
    {"int", VALUE_INT, true},           {"long", VALUE_LONG, true},
    {"double", VALUE_DOUBLE, true},     {"bool", VALUE_BOOL, true},
    {"string", VALUE_STRING, true},     {"word", VALUE_WORD, true},
    {"char", VALUE_CHAR, false},        {"any", VALUE_ANY, false},
    {"void", VALUE_VOID, false},        {"ListNode", VALUE_LIST, false},
    {"TreeNode", VALUE_TREE, false},    {"Node", VALUE_RANDOM_LIST, false},
    {"Node", VALUE_LINKED_TREE, false}, {"Node", VALUE_NARY_TREE, false},
    {"Node", VALUE_GRAPH, false},
};

bool value_kind_is_node(enum value_kind kind)
{
    return kind != VALUE_ARRAY && text_ends_with(value_kind_name(kind), "Node");
}

void value_type_init(struct value_type *type, enum value_kind kind, int depth)
{
    for (; depth > 0; depth--, type = type->item) {
        type->kind = VALUE_ARRAY;
        type->item = xcalloc(1, sizeof *type->item);
    }
    type->kind = kind;
}

void value_type_release(struct value_type *type)
{
    if (type->item)
        value_type_release(type->item);
    free(TAKE(type->item));
}

int value_type_depth(const struct value_type *type)
{
    return type->item ? 1 + value_type_depth(type->item) : 0;
}

enum value_kind value_type_base(const struct value_type *type)
{
    return type->item ? value_type_base(type->item) : type->kind;
}

void signature_release(struct signature *signature)
{
    strlist_release(&signature->classes);
    strlist_release(&signature->names);
    ARRAY_EACH (field, &signature->fields) {
        free(field->name);
        value_type_release(&field->type);
    }
    ARRAY_RELEASE(&signature->fields);
    ARRAY_RELEASE(&signature->parameters);
    value_type_release(&signature->result);
    ARRAY_EACH (method, &signature->methods)
        signature_release(method);
    ARRAY_RELEASE(&signature->methods);
}

bool signature_has_class(const struct signature *signature, const char *name)
{
    bool found = text_equal(value_kind_name(value_type_base(&signature->result)), name);
    ARRAY_EACH (field, &signature->fields)
        found |= text_equal(value_kind_name(value_type_base(&field->type)), name);
    ARRAY_EACH (method, &signature->methods)
        found |= signature_has_class(method, name);
    return found;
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
        if (kinds[i].has_layout && text_equal(kinds[i].name, name)) {
            *kind = kinds[i].kind;
            return true;
        }
    }
    return false;
}

static void describe_type(struct buffer *text, const struct value_type *type)
{
    if (type->item)
        describe_type(text, type->item);
    buffer_append_text(text, type->item ? "[]" : value_kind_name(value_kind_seen(type->kind)));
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
