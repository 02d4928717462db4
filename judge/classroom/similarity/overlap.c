/* The formulas that compare two works. docs/similarity.md puts them in words. */
#include "classroom/similarity/overlap.h"

#include <math.h>
#include <sys/param.h>

enum {
    ENOUGH_FINGERPRINTS = 40, /* to tell a likeness from chance, in a small class */
    AMPLE_FINGERPRINTS = 80,  /* to do so by the shape of the code alone */

    /* Added to a work's own rarity, so that one with next to none is not close to everybody. */
    RARITY_MARGIN = 15 * FULL_WEIGHT,

    /* How far traits may outweigh the code. An editor's long header then makes no pair. */
    TRAIT_ALLOWANCE = 8 * FULL_WEIGHT,

    /* A program must be so much longer to be beyond chance in a class of twice the size. */
    FINGERPRINTS_FOR_DOUBLING = 10,
};

void overlap_add(struct overlap *overlap, const struct shared_fingerprint *shared_print)
{
    if (shared_print->is_trait) {
        overlap->trait_rarity += shared_print->rarity;
        return;
    }
    overlap->fingerprints++;
    overlap->weight += shared_print->weight;
    overlap->code_rarity += shared_print->rarity;
}

struct overlap overlap_of(const struct fingerprint_index *fingerprint_index,
                          const struct profile *a, const struct profile *b, size_t crowd)
{
    struct overlap overlap = {0};
    for (size_t i = 0, j = 0; i < a->shared_prints.count && j < b->shared_prints.count;) {
        uint32_t first = a->shared_prints.items[i];
        uint32_t second = b->shared_prints.items[j];
        if (first == second) {
            struct shared_fingerprint shared_print = fingerprint_index->shared_prints.items[first];
            if (shared_print.holders >= crowd)
                shared_print.rarity = 0;
            overlap_add(&overlap, &shared_print);
        }
        i += first <= second;
        j += second <= first;
    }
    return overlap;
}

/* The share of the lighter work, so that padding hides nothing. It is held down where that work has
 * little of its own, and once more where it is tiny, since then there are few ways to write it. */
double overlap_score(struct overlap overlap, const struct profile *a, const struct profile *b)
{
    uint64_t lighter = MAX(MIN(a->weight, b->weight), (uint64_t)ENOUGH_FINGERPRINTS * FULL_WEIGHT);
    size_t size = MIN(MIN(a->fingerprints, b->fingerprints), (size_t)ENOUGH_FINGERPRINTS);
    return (double)overlap.weight / (double)lighter * (double)size / ENOUGH_FINGERPRINTS;
}

/* The share that both have of the fingerprints that either has, however common those are. */
static double agreement(struct overlap overlap, const struct profile *a, const struct profile *b)
{
    size_t either = a->fingerprints + b->fingerprints - overlap.fingerprints;
    return (double)overlap.fingerprints / (double)MAX(either, 1);
}

/* Honest programs often share a passage, but seldom agree from end to end, which counts double. */
double overlap_closeness(struct overlap overlap, const struct profile *a, const struct profile *b)
{
    uint32_t traits = MIN(overlap.trait_rarity, overlap.code_rarity + TRAIT_ALLOWANCE);
    double share = (double)(overlap.code_rarity + traits) /
                   (double)(MIN(a->rarity, b->rarity) + RARITY_MARGIN);
    double whole = agreement(overlap, a, b);
    return share * (1 + whole * whole * whole * whole) / 2;
}

/* One small edit changes several fingerprints. Only in ample programs can a few be allowed for. */
static bool nearly_agree(struct overlap overlap, const struct profile *a, const struct profile *b)
{
    bool ample = MIN(a->fingerprints, b->fingerprints) >= AMPLE_FINGERPRINTS;
    return agreement(overlap, a, b) >= (ample ? 0.8 : 0.9);
}

enum likeness overlap_likeness(struct overlap overlap, const struct profile *a,
                               const struct profile *b)
{
    if (!nearly_agree(overlap, a, b))
        return LIKENESS_PARTIAL;
    return a->wording.spelling == b->wording.spelling ? LIKENESS_IDENTICAL
                                                      : LIKENESS_NEARLY_IDENTICAL;
}

bool overlap_is_same_program(struct overlap overlap, const struct profile *a,
                             const struct profile *b)
{
    size_t shorter = MIN(a->fingerprints, b->fingerprints);
    if (!nearly_agree(overlap, a, b))
        return false;
    if (shorter < ENOUGH_FINGERPRINTS)
        return a->wording.layout == b->wording.layout;
    return shorter >= AMPLE_FINGERPRINTS || a->wording.literals == b->wording.literals;
}

bool profile_is_short(const struct profile *profile,
                      const struct fingerprint_index *fingerprint_index)
{
    double doublings = log2((double)fingerprint_index->profiles.count);
    return (double)profile->fingerprints <
           fmax(ENOUGH_FINGERPRINTS, FINGERPRINTS_FOR_DOUBLING * doublings);
}
