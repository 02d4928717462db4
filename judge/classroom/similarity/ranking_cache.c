/* Writes and reads a ranking: its key, and then whole numbers, a line for each pair and group. */
#include "classroom/similarity/ranking_cache.h"

#include <limits.h>
#include <math.h>
#include <string.h>

#include "base/text.h"
#include "base/version.h"

enum {
    METHOD = 2 /* raise it with any change to what a ranking holds */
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

static void encode_pair(const struct ranked_pair *ranked, struct buffer *text)
{
    buffer_printf(text, "%zu %zu %ld %ld %d %zu", ranked->a, ranked->b,
                  lround(ranked->score * RANKING_SCORE_STEPS),
                  lround(ranked->standout * RANKING_STANDOUT_STEPS), (int)ranked->likeness,
                  ranked->matches.count);
    ARRAY_EACH (match, &ranked->matches) {
        encode_passage(&match->a, text);
        encode_passage(&match->b, text);
    }
    buffer_printf(text, " %zu", ranked->traits.count);
    ARRAY_EACH (trait, &ranked->traits)
        buffer_printf(text, " %d %zu %zu %zu %zu", (int)trait->kind, trait->holders, trait->a.file,
                      trait->a.offset, trait->a.length);
    buffer_append_char(text, '\n');
}

static void encode_group(const struct ranked_group *group, struct buffer *text)
{
    buffer_printf(text, "%zu %zu %d %d %zu", group->example, group->identical,
                  group->may_be_starter_code, group->is_short, group->members.count);
    ARRAY_EACH (member, &group->members)
        buffer_printf(text, " %zu", *member);
    buffer_append_char(text, '\n');
}

void ranking_encode(const struct ranking *ranking, const struct digest *key, struct buffer *text)
{
    buffer_printf(text, "%s %zu %zu\n", key->hex, ranking->found, ranking->best.count);
    ARRAY_EACH (ranked, &ranking->best)
        encode_pair(ranked, text);
    buffer_printf(text, "%zu\n", ranking->groups.count);
    ARRAY_EACH (group, &ranking->groups)
        encode_group(group, text);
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

static struct ranked_trait take_trait(const char **cursor, const struct work *work)
{
    struct ranked_trait trait = {.kind = (enum trait_kind)take_number(cursor, TRAIT_KINDS)};
    trait.holders = take_number(cursor, SIZE_MAX);
    trait.a.file = take_number(cursor, work->files.count);
    size_t bytes = strlen(work->files.items[trait.a.file].text);
    trait.a.offset = take_number(cursor, bytes + 1);
    trait.a.length = take_number(cursor, bytes + 1 - trait.a.offset);
    if (trait.kind == TRAIT_WRONG_OUTPUT && !work->wrong_case)
        *cursor = NULL;
    return trait;
}

static struct ranked_pair take_pair(const char **cursor, const struct corpus *corpus)
{
    struct ranked_pair ranked = {.a = take_number(cursor, corpus->works.count)};
    ranked.b = take_number(cursor, corpus->works.count);
    ranked.score = (double)take_number(cursor, RANKING_SCORE_STEPS + 1) / RANKING_SCORE_STEPS;
    ranked.standout = (double)take_number(cursor, INT_MAX) / RANKING_STANDOUT_STEPS;
    ranked.likeness = (enum likeness)take_number(cursor, LIKENESS_IDENTICAL + 1);
    for (size_t left = take_number(cursor, SIZE_MAX); left > 0 && *cursor; left--) {
        struct match match = {.a = take_passage(cursor, &corpus->works.items[ranked.a])};
        match.b = take_passage(cursor, &corpus->works.items[ranked.b]);
        ARRAY_PUSH(&ranked.matches, match);
    }
    for (size_t left = take_number(cursor, SIZE_MAX); left > 0 && *cursor; left--)
        ARRAY_PUSH(&ranked.traits, take_trait(cursor, &corpus->works.items[ranked.a]));
    return ranked;
}

static struct ranked_group take_group(const char **cursor, const struct corpus *corpus)
{
    struct ranked_group group = {.example = take_number(cursor, corpus->works.count)};
    group.identical = take_number(cursor, SIZE_MAX);
    group.may_be_starter_code = take_number(cursor, 2);
    group.is_short = take_number(cursor, 2);
    for (size_t left = take_number(cursor, SIZE_MAX); left > 0 && *cursor; left--)
        ARRAY_PUSH(&group.members, take_number(cursor, corpus->works.count));
    return group;
}

bool ranking_decode(struct ranking *ranking, const struct corpus *corpus, const struct digest *key,
                    const char *text)
{
    const char *cursor = text_starts_with(text, key->hex) ? text + strlen(key->hex) : NULL;
    *ranking = (struct ranking){.found = take_number(&cursor, SIZE_MAX)};
    for (size_t left = take_number(&cursor, SIZE_MAX); left > 0 && cursor; left--)
        ARRAY_PUSH(&ranking->best, take_pair(&cursor, corpus));
    for (size_t left = take_number(&cursor, SIZE_MAX); left > 0 && cursor; left--)
        ARRAY_PUSH(&ranking->groups, take_group(&cursor, corpus));
    if (!cursor)
        ranking_release(ranking);
    return cursor != NULL;
}
