/* What normalising throws away: a work's names, numbers, strings, comments and wrong output.
 *
 * The hash of a trait has GRAM_BITS too and never equals that of a gram, so one index holds both.
 */
#pragma once

#include "classroom/similarity/grams.h"
#include "model/pair.h"

enum {
    TRAIT_TEXT_BYTES = 80 /* a longer trait is compared in full, but only its start is shown */
};

/* A wrong output has no place, and leaves this zeroed. */
struct trait_place {
    size_t file;
    size_t offset;
    size_t length;
};

struct trait {
    uint64_t hash;
    struct trait_place place; /* the first */
};

/* Hashes of a whole work. Comments are in none of them, and each covers more than the last. */
struct wording {
    uint64_t literals; /* the set of its strings and numbers */
    uint64_t spelling; /* every token */
    uint64_t layout;   /* and the blanks before each */
};

/* A zeroed one may be released. */
struct traits {
    ARRAY(struct trait) all; /* one of each, by ascending hash */
    struct wording wording;
};

/* BASE is the set of the hashes of starter code, which are left out. */
void traits_init(struct traits *traits, const struct work *work, const struct hashes *base);
void traits_release(struct traits *traits);

/* Whether it is of a trait, and not of a gram. */
bool hash_is_trait(uint64_t hash);
enum trait_kind trait_kind_of(uint64_t hash);
enum syntax trait_syntax(uint64_t hash);
