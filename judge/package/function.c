/* Reads a signature: first the types as they are written, then their order in the input. */
#include "package/function.h"

#include <string.h>

#include "base/text.h"

#define NAME_CHARACTERS TEXT_DIGITS "_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

enum {
    MOST_PARAMETERS = 32
};

/* A type as it is written: "int[rows][]" has the lengths "rows" and "". */
struct spelling {
    enum value_kind kind;
    struct strlist lengths;
};

static void spelling_release(struct spelling *spelling)
{
    strlist_release(&spelling->lengths);
}

static bool is_name(const char *text)
{
    return text_made_of(text, NAME_CHARACTERS) && !strchr(TEXT_DIGITS, *text);
}

static int check_name(const struct node *place, const char *name, struct error *error)
{
    if (!is_name(name) || text_equal(name, "main"))
        return node_error(place, error, "\"%s\" cannot be used as a name", name);
    return 0;
}

static int read_names(const struct node *node, struct strlist *names, struct error *error)
{
    if (node_words(node, names, error) < 0)
        return -1;
    if (names->count == 0)
        return node_error(node, error, "%s is empty", node->key);
    ARRAY_EACH (name, names) {
        if (check_name(node, *name, error) < 0)
            return -1;
    }
    return 0;
}

static int read_spelling(const struct node *node, struct spelling *spelling, struct error *error)
{
    if (node->kind != NODE_SCALAR)
        return node_error(node, error, "%s needs a type, such as int or string[]", node->key);
    const char *rest = node->text + strcspn(node->text, "[");
    AUTO_FREE char *kind = xstrndup(node->text, (size_t)(rest - node->text));
    if (!value_kind_find(kind, &spelling->kind))
        return node_error(
            node, error, "\"%s\" is not a type; use int, long, double, bool, string or word", kind);
    while (*rest) {
        size_t length = strspn(rest + 1, NAME_CHARACTERS);
        if (*rest != '[' || rest[length + 1] != ']')
            return node_error(
                node, error, "\"%s\" is not a type such as int[], int[n] or int[n][2]", node->text);
        if (spelling->lengths.count == VALUE_MOST_DEPTH)
            return node_error(node, error, "an array may have at most %d levels", VALUE_MOST_DEPTH);
        strlist_add_take(&spelling->lengths, xstrndup(rest + 1, length));
        rest += length + 2;
    }
    return 0;
}

/* Makes TYPE an array, and returns the type of its items. */
static struct value_type *add_level(struct value_type *type, struct extent extent)
{
    struct value_type *item = xcalloc(1, sizeof *item);
    item->kind = type->kind;
    *type = (struct value_type){VALUE_ARRAY, item, extent};
    return item;
}

static int read_result(struct value_type *type, const struct node *node, struct error *error)
{
    AUTO(spelling) spelling = {0};
    if (read_spelling(node, &spelling, error) < 0)
        return -1;
    type->kind = spelling.kind;
    ARRAY_EACH (length, &spelling.lengths) {
        if (**length && !text_equal(*length, "count"))
            return node_error(node, error, "a result's array is written [] or [count], not [%s]",
                              *length);
        type = add_level(type, (struct extent){**length ? EXTENT_COUNTED : EXTENT_UNWRITTEN, 0});
    }
    return 0;
}

/* Lists each parameter, after those of its named lengths that have not come yet. */
static int list_fields(struct strlist *names, const struct node *parameters, struct error *error)
{
    ARRAY_EACH (parameter, &parameters->children) {
        AUTO(spelling) spelling = {0};
        if (check_name(parameter, parameter->key, error) < 0 ||
            read_spelling(parameter, &spelling, error) < 0)
            return -1;
        ARRAY_EACH (length, &spelling.lengths) {
            if (is_name(*length))
                strlist_add_unique(names, *length);
        }
        strlist_add_unique(names, parameter->key);
    }
    return 0;
}

