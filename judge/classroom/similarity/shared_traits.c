/* Reads the traits of two works again, since the index keeps no places. */
#include "classroom/similarity/shared_traits.h"

#include <sys/param.h>

enum {
    SHOWN_TRAITS = 10 /* of a pair */
};

/* The rarest first, then the kinds that tell most, and then the longest. */
static int compare_traits(const void *a, const void *b)
{
    const struct ranked_trait *first = a;
    const struct ranked_trait *second = b;
    if (first->holders != second->holders)
        return first->holders < second->holders ? -1 : 1;
    if (first->kind != second->kind)
        return first->kind < second->kind ? -1 : 1;
    if (first->a.length != second->a.length)
        return first->a.length > second->a.length ? -1 : 1;
    if (first->a.file != second->a.file)
        return first->a.file < second->a.file ? -1 : 1;
    return (first->a.offset > second->a.offset) - (first->a.offset < second->a.offset);
}

void shared_traits_find(struct ranked_pair *ranked, const struct corpus *corpus,
                        const struct fingerprint_index *fingerprint_index,
                        const struct hashes *base)
{
    AUTO(traits) a;
    AUTO(traits) b;
    traits_init(&a, &corpus->works.items[ranked->a], base);
    traits_init(&b, &corpus->works.items[ranked->b], base);
    for (size_t i = 0, j = 0; i < a.all.count && j < b.all.count;) {
        uint64_t first = a.all.items[i].hash;
        uint64_t second = b.all.items[j].hash;
        size_t holders;
        if (first == second && fingerprint_index_is_rare(fingerprint_index, first, &holders))
            ARRAY_PUSH(&ranked->traits, {trait_kind_of(first), holders, a.all.items[i].place});
        i += first <= second;
        j += second <= first;
    }
    ARRAY_SORT(&ranked->traits, compare_traits);
    ranked->traits.count = MIN(ranked->traits.count, (size_t)SHOWN_TRAITS);
}
