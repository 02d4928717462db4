/* Walks through a value in LeetCode's notation beside its type. */
#include "function/packing.h"

#include "base/text.h"
#include "function/nodes.h"

struct packer {
    struct buffer *packed;
    struct node_table nodes;
    const char *place;            /* for messages: "`nums`" */
    const struct notation *cycle; /* where the list that is being packed ends, or null */
    bool is_output;               /* which is only checked */
};

static void packer_release(struct packer *packer)
{
    node_table_release(&packer->nodes);
}

bool packing_integer(const struct notation *value, int64_t minimum, int64_t maximum,
                     int64_t *integer)
{
    return value->kind == NOTATION_NUMBER && text_to_integer(value->text.data, integer) &&
           *integer >= minimum && *integer <= maximum;
}

int packing_expected(const struct notation *value, const char *expected, struct error *error)
{
    AUTO_FREE char *found = notation_brief(value);
    error_set(error, ERROR_INPUT, "line %d: expected %s, got `%s`", value->line, expected, found);
    return -1;
}

static int misfit(const struct packer *packer, const struct notation *value, const char *expected,
                  struct error *error)
{
    AUTO_FREE char *phrase = xasprintf("%s for %s", expected, packer->place);
    return packing_expected(value, phrase, error);
}

static int put(struct packer *packer, const void *bytes, size_t size)
{
    buffer_append(packer->packed, bytes, size);
    return 0;
}

static int put_int(struct packer *packer, int64_t value)
{
    return put(packer, &(int32_t){(int32_t)value}, sizeof(int32_t));
}

static int pack_nodes(struct packer *packer, enum value_kind kind, const struct notation *value,
                      struct error *error)
{
    if (packer->is_output && kind == VALUE_LINKED_TREE)
        return value->kind == NOTATION_ARRAY ? 0 : misfit(packer, value, "an array", error);
    struct node_table *table = &packer->nodes;
    size_t first = table->all.count;
    int32_t root = NO_NODE;
    if (packer->cycle && value->kind != NOTATION_ARRAY)
        return misfit(packer, value, "an array", error);
    if (node_table_add(table, kind, value, &root, error) < 0 ||
        (packer->cycle && node_table_close_cycle(table, root, packer->cycle, error) < 0))
        return -1;
    put_int(packer, (int64_t)(table->all.count - first));
    for (size_t i = first; i < table->all.count; i++)
        put_int(packer, table->all.items[i].value);
    for (size_t i = first; i < table->all.count; i++) {
        put_int(packer, (int64_t)table->all.items[i].links.count);
        ARRAY_EACH (link, &table->all.items[i].links)
            put_int(packer, *link);
    }
    return put_int(packer, root);
}

static int pack_value(struct packer *packer, const struct value_type *type,
                      const struct notation *value, struct error *error);

static int pack_array(struct packer *packer, const struct value_type *item_type,
                      const struct notation *value, struct error *error)
{
    if (value->kind != NOTATION_ARRAY)
        return misfit(packer, value, "an array", error);
    put_int(packer, (int64_t)value->items.count);
    ARRAY_EACH (item, &value->items) {
        if (pack_value(packer, item_type, item, error) < 0)
            return -1;
    }
    return 0;
}

static enum value_kind own_kind(const struct notation *value)
{
    switch (value->kind) {
    case NOTATION_ARRAY:
        return VALUE_ARRAY;
    case NOTATION_BOOL:
        return VALUE_BOOL;
    case NOTATION_STRING:
        return VALUE_STRING;
    case NOTATION_NUMBER:
        return text_made_of(value->text.data, "+-" TEXT_DIGITS) ? VALUE_LONG : VALUE_DOUBLE;
    default:
        return VALUE_VOID;
    }
}

static int pack_any(struct packer *packer, const struct notation *value, struct error *error)
{
    struct value_type any = {.kind = VALUE_ANY};
    const struct value_type type = {.kind = own_kind(value), .item = &any};
    if (value->kind == NOTATION_ANYTHING || value->kind == NOTATION_LEVEL_END)
        return misfit(packer, value, "a value", error);
    buffer_append_char(packer->packed, (char)type.kind);
    return packer->is_output && type.kind == VALUE_LONG ? 0 /* it may have any size */
                                                        : pack_value(packer, &type, value, error);
}

static int pack_value(struct packer *packer, const struct value_type *type,
                      const struct notation *value, struct error *error)
{
    const char *text = buffer_text(&value->text);
    int64_t integer;
    double real;
    switch (type->kind) {
    case VALUE_INT: /* a result that is too narrow for the answer is simply wrong */
        return packing_integer(value, packer->is_output ? INT64_MIN : INT32_MIN,
                               packer->is_output ? INT64_MAX : INT32_MAX, &integer)
                   ? put_int(packer, integer)
                   : misfit(packer, value, "an int", error);
    case VALUE_LONG:
        return packing_integer(value, INT64_MIN, INT64_MAX, &integer)
                   ? put(packer, &integer, sizeof integer)
                   : misfit(packer, value, "an integer of 64 bits", error);
    case VALUE_DOUBLE:
        return value->kind == NOTATION_NUMBER && text_to_double(text, &real)
                   ? put(packer, &real, sizeof real)
                   : misfit(packer, value, "a number", error);
    case VALUE_BOOL:
        return value->kind == NOTATION_BOOL ? put(packer, &(uint8_t){text_equal(text, "true")}, 1)
                                            : misfit(packer, value, "true or false", error);
    case VALUE_CHAR:
        return value->kind == NOTATION_STRING && value->text.length == 1
                   ? put(packer, text, 1)
                   : misfit(packer, value, "one ASCII character in quotes", error);
    case VALUE_STRING:
        if (value->kind != NOTATION_STRING)
            return misfit(packer, value, "a string in quotes", error);
        put_int(packer, (int64_t)value->text.length);
        return put(packer, text, value->text.length);
    case VALUE_VOID:
        return value->kind == NOTATION_NULL ? 0 : misfit(packer, value, "null", error);
    case VALUE_ANY:
        return pack_any(packer, value, error);
    case VALUE_ARRAY:
        return pack_array(packer, type->item, value, error);
    default:
        return pack_nodes(packer, type->kind, value, error);
    }
}

