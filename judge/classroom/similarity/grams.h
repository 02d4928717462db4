/* Hashes of short runs of tokens, and the choice of some as fingerprints by winnowing.
 *
 * Two works that share a run of GRAM_TOKENS + WINDOW_GRAMS - 1 tokens within a unit are sure to
 * share a fingerprint (Schleimer, Wilkerson and Aiken, 2003). */
#pragma once

#include "classroom/similarity/tokens.h"

enum {
    GRAM_TOKENS = 10,
    WINDOW_GRAMS = 3,
    GRAM_BITS = 40,       /* of a hash */
    GRAM_SYNTAX_BITS = 2, /* the lowest of those, which are never all 0 */
    NO_GRAM = 0,
};

/* A zeroed list is empty. */
struct hashes {
    ARRAY(uint64_t) all;
};

void hashes_release(struct hashes *hashes);

/* Sorts them, and leaves one of each. */
void hashes_make_set(struct hashes *hashes);
bool hashes_contain(const struct hashes *set, uint64_t hash);

/* How many of the SORTED hashes are less than HASH. */
size_t hashes_count_below(const struct hashes *sorted, uint64_t hash);

/* A zeroed one may be released. */
struct grams {
    struct token_stream tokens;

    /* For each token, of the run that begins there. It is NO_GRAM if the run would leave its unit,
     * or is starter code. */
    struct hashes hashes;
};

/* BASE is the set of the hashes of starter code. */
void grams_init(struct grams *grams, const struct work *work, const struct hashes *base);
void grams_release(struct grams *grams);

/* Adds the fingerprints to a list that is empty, as a set. */
void grams_winnow(const struct grams *grams, struct hashes *fingerprints);

/* Of the file that a hash came from. */
enum syntax gram_syntax(uint64_t hash);
