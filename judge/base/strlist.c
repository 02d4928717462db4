/* Lists of strings. */
#include "base/strlist.h"

#include <string.h>

#include "base/buffer.h"
#include "base/text.h"

void strlist_release(struct strlist *list)
{
    ARRAY_EACH (item, list)
        free(*item);
    ARRAY_RELEASE(list);
}

void strlist_add_take(struct strlist *list, char *text)
{
    list->items = array_reserve(list->items, &list->capacity, list->count + 2, sizeof(char *));
    list->items[list->count++] = text;
    list->items[list->count] = NULL;
}

void strlist_add(struct strlist *list, const char *text)
{
    strlist_add_take(list, xstrdup(text));
}

void strlist_addf(struct strlist *list, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    strlist_add_take(list, xvasprintf(format, arguments));
    va_end(arguments);
}

void strlist_add_unique(struct strlist *list, const char *text)
{
    if (!strlist_contains(list, text))
        strlist_add(list, text);
}

void strlist_add_all(struct strlist *list, const struct strlist *more)
{
    ARRAY_EACH (item, more)
        strlist_add(list, *item);
}

void strlist_split(struct strlist *list, const char *text, const char *separators)
{
    for (text += strspn(text, separators); *text; text += strspn(text, separators)) {
        size_t length = strcspn(text, separators);
        strlist_add_take(list, xstrndup(text, length));
        text += length;
    }
}

/* Returns the end of the word at TEXT, or null if it has none. */
static const char *read_quoted_word(const char *text, struct buffer *word)
{
    char quote = '\0';
    for (; *text && (quote || !strchr(TEXT_BLANKS, *text)); text++) {
        bool escapes = *text == '\\' && (!quote || (quote == '"' && strchr("\"\\", text[1])));
        if (escapes && !*++text)
            return NULL;
        if (!escapes && (quote ? *text == quote : *text == '"' || *text == '\''))
            quote = (char)(quote ? '\0' : *text);
        else
            buffer_append_char(word, *text);
    }
    return quote ? NULL : text;
}

bool strlist_split_quoted(struct strlist *list, const char *text)
{
    while (*(text += strspn(text, TEXT_BLANKS))) {
        AUTO(buffer) word = {0};
        text = read_quoted_word(text, &word);
        if (!text)
            return false;
        strlist_add(list, buffer_text(&word));
    }
    return true;
}

char *strlist_take_first(struct strlist *list)
{
    if (list->count == 0)
        return NULL;
    char *first = list->items[0];
    memmove(list->items, list->items + 1, list->count-- * sizeof *list->items);
    if (list->count == 0)
        strlist_release(list);
    return first;
}

bool strlist_contains(const struct strlist *list, const char *text)
{
    ARRAY_EACH (item, list) {
        if (text_equal(*item, text))
            return true;
    }
    return false;
}

bool strlist_equal(const struct strlist *a, const struct strlist *b)
{
    if (a->count != b->count)
        return false;
    for (size_t i = 0; i < a->count; i++) {
        if (!text_equal(a->items[i], b->items[i]))
            return false;
    }
    return true;
}

static int by_bytes(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static int by_natural_order(const void *a, const void *b)
{
    return text_compare_natural(*(char *const *)a, *(char *const *)b);
}

void strlist_sort(struct strlist *list)
{
    ARRAY_SORT(list, by_bytes);
}

void strlist_sort_natural(struct strlist *list)
{
    ARRAY_SORT(list, by_natural_order);
}

char *strlist_join(const struct strlist *list, const char *separator)
{
    struct buffer joined = {0};
    for (size_t i = 0; i < list->count; i++) {
        if (i > 0)
            buffer_append_text(&joined, separator);
        buffer_append_text(&joined, list->items[i]);
    }
    return buffer_take(&joined);
}

const char *strlist_nearest(const struct strlist *list, const char *word)
{
    enum {
        LONGEST_WORD = 256
    }; /* the distance is quadratic in the length */
    size_t length = strlen(word);
    if (length > LONGEST_WORD)
        return NULL;

    const char *nearest = NULL;
    size_t too_far = length / 3 + 2;
    ARRAY_EACH (item, list) {
        size_t distance = text_distance(word, *item);
        if (distance < too_far && distance < length) {
            nearest = *item;
            too_far = distance;
        }
    }
    return nearest;
}
