/* Typed values from the nodes of a document. */
#include "codec/yaml.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>
#include <sys/param.h>

#include "base/text.h"

const struct node *node_get(const struct node *map, const char *key)
{
    if (!map || map->kind != NODE_MAP)
        return NULL;
    ARRAY_EACH (child, &map->children) {
        if (text_equal(child->key, key))
            return child;
    }
    return NULL;
}

void node_set_error(const struct node *node, struct error *error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    AUTO_FREE char *cause = xvasprintf(format, arguments);
    va_end(arguments);
    error_set(error, ERROR_INPUT, "%s:%d: %s", node->file, node->line, cause);
}

static int mismatch(const struct node *node, const char *wanted, struct error *error)
{
    AUTO_FREE char *found = node->kind == NODE_SCALAR     ? xasprintf("\"%.80s\"", node->text)
                            : node->kind == NODE_SEQUENCE ? xstrdup("a list")
                            : node->kind == NODE_MAP      ? xstrdup("a map")
                                                          : xstrdup("nothing");
    if (node->key)
        return node_error(node, error, "%s must be %s, not %s", node->key, wanted, found);
    return node_error(node, error, "expected %s, not %s", wanted, found);
}

static struct strlist list_of(const char *const *words)
{
    struct strlist list = {0};
    for (; *words; words++)
        strlist_add(&list, *words);
    return list;
}

static int index_of(const char *const *words, const char *word)
{
    for (int i = 0; words[i]; i++) {
        if (text_equal(words[i], word))
            return i;
    }
    return -1;
}

/* A near miss, or else the key that KEY adds to or cuts short: "memory" for "memory_limit". */
static const char *nearest_key(const struct strlist *known, const char *key)
{
    enum {
        FEWEST_SHARED = 4
    };
    const char *nearest = strlist_nearest(known, key);
    ARRAY_EACH (other, known) {
        if (!nearest && MIN(strlen(key), strlen(*other)) >= FEWEST_SHARED &&
            (strcasestr(key, *other) || strcasestr(*other, key)))
            nearest = *other;
    }
    return nearest;
}

int node_check_key(const struct node *value, const char *const *keys, struct error *error)
{
    enum {
        MOST_LISTED = 12
    };
    if (index_of(keys, value->key) >= 0)
        return 0;
    AUTO(strlist) known = list_of(keys);
    const char *nearest = nearest_key(&known, value->key);
    if (nearest)
        return node_error(value, error, "unknown key \"%.80s\"; did you mean \"%s\"?", value->key,
                          nearest);
    if (known.count > MOST_LISTED)
        return node_error(value, error, "unknown key \"%.80s\"", value->key);
    AUTO_FREE char *list = strlist_join(&known, ", ");
    return node_error(value, error, "unknown key \"%.80s\"; the keys are %s", value->key, list);
}

int node_check_map(const struct node *node, const char *const *keys, struct error *error)
{
    if (!node_given(node))
        return 0;
    if (node->kind != NODE_MAP)
        return mismatch(node, "a map of keys and values", error);
    ARRAY_EACH (child, &node->children) {
        if (keys && node_check_key(child, keys, error) < 0)
            return -1;
    }
    return 0;
}

int node_choice(const struct node *node, const char *const *choices, int *index,
                struct error *error)
{
    if (!node_given(node))
        return 0;
    int found = index_of(choices, node->text);
    if (found >= 0) {
        *index = found;
        return 0;
    }
    AUTO(strlist) known = list_of(choices);
    AUTO_FREE char *joined = strlist_join(&known, ", ");
    AUTO_FREE char *wanted = xasprintf("one of %s", joined);
    return mismatch(node, wanted, error);
}

int node_text(const struct node *node, char **value, struct error *error)
{
    if (!node_given(node))
        return 0;
    if (node->kind != NODE_SCALAR)
        return mismatch(node, "text", error);
    replace_take(value, xstrdup(node->text));
    return 0;
}

int node_bool(const struct node *node, bool *value, struct error *error)
{
    /* YAML 1.1, which the usual problem tools read, has all these. */
    static const char *const words[] = {"false", "true", "no", "yes", "off", "on"};
    if (!node_given(node))
        return 0;
    for (size_t i = 0; node->text && i < COUNT_OF(words); i++) {
        if (strcasecmp(node->text, words[i]) == 0) {
            *value = i % 2 == 1;
            return 0;
        }
    }
    return mismatch(node, "true or false", error);
}

/* YAML 1.1 lets underscores group the digits. */
static bool to_number(const struct node *node, double *number)
{
    if (node->kind != NODE_SCALAR || node->text[0] == '_')
        return false;
    AUTO_FREE char *digits = text_replaced(node->text, "_", "");
    return text_to_double(digits, number);
}

static bool to_integer(const struct node *node, int64_t *integer)
{
    double number;
    if (node->kind == NODE_SCALAR && text_to_integer(node->text, integer))
        return true;
    if (!to_number(node, &number) || number != floor(number) || fabs(number) > 0x1p53)
        return false;
    *integer = (int64_t)number;
    return true;
}

int node_integer(const struct node *node, int64_t minimum, int64_t maximum, int64_t *value,
                 struct error *error)
{
    int64_t integer;
    if (!node_given(node))
        return 0;
    if (to_integer(node, &integer) && integer >= minimum && integer <= maximum) {
        *value = integer;
        return 0;
    }
    AUTO_FREE char *wanted =
        xasprintf("a whole number from %" PRId64 " to %" PRId64, minimum, maximum);
    return mismatch(node, wanted, error);
}

int node_number(const struct node *node, double minimum, double maximum, double *value,
                struct error *error)
{
    double number;
    if (!node_given(node))
        return 0;
    if (to_number(node, &number) && number >= minimum && number <= maximum) {
        *value = number;
        return 0;
    }
    AUTO_FREE char *wanted = isfinite(maximum)
                                 ? xasprintf("a number from %g to %g", minimum, maximum)
                             : isfinite(minimum) ? xasprintf("a number of at least %g", minimum)
                                                 : xstrdup("a number");
    return mismatch(node, wanted, error);
}

int node_words(const struct node *node, struct strlist *list, struct error *error)
{
    if (!node_given(node))
        return 0;
    if (node->kind == NODE_MAP)
        return mismatch(node, "words or a list", error);
    ARRAY_EACH (item, &node->children) {
        if (item->kind != NODE_SCALAR)
            return mismatch(item, "text", error);
    }
    strlist_release(list);
    if (node->kind == NODE_SCALAR)
        strlist_split(list, node->text, TEXT_BLANKS);
    ARRAY_EACH (item, &node->children)
        strlist_add(list, item->text);
    return 0;
}

int node_items(const struct node *node, struct strlist *list, struct error *error)
{
    if (!node || node->kind != NODE_SCALAR)
        return node_words(node, list, error);
    strlist_release(list);
    strlist_add(list, node->text);
    return 0;
}