static int pack_arguments(struct packer *packer, const struct signature *signature,
                          const struct notation *values, struct error *error)
{
    size_t count = signature->fields.count;
    if (values->kind != NOTATION_ARRAY || values->items.count != count) {
        AUTO_FREE char *phrase =
            xasprintf("%zu value%s for `%s`", count, text_plural(count), signature->names.items[0]);
        return packing_expected(values, phrase, error);
    }
    ARRAY_EACH (index, &signature->parameters) {
        const struct field *field = &signature->fields.items[*index];
        AUTO_FREE char *place = xasprintf("`%s`", field->name);
        bool has_cycle = count > signature->parameters.count && *index + 2 == count;
        packer->place = place;
        packer->cycle = has_cycle ? ARRAY_LAST(&values->items) : NULL;
        int status = pack_value(packer, &field->type, &values->items.items[*index], error);
        packer->place = NULL;
        if (status < 0)
            return -1;
    }
    return 0;
}

const struct signature *packing_find_callee(const struct signature *signature,
                                            const struct notation *names, size_t call)
{
    const char *name = buffer_text(&names->items.items[call].text);
    if (call == 0)
        return text_equal(name, signature->names.items[0]) ? signature : NULL;
    ARRAY_EACH (method, &signature->methods) {
        if (text_equal(name, method->names.items[0]))
            return method;
    }
    return NULL;
}

static int pack_script(struct packer *packer, const struct signature *signature,
                       const struct notation *input, struct error *error)
{
    if (!example_is_script(input))
        return packing_expected(input, "an array of names, and an array of arguments", error);
    const struct notation *names = &input->items.items[0];
    const struct notation *arguments = &input->items.items[1];
    if (arguments->items.count != names->items.count)
        return packing_expected(arguments, "as many arrays of arguments as there are names", error);
    put_int(packer, (int64_t)names->items.count - 1);
    for (size_t i = 0; i < names->items.count; i++) {
        const struct signature *callee = packing_find_callee(signature, names, i);
        if (!callee)
            return packing_expected(&names->items.items[i], "the class and then its methods",
                                    error);
        if (i > 0)
            put_int(packer, callee - signature->methods.items);
        if (pack_arguments(packer, callee, &arguments->items.items[i], error) < 0)
            return -1;
    }
    return 0;
}

int packing_pack_input(const struct signature *signature, const struct notation *input,
                       struct buffer *packed, struct error *error)
{
    AUTO(packer) packer = {.packed = packed};
    buffer_append_char(packed, '\0');
    return signature->style == CALL_SCRIPT ? pack_script(&packer, signature, input, error)
                                           : pack_arguments(&packer, signature, input, error);
}

static int check_result(const struct value_type *type, const struct notation *value,
                        struct error *error)
{
    AUTO(buffer) unused = {0};
    AUTO(packer) packer = {.packed = &unused, .place = "the output", .is_output = true};
    return pack_value(&packer, type, value, error);
}

static int check_script_results(const struct signature *signature, const struct notation *names,
                                const struct notation *results, struct error *error)
{
    if (results->items.count != names->items.count)
        return packing_expected(results, "an array with a result for each call", error);
    for (size_t i = 0; i < names->items.count; i++) {
        if (check_result(&packing_find_callee(signature, names, i)->result,
                         &results->items.items[i], error) < 0)
            return -1;
    }
    return 0;
}

int packing_check_example(const struct signature *signature, const struct printed_example *example,
                          struct error *error)
{
    AUTO(buffer) unused = {0};
    if (packing_pack_input(signature, &example->input, &unused, error) < 0)
        return -1;
    const struct notation *first = example->output.items.items;
    bool has_two = signature->shows_parameter && signature->result.kind != VALUE_VOID;
    if (example->output.items.count != (has_two ? 2 : 1))
        return packing_expected(
            &example->output,
            has_two ? "a result and an array as the output" : "one value as the output", error);
    if (signature->style == CALL_SCRIPT)
        return check_script_results(signature, example->input.items.items, first, error);
    if (signature->style == CALL_ROUND_TRIP)
        return check_result(&signature->methods.items->result, first, error);
    if (signature->shows_node_value)
        return first->kind == NOTATION_NULL
                   ? 0
                   : check_result(&(struct value_type){.kind = VALUE_INT}, first, error);
    if (signature->result.kind != VALUE_VOID && check_result(&signature->result, first, error) < 0)
        return -1;
    if (!signature->shows_parameter)
        return 0;
    const struct notation *changed = ARRAY_LAST(&example->output.items);
    struct notation used = *changed; /* without the _ at its end */
    while (has_two && used.items.count > 0 && ARRAY_LAST(&used.items)->kind == NOTATION_ANYTHING)
        used.items.count--;
    return check_result(&signature_parameter(signature, signature->shown_parameter)->type, &used,
                        error);
}
