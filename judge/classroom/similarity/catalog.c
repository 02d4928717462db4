/* Builds an inverted index of fingerprints, with one sort. */
#include "classroom/similarity/catalog.h"

#include <math.h>

#include "base/text.h"

_Static_assert(CORPUS_MOST_WORKS == 1 << (64 - GRAM_BITS), "a holding has 64 bits");

/* How many works have code in each syntax. */
struct census {
    size_t works[SYNTAX_PYTHON + 1];
};

static void enter(struct catalog *catalog, const struct work *work, const struct hashes *base,
                  struct census *census)
{
    AUTO(grams) grams;
    AUTO(hashes) fingerprints = {0};
    grams_init(&grams, work, base);
    grams_winnow(&grams, &fingerprints);
    bool uses[COUNT_OF(census->works)] = {0};
    ARRAY_EACH (hash, &fingerprints.all) {
        uses[gram_syntax(*hash)] = true;
        ARRAY_PUSH(&catalog->holdings.all, *hash * CORPUS_MOST_WORKS + catalog->profiles.count);
    }
    for (size_t i = 0; i < COUNT_OF(uses); i++)
        census->works[i] += uses[i];
    ARRAY_PUSH(&catalog->profiles, {.work = work, .fingerprints = fingerprints.all.count});
}

/* The surprise, for one holder, that a given other work is a holder too, as a share of the most
 * that there can be. A few holders cost little in a class of any size, and all leave next to none.
 */
static uint32_t weigh(size_t holders, size_t works)
{
    double all = (double)works;
    return (uint32_t)lround(FULL_WEIGHT * log(all / (double)(holders - 1)) / log(all));
}

static void find_traits(struct catalog *catalog, const struct census *census)
{
    const uint64_t *holdings = catalog->holdings.all.items;
    size_t count = catalog->holdings.all.count;
    for (size_t first = 0, end = 0; first < count; first = end) {
        uint64_t hash = holdings[first] / CORPUS_MOST_WORKS;
        while (end < count && holdings[end] / CORPUS_MOST_WORKS == hash)
            end++;
        size_t holders = end - first;
        if (holders == 1)
            catalog->profiles.items[holdings[first] % CORPUS_MOST_WORKS].weight += FULL_WEIGHT;
        else
            ARRAY_PUSH(&catalog->traits, {first, (uint32_t)holders,
                                          weigh(holders, census->works[gram_syntax(hash)])});
    }
}

static int compare_rarity(const void *a, const void *b)
{
    const struct trait *first = a;
    const struct trait *second = b;
    if (first->holders != second->holders)
        return first->holders < second->holders ? -1 : 1;
    return (first->first > second->first) - (first->first < second->first);
}

void catalog_init(struct catalog *catalog, const struct corpus *corpus, const char *problem,
                  const struct hashes *base)
{
    *catalog = (struct catalog){0};
    struct census census = {0};
    ARRAY_EACH (work, &corpus->works) {
        if (text_equal(work->problem, problem))
            enter(catalog, work, base, &census);
    }
    hashes_make_set(&catalog->holdings);
    find_traits(catalog, &census);
    ARRAY_SORT(&catalog->traits, compare_rarity);
    ARRAY_EACH (trait, &catalog->traits) {
        for (size_t i = 0; i < trait->holders; i++) {
            struct profile *profile = &catalog->profiles.items[catalog_holder(catalog, trait, i)];
            ARRAY_PUSH(&profile->traits, (uint32_t)(trait - catalog->traits.items));
            profile->weight += trait->weight;
        }
    }
}

void catalog_release(struct catalog *catalog)
{
    ARRAY_EACH (profile, &catalog->profiles)
        ARRAY_RELEASE(&profile->traits);
    ARRAY_RELEASE(&catalog->profiles);
    ARRAY_RELEASE(&catalog->traits);
    hashes_release(&catalog->holdings);
}
