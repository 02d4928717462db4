/* Fresh calls of a generator. */
#include "model/args_template.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/buffer.h"
#include "tests/harness.h"

static char *spell(const struct args_template *args_template)
{
    struct buffer text = {0};
    ARRAY_EACH (word, &args_template->words) {
        buffer_printf(&text, "%s%s", word == args_template->words.items ? "" : " ", word->before);
        if (word->gap == GAP_SEED)
            buffer_append_text(&text, "{seed}");
        if (word->gap == GAP_SIZE)
            buffer_printf(&text, "{%" PRId64 "..%" PRId64 "}", word->least, word->most);
    }
    return buffer_take(&text);
}

static const char *const derivations[][2] = {
    {"random 50 7", "random {1..50} {seed}"},
    {"7", "{seed}"},
    {"tree", "tree"},
    {"100 0 -5 0.5 3", "{1..100} {0..0} -5 0.5 {seed}"},
    {"--seed 3 --n 100", "--seed {seed} --n {1..100}"},
    {"seed=3 9 n=100", "seed={seed} {1..9} n={1..100}"},
    {"99999999999999999999 1", "99999999999999999999 {seed}"},
};

START_TEST(derives_from_a_call)
{
    AUTO(strlist) args = {0};
    AUTO(args_template) args_template = {0};
    strlist_split(&args, derivations[_i][0], " ");
    args_template_derive(&args_template, &args, SEEDING_UNKNOWN);
    AUTO_FREE char *text = spell(&args_template);
    ck_assert_str_eq(text, derivations[_i][1]);
}

static const struct {
    enum seeding seeding;
    const char *call;
    const char *derived;
} seedings[] = {
    {SEEDING_MARKED, "s={seed} 50", "s={seed} {1..50}"},
    {SEEDING_MARKED, "{seed} 50", "{seed} {1..50}"},
    {SEEDING_NONE, "path 50", "path {1..50}"},
    {SEEDING_ANY_WORD, "-n=50 7", "-n={1..50} {1..7} {seed}"},
    {SEEDING_ANY_WORD, "50 --seed 7", "{1..50} --seed {seed}"},
};

START_TEST(takes_no_size_for_a_seed_where_that_is_known)
{
    AUTO(strlist) args = {0};
    AUTO(args_template) args_template = {0};
    strlist_split(&args, seedings[_i].call, " ");
    args_template_derive(&args_template, &args, seedings[_i].seeding);
    AUTO_FREE char *text = spell(&args_template);
    ck_assert_str_eq(text, seedings[_i].derived);
}

static const char *const faulty[] = {"{",     "{size}",  "{5..1}",       "{..5}",
                                     "{1..}", "{-1..5}", "{seed}{seed}", "{seed"};

START_TEST(refuses_a_gap_that_it_does_not_know)
{
    AUTO(args_template) args_template = {0};
    ASSERT_FAILS(args_template_read(&args_template, faulty[_i], &error), ERROR_INPUT, faulty[_i]);
}

START_TEST(sizes_begin_small_and_reach_both_ends)
{
    AUTO(args_template) args_template = {0};
    ASSERT_OK(args_template_read(&args_template, "{2..200000} s={seed}! {0..9223372036854775807}",
                                 &error));
    bool reached[2] = {false};
    for (size_t number = 0; number < 2000; number++) {
        AUTO(strlist) args = {0};
        args_template_fill(&args_template, 1, number, &args);
        char *end;
        long size = strtol(args.items[0], NULL, 10);
        long seed = strtol(args.items[1] + 2, &end, 10);
        ck_assert(size >= 2 && size <= (number < 24 ? 4 : 200000));
        ck_assert(seed >= 1 && seed < INT32_MAX && *end == '!' && args.items[2][0] != '-');
        reached[0] |= size == 2 && number > 1000;
        reached[1] |= size == 200000 && number < 500;
    }
    ck_assert(reached[0] && reached[1]);
}

SUITE("model/args_template")
{
    ADD_TABLE_TEST(derives_from_a_call, derivations);
    ADD_TABLE_TEST(takes_no_size_for_a_seed_where_that_is_known, seedings);
    ADD_TABLE_TEST(refuses_a_gap_that_it_does_not_know, faulty);
    ADD_TEST(sizes_begin_small_and_reach_both_ends);
}
