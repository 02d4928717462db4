/* Growable arrays of any type. A zeroed array is empty. */
#pragma once

#include <stdlib.h>

#include "base/memory.h"

#define ARRAY(type)      \
    struct {             \
        type *items;     \
        size_t count;    \
        size_t capacity; \
    }

/* Appends a value. Pointers into the array do not survive this. */
#define ARRAY_PUSH(array, ...)                                                                 \
    do {                                                                                       \
        __typeof__(*(array)->items) pushed_ = __VA_ARGS__;                                     \
        (array)->items = array_reserve((array)->items, &(array)->capacity, (array)->count + 1, \
                                       sizeof *(array)->items);                                \
        (array)->items[(array)->count++] = pushed_;                                            \
    } while (0)

/* Runs the next statement with ITEM pointing at each element in turn. */
#define ARRAY_EACH(item, array)                              \
    for (__typeof__(*(array)->items) *item = (array)->items; \
         item && item < (array)->items + (array)->count; item++)

#define ARRAY_LAST(array) (&(array)->items[(array)->count - 1])

#define ARRAY_SORT(array, compare)                                                  \
    do {                                                                            \
        if ((array)->count > 1)                                                     \
            qsort((array)->items, (array)->count, sizeof *(array)->items, compare); \
    } while (0)

/* Frees the storage, but nothing that the elements own. */
#define ARRAY_RELEASE(array)                    \
    do {                                        \
        free((array)->items);                   \
        (array)->items = NULL;                  \
        (array)->count = (array)->capacity = 0; \
    } while (0)

/* Returns ITEMS, moved if need be, with room for NEEDED elements. */
static inline void *array_reserve(void *items, size_t *capacity, size_t needed, size_t item_size)
{
    if (items && needed <= *capacity)
        return items;
    *capacity = needed > 2 * *capacity ? needed : 2 * *capacity;
    return xreallocarray(items, *capacity, item_size);
}
