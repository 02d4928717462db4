/* A hash map from strings to indexes, for finding things that are kept in an array.
 * A zeroed map is empty. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

struct map {
    struct map_slot *slots;
    size_t count;
    size_t capacity;
};

void map_release(struct map *map);

/* Copies KEY, and replaces any value that it had. */
void map_put(struct map *map, const char *key, size_t value);

/* VALUE may be null. It is left alone if KEY is absent. */
bool map_get(const struct map *map, const char *key, size_t *value);
