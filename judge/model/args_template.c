/* Reads, derives and fills templates of arguments. */
#include "model/args_template.h"

#include <inttypes.h>
#include <string.h>
#include <sys/param.h>

#include "base/text.h"

enum {
    CALLS_FOR_EACH_DOUBLING = 24, /* of the widest range of sizes */
    WIDEST_BITS = 62,
    ONE_AT_THE_TOP_IN = 8,
    LARGEST_SEED = INT32_MAX - 1, /* any language can read it as an int */
};

void args_template_release(struct args_template *args_template)
{
    ARRAY_EACH (word, &args_template->words) {
        free(word->before);
        free(word->after);
    }
    ARRAY_RELEASE(&args_template->words);
}

static bool read_size(const char *text, int64_t *size)
{
    return *text >= '0' && *text <= '9' && text_to_integer(text, size);
}

static bool read_gap(char *text, struct args_template_word *word)
{
    char *dots = strstr(text, "..");
    word->gap = dots ? GAP_SIZE : GAP_SEED;
    if (!dots)
        return text_equal(text, "seed");
    *dots = '\0';
    return read_size(text, &word->least) && read_size(dots + 2, &word->most) &&
           word->least <= word->most;
}

int args_template_read(struct args_template *args_template, const char *text, struct error *error)
{
    AUTO(strlist) words = {0};
    strlist_split(&words, text, TEXT_BLANKS);
    ARRAY_EACH (word, &words) {
        const char *open = strchrnul(*word, '{');
        ARRAY_PUSH(&args_template->words, {.before = xstrndup(*word, (size_t)(open - *word))});
        if (!*open)
            continue;
        const char *close = strchrnul(open, '}');
        AUTO_FREE char *gap = xstrndup(open + 1, (size_t)(close - open - 1));
        if (!*close || strchr(close, '{') || !read_gap(gap, ARRAY_LAST(&args_template->words)))
            return error_input(error, "\"%s\" may hold one {seed}, or one range such as {1..50}",
                               *word);
        ARRAY_LAST(&args_template->words)->after = xstrdup(close + 1);
    }
    return 0;
}

/* Whether argument INDEX is like `seed=7`, or follows one like `--seed`. */
static bool is_named_seed(const struct strlist *args, size_t index)
{
    const char *own = args->items[index];
    const char *name = strchr(own, '=') || index == 0 ? own : args->items[index - 1];
    return strcasestr(name, "seed") && (name == own || !strchr(name, '='));
}

void args_template_derive(struct args_template *args_template, const struct strlist *args,
                          enum seeding seeding)
{
    size_t seed = SIZE_MAX;
    bool named = false;
    for (size_t i = 0; i < args->count; i++) {
        const char *text = args->items[i];
        const char *value = strchr(text, '=') ? strrchr(text, '=') + 1 : text;
        const char *mark = seeding == SEEDING_MARKED ? strstr(text, SEED_MARK) : NULL;
        if (mark) {
            ARRAY_PUSH(&args_template->words, {.gap = GAP_SEED,
                                               .before = xstrndup(text, (size_t)(mark - text)),
                                               .after = xstrdup(mark + strlen(SEED_MARK))});
            continue;
        }
        struct args_template_word word = {0};
        if (read_size(value, &word.most)) {
            word.gap = GAP_SIZE;
            word.least = MIN(word.most, 1);
            seed = named ? seed : i;
            named |= is_named_seed(args, i);
        }
        word.before = xstrndup(text, word.gap == GAP_SIZE ? (size_t)(value - text) : strlen(text));
        ARRAY_PUSH(&args_template->words, word);
    }
    if (seed != SIZE_MAX && (seeding == SEEDING_UNKNOWN || (named && seeding == SEEDING_ANY_WORD)))
        args_template->words.items[seed].gap = GAP_SEED;
    else if (seeding == SEEDING_ANY_WORD)
        ARRAY_PUSH(&args_template->words, {.gap = GAP_SEED, .before = xstrdup("")});
}

/* SplitMix64. */
static uint64_t next_random(uint64_t *state)
{
    uint64_t bits = *state += UINT64_C(0x9e3779b97f4a7c15);
    bits = (bits ^ (bits >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ (bits >> 27)) * UINT64_C(0x94d049bb133111eb);
    return bits ^ (bits >> 31);
}

uint64_t args_template_lot(uint64_t seed, size_t number)
{
    uint64_t state = next_random(&seed) ^ number;
    return next_random(&state);
}

/* Each order of magnitude is as likely as the next, and mistakes gather at the very top. */
static int64_t draw_size(const struct args_template_word *word, size_t number, uint64_t *state)
{
    uint64_t reach = UINT64_C(2) << MIN(number / CALLS_FOR_EACH_DOUBLING, WIDEST_BITS);
    uint64_t span = MIN((uint64_t)(word->most - word->least), reach);
    if (span == 0 || next_random(state) % ONE_AT_THE_TOP_IN == 0)
        return word->least + (int64_t)span;
    uint64_t bits = 1 + next_random(state) % (uint64_t)(64 - __builtin_clzll(span));
    uint64_t bound = bits < WIDEST_BITS ? MIN(span, UINT64_C(2) << bits) : span;
    return word->least + (int64_t)(next_random(state) % (bound + 1));
}

void args_template_fill(const struct args_template *args_template, uint64_t seed, size_t number,
                        struct strlist *args)
{
    uint64_t state = args_template_lot(seed, number);
    ARRAY_EACH (word, &args_template->words) {
        if (word->gap == GAP_NONE) {
            strlist_add(args, word->before);
            continue;
        }
        int64_t value = word->gap == GAP_SIZE ? draw_size(word, number, &state)
                                              : 1 + (int64_t)(next_random(&state) % LARGEST_SEED);
        strlist_addf(args, "%s%" PRId64 "%s", word->before, value, word->after ? word->after : "");
    }
}
