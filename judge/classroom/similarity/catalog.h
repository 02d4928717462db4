/* Which works have each fingerprint, and how much it tells that two of them do. */
#pragma once

#include "classroom/similarity/grams.h"

enum {
    FULL_WEIGHT = 1024 /* of a fingerprint that at most two works have */
};

/* A fingerprint that several works have. */
struct trait {
    size_t first; /* among the holdings */
    uint32_t holders;
    uint32_t weight;
};

struct profile {
    const struct work *work;
    ARRAY(uint32_t) traits; /* in ascending order, and so the rarest first */
    size_t fingerprints;
    uint64_t weight; /* of them all */
};

struct catalog {
    ARRAY(struct profile) profiles; /* in the order of the corpus */
    ARRAY(struct trait) traits;     /* the rarest first */
    struct hashes holdings;         /* a fingerprint and a profile's index in each; sorted */
};

/* Takes the works for PROBLEM, which may be null. BASE is as in grams_init. */
void catalog_init(struct catalog *catalog, const struct corpus *corpus, const char *problem,
                  const struct hashes *base);
void catalog_release(struct catalog *catalog);

/* The index of the profile of the NTH holder of TRAIT. */
static inline size_t catalog_holder(const struct catalog *catalog, const struct trait *trait,
                                    size_t nth)
{
    return catalog->holdings.all.items[trait->first + nth] % CORPUS_MOST_WORKS;
}
