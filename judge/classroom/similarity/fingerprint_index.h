/* Which works have each fingerprint, and how much it tells that two of them do. */
#pragma once

#include "classroom/similarity/grams.h"

enum {
    FULL_WEIGHT = 1024 /* of a fingerprint that at most two works have */
};

/* A fingerprint that several works have. */
struct shared_fingerprint {
    size_t first; /* among the holdings */
    uint32_t holders;
    uint32_t weight;
};

struct profile {
    const struct work *work;
    ARRAY(uint32_t) shared_prints; /* in ascending order, and so the rarest first */
    size_t fingerprints;
    uint64_t weight; /* of them all */
};

struct fingerprint_index {
    ARRAY(struct profile) profiles;                 /* in the order of the corpus */
    ARRAY(struct shared_fingerprint) shared_prints; /* the rarest first */
    struct hashes holdings; /* a fingerprint and a profile's index in each; sorted */
};

/* Takes the works for PROBLEM, which may be null. BASE is as in grams_init. */
void fingerprint_index_init(struct fingerprint_index *fingerprint_index,
                            const struct corpus *corpus, const char *problem,
                            const struct hashes *base);
void fingerprint_index_release(struct fingerprint_index *fingerprint_index);

/* The index of the profile of the NTH holder of SHARED_PRINT. */
static inline size_t fingerprint_index_holder(const struct fingerprint_index *fingerprint_index,
                                              const struct shared_fingerprint *shared_print,
                                              size_t nth)
{
    return fingerprint_index->holdings.all.items[shared_print->first + nth] % CORPUS_MOST_WORKS;
}
