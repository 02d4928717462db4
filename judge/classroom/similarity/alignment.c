/* Tiles two works with equal runs of tokens. Long runs go first, so that an idiom which stands in
 * many places cannot break one up. */
#include "classroom/similarity/alignment.h"

enum {
    MOST_TRIES = 16,               /* at the places of one gram */
    MOST_GAP_TOKENS = GRAM_TOKENS, /* between tiles that make one match */
    PLACES = 1 << (64 - GRAM_BITS),
};

_Static_assert((int)WORK_MOST_BYTES <= (int)PLACES, "a place and a hash have 64 bits");

struct aligned_work {
    struct grams grams;
    bool *covered; /* for each token */
};

struct tile {
    size_t a; /* the indexes of its first tokens */
    size_t b;
    size_t length;
};

struct tiling {
    struct aligned_work a;
    struct aligned_work b;
    struct hashes places; /* a gram of B and its index in each; sorted */
    ARRAY(struct tile) tiles;
};

static void aligned_work_init(struct aligned_work *side, const struct work *work,
                              const struct hashes *base)
{
    grams_init(&side->grams, work, base);
    side->covered = xcalloc(side->grams.tokens.all.count, sizeof *side->covered);
}

static void tiling_release(struct tiling *tiling)
{
    grams_release(&tiling->a.grams);
    grams_release(&tiling->b.grams);
    free(tiling->a.covered);
    free(tiling->b.covered);
    hashes_release(&tiling->places);
    ARRAY_RELEASE(&tiling->tiles);
}

/* NO_GRAM if a tile has any of its tokens. No tile is short enough to lie between its ends. */
static uint64_t free_gram(const struct aligned_work *side, size_t index)
{
    uint64_t hash = side->grams.hashes.all.items[index];
    return hash == NO_GRAM || side->covered[index] || side->covered[index + GRAM_TOKENS - 1]
               ? NO_GRAM
               : hash;
}

/* The last token of a work has no gram, which ends the loop. */
static struct tile extend(const struct tiling *tiling, size_t a, size_t b)
{
    size_t grams = 0;
    while (free_gram(&tiling->a, a + grams) != NO_GRAM &&
           free_gram(&tiling->a, a + grams) == free_gram(&tiling->b, b + grams))
        grams++;
    return (struct tile){a, b, grams > 0 ? grams + GRAM_TOKENS - 1 : 0};
}

static struct tile longest_at(const struct tiling *tiling, size_t a)
{
    const struct hashes *places = &tiling->places;
    struct tile longest = {0};
    uint64_t hash = free_gram(&tiling->a, a);
    size_t first = hash == NO_GRAM ? places->all.count : hashes_count_below(places, hash * PLACES);
    for (size_t i = first; i < places->all.count && i < first + MOST_TRIES; i++) {
        if (places->all.items[i] / PLACES != hash)
            break;
        struct tile tile = extend(tiling, a, places->all.items[i] % PLACES);
        if (tile.length > longest.length)
            longest = tile;
    }
    return longest;
}

static void lay_tiles(struct tiling *tiling, size_t least_tokens)
{
    for (size_t a = 0; a < tiling->a.grams.hashes.all.count; a++) {
        struct tile tile = longest_at(tiling, a);
        if (tile.length < least_tokens)
            continue;
        ARRAY_PUSH(&tiling->tiles, tile);
        for (size_t i = 0; i < tile.length; i++)
            tiling->a.covered[tile.a + i] = tiling->b.covered[tile.b + i] = true;
    }
}

static int compare_tiles(const void *a, const void *b)
{
    const struct tile *first = a;
    const struct tile *second = b;
    return (first->a > second->a) - (first->a < second->a);
}

static const struct normal_token *token_at(const struct aligned_work *side, size_t index)
{
    return &side->grams.tokens.all.items[index];
}

/* Whether the token NEXT comes soon after the token LAST, with no tile between them. */
static bool follows(const struct aligned_work *side, size_t last, size_t next)
{
    return next > last && next - last <= MOST_GAP_TOKENS &&
           token_at(side, last)->file == token_at(side, next)->file;
}

static struct matched_lines passage_of(const struct aligned_work *side, size_t first, size_t last)
{
    const struct normal_token *start = token_at(side, first);
    return (struct matched_lines){start->file, start->line, token_at(side, last)->line};
}

/* A small edit does not split a match. */
static void join_tiles(const struct tiling *tiling, struct ranked_pair *ranked)
{
    const struct tile *tiles = tiling->tiles.items;
    for (size_t first = 0, i = 0; i < tiling->tiles.count; i++) {
        size_t last_a = tiles[i].a + tiles[i].length - 1;
        size_t last_b = tiles[i].b + tiles[i].length - 1;
        if (i + 1 < tiling->tiles.count && follows(&tiling->a, last_a, tiles[i + 1].a) &&
            follows(&tiling->b, last_b, tiles[i + 1].b))
            continue;
        ARRAY_PUSH(&ranked->matches, {passage_of(&tiling->a, tiles[first].a, last_a),
                                      passage_of(&tiling->b, tiles[first].b, last_b)});
        first = i + 1;
    }
}

void alignment_find(struct ranked_pair *ranked, const struct corpus *corpus,
                    const struct hashes *base)
{
    static const size_t least_tokens[] = {64, 24, GRAM_TOKENS};
    AUTO(tiling) tiling = {0};
    aligned_work_init(&tiling.a, &corpus->works.items[ranked->a], base);
    aligned_work_init(&tiling.b, &corpus->works.items[ranked->b], base);
    for (size_t i = 0; i < tiling.b.grams.hashes.all.count; i++)
        ARRAY_PUSH(&tiling.places.all, tiling.b.grams.hashes.all.items[i] * PLACES + i);
    hashes_make_set(&tiling.places);
    for (size_t i = 0; i < COUNT_OF(least_tokens); i++)
        lay_tiles(&tiling, least_tokens[i]);
    ARRAY_SORT(&tiling.tiles, compare_tiles);
    join_tiles(&tiling, ranked);
}