/* Puts NAMES in the order that INPUT states, if it is there. */
static int reorder_fields(struct strlist *names, const struct node *input, struct error *error)
{
    AUTO(strlist) stated = {0};
    AUTO(strlist) seen = {0};
    if (!node_given(input))
        return 0;
    if (node_words(input, &stated, error) < 0)
        return -1;
    ARRAY_EACH (name, &stated) {
        if (!strlist_contains(names, *name))
            return node_error(input, error, "\"%s\" is neither a parameter nor a length", *name);
        if (strlist_contains(&seen, *name))
            return node_error(input, error, "input has \"%s\" twice", *name);
        strlist_add(&seen, *name);
    }
    ARRAY_EACH (name, names) {
        if (!strlist_contains(&stated, *name))
            return node_error(input, error, "input lacks \"%s\"", *name);
    }
    return node_words(input, names, error);
}

/* The number of fields if there is no such field yet. */
static size_t find_field(const struct signature *signature, const char *name)
{
    size_t index = 0;
    while (index < signature->fields.count &&
           !text_equal(signature->fields.items[index].name, name))
        index++;
    return index;
}

static int read_extent(struct extent *extent, const struct signature *signature, const char *length,
                       const struct node *place, struct error *error)
{
    if (*length == '\0') {
        extent->rule = EXTENT_COUNTED;
        return 0;
    }
    if (!is_name(length)) {
        int64_t number;
        if (!text_to_integer(length, &number) || number > VALUE_MOST_LENGTH)
            return node_error(place, error, "a length is a name or a number up to %d, not \"%s\"",
                              VALUE_MOST_LENGTH, length);
        *extent = (struct extent){EXTENT_FIXED, (size_t)number};
        return 0;
    }
    *extent = (struct extent){EXTENT_FIELD, find_field(signature, length)};
    if (extent->number == signature->fields.count)
        return node_error(place, error, "the length \"%s\" must come before \"%s\" in the input",
                          length, place->key);
    if (signature->fields.items[extent->number].type.kind != VALUE_INT)
        return node_error(place, error, "the length \"%s\" must be an int", length);
    return 0;
}

/* PARAMETER is null for a length that the function is not given. */
static int add_field(struct signature *signature, const char *name, const struct node *parameter,
                     struct error *error)
{
    AUTO(spelling) spelling = {.kind = VALUE_INT};
    if (parameter && read_spelling(parameter, &spelling, error) < 0)
        return -1;
    AUTO(value_type) type = {.kind = spelling.kind};
    struct value_type *innermost = &type;
    ARRAY_EACH (length, &spelling.lengths) {
        struct extent extent = {0};
        if (read_extent(&extent, signature, *length, parameter, error) < 0)
            return -1;
        innermost = add_level(innermost, extent);
    }
    ARRAY_PUSH(&signature->fields, {xstrdup(name), type});
    type.item = NULL;
    return 0;
}

static int read_parameters(struct signature *signature, const struct node *parameters,
                           const struct node *input, struct error *error)
{
    AUTO(strlist) names = {0};
    if (node_check_map(parameters, NULL, error) < 0)
        return -1;
    if (parameters->children.count == 0 || parameters->children.count > MOST_PARAMETERS)
        return node_error(parameters, error, "a function has from 1 to %d parameters",
                          MOST_PARAMETERS);
    if (list_fields(&names, parameters, error) < 0 || reorder_fields(&names, input, error) < 0)
        return -1;
    ARRAY_EACH (name, &names) {
        if (add_field(signature, *name, node_get(parameters, *name), error) < 0)
            return -1;
    }
    ARRAY_EACH (parameter, &parameters->children)
        ARRAY_PUSH(&signature->parameters, find_field(signature, parameter->key));
    return 0;
}

int function_read(struct signature *signature, const struct node *function, struct error *error)
{
    static const char *const keys[] = {"class", "name", "parameters", "input", "returns", NULL};
    static const char *const required[] = {"name", "parameters", "returns"};
    if (node_check_map(function, keys, error) < 0)
        return -1;
    for (size_t i = 0; i < COUNT_OF(required); i++) {
        if (!node_given(node_get(function, required[i])))
            return node_error(function, error, "function needs \"%s\"", required[i]);
    }

    strlist_add(&signature->classes, "Solution");
    if (read_names(node_get(function, "class"), &signature->classes, error) < 0 ||
        read_names(node_get(function, "name"), &signature->names, error) < 0 ||
        read_parameters(signature, node_get(function, "parameters"), node_get(function, "input"),
                        error) < 0)
        return -1;
    return read_result(&signature->result, node_get(function, "returns"), error);
}
