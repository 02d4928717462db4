/* Writes and reads a ranking: its key, and then whole numbers, a line for each pair. */
#include "classroom/similarity/ranking_cache.h"

#include <limits.h>
#include <math.h>
#include <string.h>

#include "base/text.h"
#include "base/version.h"

enum {
    METHOD = 1 /* raise it with any change to the scores or the matches */
};

struct digest ranking_key(const struct corpus *corpus, struct ranking_options options)
{
    struct hasher *hasher = hasher_new();
    hasher_add_text(hasher, JUDGE_VERSION);
    hasher_add_integer(hasher, METHOD);
    hasher_add_integer(hasher, lround(options.least_score * RANKING_SCORE_STEPS));
    hasher_add_integer(hasher, (int64_t)options.most_pairs);
    hasher_add_text(hasher, corpus_digest(corpus).hex);
    return hasher_finish(hasher);
}

static void encode_passage(const struct matched_lines *passage, struct buffer *text)
{
    buffer_printf(text, " %zu %d %d", passage->file, passage->first_line, passage->last_line);
}

void ranking_encode(const struct ranking *ranking, const struct digest *key, struct buffer *text)
{
    buffer_printf(text, "%s %zu %zu\n", key->hex, ranking->found, ranking->best.count);
    ARRAY_EACH (ranked, &ranking->best) {
        buffer_printf(text, "%zu %zu %ld %zu", ranked->a, ranked->b,
                      lround(ranked->score * RANKING_SCORE_STEPS), ranked->matches.count);
        ARRAY_EACH (match, &ranked->matches) {
            encode_passage(&match->a, text);
            encode_passage(&match->b, text);
        }
        buffer_append_char(text, '\n');
    }
}

/* Sets *CURSOR to null unless a number below BOUND comes next. */
static size_t take_number(const char **cursor, size_t bound)
{
    char *end = NULL;
    unsigned long long number = *cursor ? strtoull(*cursor, &end, 10) : 0;
    *cursor = end != *cursor && number < bound ? end : NULL;
    return *cursor ? (size_t)number : 0;
}

static struct matched_lines take_passage(const char **cursor, const struct work *work)
{
    struct matched_lines passage = {.file = take_number(cursor, work->files.count)};
    passage.first_line = (int)take_number(cursor, INT_MAX);
    passage.last_line = (int)take_number(cursor, INT_MAX);
    return passage;
}

static struct ranked_pair take_likeness(const char **cursor, const struct corpus *corpus)
{
    struct ranked_pair ranked = {.a = take_number(cursor, corpus->works.count)};
    ranked.b = take_number(cursor, corpus->works.count);
    ranked.score = (double)take_number(cursor, RANKING_SCORE_STEPS + 1) / RANKING_SCORE_STEPS;
    for (size_t left = take_number(cursor, SIZE_MAX); left > 0 && *cursor; left--) {
        struct match match = {.a = take_passage(cursor, &corpus->works.items[ranked.a])};
        match.b = take_passage(cursor, &corpus->works.items[ranked.b]);
        ARRAY_PUSH(&ranked.matches, match);
    }
    return ranked;
}

bool ranking_decode(struct ranking *ranking, const struct corpus *corpus, const struct digest *key,
                    const char *text)
{
    const char *cursor = text_starts_with(text, key->hex) ? text + strlen(key->hex) : NULL;
    *ranking = (struct ranking){.found = take_number(&cursor, SIZE_MAX)};
    for (size_t left = take_number(&cursor, SIZE_MAX); left > 0 && cursor; left--)
        ARRAY_PUSH(&ranking->best, take_likeness(&cursor, corpus));
    if (!cursor)
        ranking_release(ranking);
    return cursor != NULL;
}
