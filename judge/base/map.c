/* A hash map with linear probing, at most half full. */
#include "base/map.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

struct map_slot {
    char *key; /* null in a free slot */
    size_t value;
};

static size_t hash_fnv1a(const char *key)
{
    uint64_t hash = 0xcbf29ce484222325;
    for (; *key; key++)
        hash = (hash ^ (unsigned char)*key) * 0x100000001b3;
    return (size_t)(hash ^ (hash >> 32));
}

/* The slot that holds KEY, or the free one where it belongs. */
static struct map_slot *find_slot(const struct map *map, const char *key)
{
    size_t mask = map->capacity - 1;
    size_t index = hash_fnv1a(key) & mask;
    while (map->slots[index].key && strcmp(map->slots[index].key, key) != 0)
        index = (index + 1) & mask;
    return &map->slots[index];
}

static void grow(struct map *map)
{
    struct map old = *map;
    map->capacity = old.capacity ? 2 * old.capacity : 16;
    map->slots = xcalloc(map->capacity, sizeof *map->slots);
    for (size_t i = 0; i < old.capacity; i++) {
        if (old.slots[i].key)
            *find_slot(map, old.slots[i].key) = old.slots[i];
    }
    free(old.slots);
}

void map_release(struct map *map)
{
    for (size_t i = 0; i < map->capacity; i++)
        free(map->slots[i].key);
    free(map->slots);
    *map = (struct map){0};
}

void map_put(struct map *map, const char *key, size_t value)
{
    if (2 * (map->count + 1) > map->capacity)
        grow(map);
    struct map_slot *slot = find_slot(map, key);
    if (!slot->key) {
        slot->key = xstrdup(key);
        map->count++;
    }
    slot->value = value;
}

bool map_get(const struct map *map, const char *key, size_t *value)
{
    const struct map_slot *slot = map->count ? find_slot(map, key) : NULL;
    if (!slot || !slot->key)
        return false;
    if (value)
        *value = slot->value;
    return true;
}
