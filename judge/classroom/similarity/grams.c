/* Hashes runs of tokens.
 *
 * An identifier counts by how far back in the run it last stood. So `a[i] = a[i + 1]` equals
 * `x[k] = x[k + 1]` but not `a[i] = b[j + 1]`: renaming hides nothing, and yet programs of one
 * shape seldom match by chance. */
#include "classroom/similarity/grams.h"

#include <sys/param.h>

void hashes_release(struct hashes *hashes)
{
    ARRAY_RELEASE(&hashes->all);
}

static int compare_hashes(const void *a, const void *b)
{
    uint64_t first = *(const uint64_t *)a;
    uint64_t second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

void hashes_make_set(struct hashes *hashes)
{
    ARRAY_SORT(&hashes->all, compare_hashes);
    uint64_t *items = hashes->all.items;
    size_t kept = 0;
    for (size_t i = 0; i < hashes->all.count; i++) {
        if (kept == 0 || items[i] != items[kept - 1])
            items[kept++] = items[i];
    }
    hashes->all.count = kept;
}

bool hashes_contain(const struct hashes *set, uint64_t hash)
{
    size_t place = hashes_count_below(set, hash);
    return place < set->all.count && set->all.items[place] == hash;
}

size_t hashes_count_below(const struct hashes *sorted, uint64_t hash)
{
    size_t low = 0;
    for (size_t high = sorted->all.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (sorted->all.items[middle] < hash)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* For each token, how many tokens before it its name last stood; 0 if not within a run. */
static uint8_t *measure_echoes(const struct token_stream *tokens)
{
    const struct normal_token *items = tokens->all.items;
    uint8_t *echoes = xcalloc(tokens->all.count, sizeof *echoes);
    for (size_t i = 0; i < tokens->all.count; i++) {
        for (size_t back = 1; items[i].name && back < GRAM_TOKENS && back <= i; back++) {
            if (items[i - back].name == items[i].name) {
                echoes[i] = (uint8_t)back;
                break;
            }
        }
    }
    return echoes;
}

static uint64_t hash_run(const struct normal_token *run, const uint8_t *echoes, enum syntax syntax)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < GRAM_TOKENS; i++) {
        if (i > 0 && run[i].begins_unit)
            return NO_GRAM;
        uint64_t echo = echoes[i] <= i ? echoes[i] : 0;
        hash = (hash ^ run[i].symbol ^ echo << 32) * 0x9e3779b97f4a7c15U;
        hash ^= hash >> 29;
    }
    return hash >> (64 - GRAM_BITS + GRAM_SYNTAX_BITS) << GRAM_SYNTAX_BITS | (syntax + 1);
}

enum syntax gram_syntax(uint64_t hash)
{
    return (enum syntax)(hash % (1 << GRAM_SYNTAX_BITS) - 1);
}

void grams_init(struct grams *grams, const struct work *work, const struct hashes *base)
{
    *grams = (struct grams){0};
    token_stream_init(&grams->tokens, work);
    size_t count = grams->tokens.all.count;
    AUTO_FREE uint8_t *echoes = measure_echoes(&grams->tokens);
    for (size_t i = 0; i < count; i++) {
        const struct normal_token *run = &grams->tokens.all.items[i];
        enum syntax syntax = work->files.items[run->file].dialect->syntax;
        uint64_t hash = i + GRAM_TOKENS <= count ? hash_run(run, &echoes[i], syntax) : NO_GRAM;
        ARRAY_PUSH(&grams->hashes.all, hashes_contain(base, hash) ? NO_GRAM : hash);
    }
}

void grams_release(struct grams *grams)
{
    token_stream_release(&grams->tokens);
    hashes_release(&grams->hashes);
}

/* Takes the least hash of each window. A stretch that is shorter than a window is one. */
static void winnow_stretch(const uint64_t *hashes, size_t count, struct hashes *fingerprints)
{
    size_t width = MIN(count, (size_t)WINDOW_GRAMS);
    uint64_t last = NO_GRAM;
    for (size_t start = 0; start + width <= count; start++) {
        uint64_t least = hashes[start];
        for (size_t i = 1; i < width; i++)
            least = MIN(least, hashes[start + i]);
        if (least != last)
            ARRAY_PUSH(&fingerprints->all, least);
        last = least;
    }
}

void grams_winnow(const struct grams *grams, struct hashes *fingerprints)
{
    const uint64_t *hashes = grams->hashes.all.items;
    size_t count = grams->hashes.all.count;
    for (size_t start = 0, end = 0; start < count; start = ++end) {
        while (end < count && hashes[end] != NO_GRAM)
            end++;
        if (end > start)
            winnow_stretch(hashes + start, end - start, fingerprints);
    }
    hashes_make_set(fingerprints);
}
