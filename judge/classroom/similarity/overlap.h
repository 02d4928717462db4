/* What two works have in common, and the measures that are taken from it. */
#pragma once

#include "classroom/similarity/fingerprint_index.h"

struct overlap {
    uint32_t fingerprints;
    uint32_t weight;       /* of those */
    uint32_t code_rarity;  /* likewise */
    uint32_t trait_rarity; /* of their traits */
};

void overlap_add(struct overlap *overlap, const struct shared_fingerprint *shared_print);

/* What CROWD works or more have adds no rarity. */
struct overlap overlap_of(const struct fingerprint_index *fingerprint_index,
                          const struct profile *a, const struct profile *b, size_t crowd);

/* How much of the code is shared, from 0 to 1. */
double overlap_score(struct overlap overlap, const struct profile *a, const struct profile *b);

/* How much that is unusual in the class is shared, traits included, from 0 to 1. */
double overlap_closeness(struct overlap overlap, const struct profile *a, const struct profile *b);

enum likeness overlap_likeness(struct overlap overlap, const struct profile *a,
                               const struct profile *b);

/* Whether they count as one program. The shorter they are, the more must agree for that. */
bool overlap_is_same_program(struct overlap overlap, const struct profile *a,
                             const struct profile *b);

/* Whether others in a class of this size may well write the same program by chance. */
bool profile_is_short(const struct profile *profile,
                      const struct fingerprint_index *fingerprint_index);
