/* Builds an inverted index of fingerprints, with one sort. */
#include "classroom/similarity/fingerprint_index.h"

#include <math.h>

#include "base/text.h"

_Static_assert(CORPUS_MOST_WORKS == 1 << (64 - GRAM_BITS), "a holding has 64 bits");

/* In fingerprints. A string or a comment has many more forms than a run of normalised tokens. */
static const uint32_t trait_worths[] = {
    [TRAIT_WRONG_OUTPUT] = 4, [TRAIT_COMMENT] = 2, [TRAIT_STRING] = 3,
    [TRAIT_NAME] = 1,         [TRAIT_NUMBER] = 1,
};

static enum syntax syntax_of(uint64_t hash)
{
    return hash_is_trait(hash) ? trait_syntax(hash) : gram_syntax(hash);
}

static void enter(struct fingerprint_index *fingerprint_index, const struct work *work,
                  const struct hashes *base)
{
    AUTO(grams) grams;
    AUTO(traits) traits;
    AUTO(hashes) held = {0};
    grams_init(&grams, work, base);
    grams_winnow(&grams, &held);
    traits_init(&traits, work, base);
    struct profile profile = {
        .work = work, .fingerprints = held.all.count, .wording = traits.wording};
    bool uses[COUNT_OF(fingerprint_index->works)] = {0};
    ARRAY_EACH (hash, &held.all) {
        uses[gram_syntax(*hash)] = true;
        profile.shape += *hash;
    }
    for (size_t i = 0; i < COUNT_OF(uses); i++)
        fingerprint_index->works[i] += uses[i];
    /* No trait may have more holders than its syntax has works. */
    ARRAY_EACH (trait, &traits.all) {
        if (uses[trait_syntax(trait->hash)])
            ARRAY_PUSH(&held.all, trait->hash);
    }
    ARRAY_EACH (hash, &held.all)
        ARRAY_PUSH(&fingerprint_index->holdings.all,
                   *hash * CORPUS_MOST_WORKS + fingerprint_index->profiles.count);
    ARRAY_PUSH(&fingerprint_index->profiles, profile);
}

/* The surprise, for one holder, that a given other work is a holder too, as a share of the most
 * that there can be. A few holders cost little in a class of any size, and all leave next to
 * none. */
static uint32_t weigh(size_t holders, size_t works)
{
    double all = (double)works;
    return (uint32_t)lround(FULL_WEIGHT * log(all / (double)(holders - 1)) / log(all));
}

/* Of the holdings from FIRST on, takes those of one hash. */
static struct shared_fingerprint print_at(const struct fingerprint_index *fingerprint_index,
                                          size_t first)
{
    const struct hashes *holdings = &fingerprint_index->holdings;
    uint64_t hash = holdings->all.items[first] / CORPUS_MOST_WORKS;
    size_t holders = 1;
    while (first + holders < holdings->all.count &&
           holdings->all.items[first + holders] / CORPUS_MOST_WORKS == hash)
        holders++;
    size_t works = fingerprint_index->works[syntax_of(hash)];
    uint32_t weight = holders > 1 ? weigh(holders, works) : FULL_WEIGHT;
    bool is_trait = hash_is_trait(hash);
    uint32_t worth = is_trait ? trait_worths[trait_kind_of(hash)] : 1;
    return (struct shared_fingerprint){.first = first,
                                       .holders = (uint32_t)holders,
                                       .weight = is_trait ? 0 : weight,
                                       .rarity = worth * weight * weight / FULL_WEIGHT,
                                       .is_trait = is_trait,
                                       .is_widespread_code = !is_trait && 2 * holders > works};
}

static void find_shared_prints(struct fingerprint_index *fingerprint_index)
{
    for (size_t first = 0; first < fingerprint_index->holdings.all.count;) {
        struct shared_fingerprint print = print_at(fingerprint_index, first);
        for (size_t i = 0; i < print.holders; i++) {
            size_t holder = fingerprint_index_holder(fingerprint_index, &print, i);
            fingerprint_index->profiles.items[holder].weight += print.weight;
            fingerprint_index->profiles.items[holder].rarity += print.rarity;
        }
        if (print.holders > 1)
            ARRAY_PUSH(&fingerprint_index->shared_prints, print);
        first += print.holders;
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
    ARRAY_EACH (work, &corpus->works) {
        if (text_equal(work->problem, problem))
            enter(fingerprint_index, work, base);
    }
    hashes_make_set(&fingerprint_index->holdings);
    find_shared_prints(fingerprint_index);
    ARRAY_SORT(&fingerprint_index->shared_prints, compare_rarity);
    ARRAY_EACH (shared_print, &fingerprint_index->shared_prints) {
        for (size_t i = 0; i < shared_print->holders; i++) {
            struct profile *profile =
                &fingerprint_index->profiles
                     .items[fingerprint_index_holder(fingerprint_index, shared_print, i)];
            ARRAY_PUSH(&profile->shared_prints,
                       (uint32_t)(shared_print - fingerprint_index->shared_prints.items));
        }
    }
}

bool fingerprint_index_is_rare(const struct fingerprint_index *fingerprint_index, uint64_t hash,
                               size_t *holders)
{
    const struct hashes *holdings = &fingerprint_index->holdings;
    uint64_t least = hash * CORPUS_MOST_WORKS;
    *holders = hashes_count_below(holdings, least + CORPUS_MOST_WORKS) -
               hashes_count_below(holdings, least);
    if (*holders < 2)
        return false;
    uint32_t weight = weigh(*holders, fingerprint_index->works[syntax_of(hash)]);
    return weight * weight / FULL_WEIGHT >= RARE_WEIGHT;
}

void fingerprint_index_release(struct fingerprint_index *fingerprint_index)
{
    ARRAY_EACH (profile, &fingerprint_index->profiles)
        ARRAY_RELEASE(&profile->shared_prints);
    ARRAY_RELEASE(&fingerprint_index->profiles);
    ARRAY_RELEASE(&fingerprint_index->shared_prints);
    hashes_release(&fingerprint_index->holdings);
}
