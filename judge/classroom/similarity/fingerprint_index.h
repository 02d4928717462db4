/* Which works have each fingerprint or trait, and how much it tells that two of them do. */
#pragma once

#include "classroom/similarity/traits.h"

enum {
    FULL_WEIGHT = 1024,            /* of a fingerprint that at most two works have */
    RARE_WEIGHT = FULL_WEIGHT / 4, /* the least rarity that is worth a mention */
};

/* A fingerprint or a trait that several works have. */
struct shared_fingerprint {
    size_t first; /* among the holdings */
    uint32_t holders;
    uint32_t weight; /* for the score; 0 for a trait */
    uint32_t rarity; /* for closeness; it falls faster as more works have it */
    bool is_trait;
    bool is_widespread_code; /* most of the works in its language have it */
};

struct profile {
    const struct work *work;
    ARRAY(uint32_t) shared_prints; /* in ascending order, and so the rarest first */
    size_t fingerprints;
    uint64_t weight; /* of them all */
    uint64_t rarity; /* of them and of its traits */
    uint64_t shape;  /* the same for works with the same fingerprints */
    struct wording wording;
};

struct fingerprint_index {
    ARRAY(struct profile) profiles;                 /* in the order of the corpus */
    ARRAY(struct shared_fingerprint) shared_prints; /* the rarest first */
    struct hashes holdings;          /* a fingerprint and a profile's index in each; sorted */
    size_t works[SYNTAX_PYTHON + 1]; /* how many have code in each syntax */
};

/* Takes the works for PROBLEM, which may be null. BASE is as in grams_init. */
void fingerprint_index_init(struct fingerprint_index *fingerprint_index,
                            const struct corpus *corpus, const char *problem,
                            const struct hashes *base);
void fingerprint_index_release(struct fingerprint_index *fingerprint_index);

/* Whether few works have the trait with this HASH. It sets *HOLDERS to how many do. */
bool fingerprint_index_is_rare(const struct fingerprint_index *fingerprint_index, uint64_t hash,
                               size_t *holders);

/* The index of the profile of the NTH holder of SHARED_PRINT. */
static inline size_t fingerprint_index_holder(const struct fingerprint_index *fingerprint_index,
                                              const struct shared_fingerprint *shared_print,
                                              size_t nth)
{
    return fingerprint_index->holdings.all.items[shared_print->first + nth] % CORPUS_MOST_WORKS;
}
