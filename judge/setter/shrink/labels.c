/* A sorted array, with a union-find forest over its places. */
#include "setter/shrink/labels.h"

#include <sys/param.h>

void labels_release(struct labels *labels)
{
    ARRAY_RELEASE(&labels->values);
    free(TAKE(labels->parents));
}

static int by_value(const void *a, const void *b)
{
    int64_t first = *(const int64_t *)a;
    int64_t second = *(const int64_t *)b;
    return (first > second) - (first < second);
}

bool labels_settle(struct labels *labels)
{
    size_t count = labels->values.count;
    int64_t *values = labels->values.items;
    size_t kept = 0;
    ARRAY_SORT(&labels->values, by_value);
    labels->parents = xreallocarray(labels->parents, count + 1, sizeof *labels->parents);
    for (size_t i = 0; i < count; i++) {
        labels->parents[i] = i;
        if (kept == 0 || values[i] != values[kept - 1])
            values[kept++] = values[i];
    }
    labels->values.count = kept;
    return kept == count;
}

size_t labels_rank(const struct labels *labels, int64_t value)
{
    size_t low = 0;
    for (size_t high = labels->values.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (labels->values.items[middle] < value)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static size_t find_root(struct labels *labels, int64_t value)
{
    size_t *parents = labels->parents;
    size_t place = labels_rank(labels, value);
    while (parents[place] != place)
        place = parents[place] = parents[parents[place]];
    return place;
}

int64_t labels_leader(struct labels *labels, int64_t value)
{
    return labels->values.items[find_root(labels, value)];
}

bool labels_join(struct labels *labels, int64_t a, int64_t b)
{
    size_t first = find_root(labels, a);
    size_t second = find_root(labels, b);
    labels->parents[MAX(first, second)] = MIN(first, second);
    return first != second;
}
