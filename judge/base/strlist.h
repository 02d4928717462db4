/* A list that owns its strings. A zeroed list is empty. ARRAY_EACH walks it. */
#pragma once

#include <stdbool.h>

#include "base/array.h"

struct strlist {
    char **items; /* null while empty; then always followed by a null, like an argv */
    size_t count;
    size_t capacity;
};

/* Leaves LIST empty and fit for reuse. */
void strlist_release(struct strlist *list);

void strlist_add(struct strlist *list, const char *text);
void strlist_add_take(struct strlist *list, char *text);
void strlist_addf(struct strlist *list, const char *format, ...) PRINTF_LIKE(2);
void strlist_add_unique(struct strlist *list, const char *text);
void strlist_add_all(struct strlist *list, const struct strlist *more);

/* Adds the non-empty pieces of TEXT between any of the SEPARATORS. */
void strlist_split(struct strlist *list, const char *text, const char *separators);

/* Adds the words of TEXT as a shell would split them, with quotes and backslashes but with no
 * expansion. Returns false if a quote is left open, or a backslash comes last. */
bool strlist_split_quoted(struct strlist *list, const char *text);

/* Moves the first item out of LIST. Null if there is none. */
char *strlist_take_first(struct strlist *list);

bool strlist_contains(const struct strlist *list, const char *text);
bool strlist_equal(const struct strlist *a, const struct strlist *b);

/* Sorts by bytes. */
void strlist_sort(struct strlist *list);

/* Sorts as text_compare_natural does. */
void strlist_sort_natural(struct strlist *list);

char *strlist_join(const struct strlist *list, const char *separator);

/* The item that WORD is most likely a misspelling of, or null if none is near. */
const char *strlist_nearest(const struct strlist *list, const char *word);
