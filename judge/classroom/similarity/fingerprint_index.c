/* Builds an inverted index of fingerprints, with one sort. */
#include "classroom/similarity/fingerprint_index.h"

#include <math.h>

#include "base/text.h"

_Static_assert(CORPUS_MOST_WORKS == 1 << (64 - GRAM_BITS), "a holding has 64 bits");

/* How many works have code in each syntax. */
struct syntax_counts {
    size_t works[SYNTAX_PYTHON + 1];
};

static void enter(struct fingerprint_index *fingerprint_index, const struct work *work,
                  const struct hashes *base, struct syntax_counts *syntax_counts)
{
    AUTO(grams) grams;
    AUTO(hashes) fingerprints = {0};
    grams_init(&grams, work, base);
    grams_winnow(&grams, &fingerprints);
    bool uses[COUNT_OF(syntax_counts->works)] = {0};
    ARRAY_EACH (hash, &fingerprints.all) {
        uses[gram_syntax(*hash)] = true;
        ARRAY_PUSH(&fingerprint_index->holdings.all,
                   *hash * CORPUS_MOST_WORKS + fingerprint_index->profiles.count);
    }
    for (size_t i = 0; i < COUNT_OF(uses); i++)
        syntax_counts->works[i] += uses[i];
    ARRAY_PUSH(&fingerprint_index->profiles,
               {.work = work, .fingerprints = fingerprints.all.count});
}

/* The surprise, for one holder, that a given other work is a holder too, as a share of the most
 * that there can be. A few holders cost little in a class of any size, and all leave next to
 * none. */
static uint32_t weigh(size_t holders, size_t works)
{
    double all = (double)works;
    return (uint32_t)lround(FULL_WEIGHT * log(all / (double)(holders - 1)) / log(all));
}

static void find_shared_prints(struct fingerprint_index *fingerprint_index,
                               const struct syntax_counts *syntax_counts)
{
    const uint64_t *holdings = fingerprint_index->holdings.all.items;
    size_t count = fingerprint_index->holdings.all.count;
    for (size_t first = 0, end = 0; first < count; first = end) {
        uint64_t hash = holdings[first] / CORPUS_MOST_WORKS;
        while (end < count && holdings[end] / CORPUS_MOST_WORKS == hash)
            end++;
        size_t holders = end - first;
        if (holders == 1)
            fingerprint_index->profiles.items[holdings[first] % CORPUS_MOST_WORKS].weight +=
                FULL_WEIGHT;
        else
            ARRAY_PUSH(&fingerprint_index->shared_prints,
                       {first, (uint32_t)holders,
                        weigh(holders, syntax_counts->works[gram_syntax(hash)])});
    }
}

static int compare_rarity(const void *a, const void *b)
{
    const struct shared_fingerprint *first = a;
    const struct shared_fingerprint *second = b;
    if (first->holders != second->holders)
        return first->holders < second->holders ? -1 : 1;
    return (first->first > second->first) - (first->first < second->first);
}

void fingerprint_index_init(struct fingerprint_index *fingerprint_index,
                            const struct corpus *corpus, const char *problem,
                            const struct hashes *base)
{
    *fingerprint_index = (struct fingerprint_index){0};
    struct syntax_counts syntax_counts = {0};
    ARRAY_EACH (work, &corpus->works) {
        if (text_equal(work->problem, problem))
            enter(fingerprint_index, work, base, &syntax_counts);
    }
    hashes_make_set(&fingerprint_index->holdings);
    find_shared_prints(fingerprint_index, &syntax_counts);
    ARRAY_SORT(&fingerprint_index->shared_prints, compare_rarity);
    ARRAY_EACH (shared_print, &fingerprint_index->shared_prints) {
        for (size_t i = 0; i < shared_print->holders; i++) {
            struct profile *profile =
                &fingerprint_index->profiles
                     .items[fingerprint_index_holder(fingerprint_index, shared_print, i)];
            ARRAY_PUSH(&profile->shared_prints,
                       (uint32_t)(shared_print - fingerprint_index->shared_prints.items));
            profile->weight += shared_print->weight;
        }
    }
}

void fingerprint_index_release(struct fingerprint_index *fingerprint_index)
{
    ARRAY_EACH (profile, &fingerprint_index->profiles)
        ARRAY_RELEASE(&profile->shared_prints);
    ARRAY_RELEASE(&fingerprint_index->profiles);
    ARRAY_RELEASE(&fingerprint_index->shared_prints);
    hashes_release(&fingerprint_index->holdings);
}
