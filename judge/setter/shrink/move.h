/* The kinds of change that may make an input smaller. */
#pragma once

#include "setter/shrink/invariants.h"

/* An input, as one format reads it. */
struct parsed_input {
    const struct grid *grid;
    const struct placement *placement; /* exact; or null if the format no longer fits */
    const struct invariants *invariants;
    bool careful; /* no validator will look at the result */
};

/* Something that has items, of which a move works on a range. What the fields other than the extent
 * mean is up to the move. */
struct target {
    size_t extent;
    size_t block;
    size_t place;
    int kind;
};

struct targets {
    ARRAY(struct target) list;
};

struct range {
    size_t first;
    size_t count;
};

struct move {
    void (*list)(const struct parsed_input *parsed, struct targets *targets);

    /* Returns false if this variant makes no sense here. */
    bool (*draft)(const struct parsed_input *parsed, const struct target *target,
                  struct range range, int variant, struct draft *draft);
    int variants;
    bool whole;     /* the range is the whole of the target */
    bool from_zero; /* ranges of every size, but each begins with the first item */
};

/* With the counts that describe them: drop blocks; drop items of all that one heading counts; drop
 * items of a list that has its own count, or none. */
extern const struct move move_drop_blocks;
extern const struct move move_drop_counted;
extern const struct move move_drop_loose;

/* Make numbers smaller: replace all by their ranks; level or halve many; take some off one. */
extern const struct move move_rank_numbers;
extern const struct move move_level_numbers;
extern const struct move move_lower_number;

/* For inputs that no guessed format explains: drop any rows or cells, and lower some number before
 * them.
 */
extern const struct move move_drop_blindly;
