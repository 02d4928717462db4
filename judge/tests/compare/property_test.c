/* The comparer against a naive one, on seeded random streams cut into random chunks. */
#include "compare/window.h"
#include "tests/compare/naive.h"
#include "tests/compare/support.h"

enum {
    SMALL_ROUNDS = 1500,
    LARGE_ROUNDS = 60,
    CUT_ROUNDS = 16,
    NUMBER_ROUNDS = 20000,
};

static const char *const option_sets[] = {
    "",
    "case_sensitive",
    "space_change_sensitive",
    "float_absolute_tolerance 0.01",
    "float_relative_tolerance 0.01 case_sensitive",
    "float_tolerance 0.01 space_change_sensitive",
};

/* The words of one row agree under some of the options. */
static const char *const words[][3] = {
    {"1", "1.0", "1.001"},
    {"-25", "-2.5E1", "-25.1"},
    {"0", "-.0", "1e-3"},
    {"1e", "1E", "1e+"},
    {"yes", "YES", "yess"},
    {"nan", "NaN", "."},
    {"\xc3\xa9", "\xc3\x89", "\xc3"},
    {"123456789012345678901234567890.5", "1.2345678901234568e29", "123456789012345678901234567890"},
    {"abcdefghijklmnopqrstuvwxyzabcdefghijklm", "ABCDEFGHIJKLMNOPQRSTUVWXYZABCDEFGHIJKLM", "1e999"},
};

static const char *const gaps[] = {" ", "\n", "\r\n", "\t\v\f", "                    ", ""};

/* Appends one of CHOICES to each stream: mostly the same one. */
static void append_choice(struct buffer streams[2], const char *const *choices, size_t count,
                          uint64_t *seed)
{
    size_t choice = draw(seed, count);
    buffer_append_text(&streams[0], choices[choice]);
    buffer_append_text(&streams[1], choices[draw(seed, 6) ? choice : draw(seed, count)]);
}

static void append_random_text(struct buffer streams[2], uint64_t *seed)
{
    for (size_t left = draw(seed, 10); left > 0; left--) {
        append_choice(streams, words[draw(seed, COUNT_OF(words))], COUNT_OF(*words), seed);
        append_choice(streams, gaps, COUNT_OF(gaps), seed);
    }
    if (draw(seed, 8) == 0) {
        struct buffer *stream = &streams[draw(seed, 2)];
        size_t cut = draw(seed, 8);
        buffer_set_length(stream, cut < stream->length ? stream->length - cut : 0);
    }
}

static void append_run(struct buffer *stream, char byte, size_t count)
{
    memset(buffer_reserve(stream, count), byte, count);
    buffer_set_length(stream, stream->length + count);
}

/* Brings what follows close to where a window pauses or is full, and may add a number that is about
 * as long as a number can be. */
static void append_filler(struct buffer streams[2], const struct compare_options *options,
                          uint64_t *seed)
{
    size_t length = WINDOW_BYTES - draw(seed, 2) * WINDOW_REACH;
    length -= draw(seed, 100);
    char byte = "\n 7x"[draw(seed, 4)];
    bool long_number = draw(seed, 3) == 0;
    for (int i = 0; i < 2; i++) {
        if (!options->space_change_sensitive && draw(seed, 2))
            append_run(&streams[i], '\n', draw(seed, 2 * WINDOW_BYTES));
        append_run(&streams[i], byte, length);
        if (long_number) {
            buffer_append_text(&streams[i], " 1.");
            append_run(&streams[i], '0', draw(seed, 2) ? NUMBER_MOST_BYTES - draw(seed, 4) - 1 : 0);
            buffer_append_char(&streams[i], ' ');
        }
    }
}

START_TEST(agrees_with_a_naive_comparer)
{
    struct compare_options options = parse_options(option_sets[_i]);
    size_t accepted = 0;
    for (uint64_t round = 0; round < SMALL_ROUNDS + LARGE_ROUNDS; round++) {
        uint64_t seed = round * COUNT_OF(option_sets) + (uint64_t)_i;
        struct buffer streams[2] = {0};
        if (round >= SMALL_ROUNDS)
            append_filler(streams, &options, &seed);
        append_random_text(streams, &seed);
        const char *fault = find_fault(&options, streams, &seed, &accepted);
        if (fault)
            ck_abort_msg("round %d: %s is wrong", (int)round, fault);
        buffer_release(&streams[0]);
        buffer_release(&streams[1]);
    }
    ck_assert_msg(accepted > SMALL_ROUNDS / 5 && accepted < SMALL_ROUNDS * 4 / 5,
                  "%zu were accepted, which is no test of both verdicts", accepted);
}

/* Every place is tried, with a chunk of one byte and an empty one after it. */
START_TEST(is_the_same_wherever_the_output_is_cut)
{
    struct compare_options options = parse_options(option_sets[_i]);
    for (uint64_t round = 0; round < CUT_ROUNDS; round++) {
        uint64_t seed = round * COUNT_OF(option_sets) + (uint64_t)_i;
        struct buffer streams[2] = {0};
        if (round % 4 == 0)
            append_filler(streams, &options, &seed);
        size_t start = streams[1].length;
        append_random_text(streams, &seed);
        AUTO(comparison) whole = compare_buffers(&options, &streams[0], &streams[1], NULL);
        for (size_t cut = start; cut < streams[1].length; cut++) {
            size_t sizes[] = {cut, 1, 0};
            AUTO(comparison) parted =
                compare_chunks(&options, &streams[0], &streams[1], sizes, COUNT_OF(sizes));
            if (!comparisons_equal(&whole, &parted))
                ck_abort_msg("round %d differs with a cut at %zu", (int)round, cut);
        }
        buffer_release(&streams[0]);
        buffer_release(&streams[1]);
    }
}

static void append_random_number(struct buffer *text, uint64_t *seed)
{
    buffer_append_text(text, draw(seed, 2) ? "" : "-");
    size_t digits = 1 + draw(seed, 26);
    size_t point = draw(seed, digits + 2);
    for (size_t i = 0; i < digits; i++)
        buffer_printf(text, "%s%zu", i == point ? "." : "", draw(seed, 4) ? draw(seed, 10) : 0);
    if (draw(seed, 2))
        buffer_printf(text, "e%d", (int)draw(seed, 100) - 50);
}

/* The tolerance is the very error, or the next double below it, so a wrong last place shows. */
START_TEST(decides_at_the_tolerance_as_strtod_does)
{
    for (uint64_t round = 0; round < NUMBER_ROUNDS; round++) {
        uint64_t seed = round;
        AUTO(buffer) expected = {0};
        append_random_number(&expected, &seed);
        double a = strtod(buffer_text(&expected), NULL);
        AUTO_FREE char *actual = xasprintf("%.*g", 1 + (int)draw(&seed, 21), a * (1 + 1e-9));
        double error = fabs(strtod(actual, NULL) - a);

        struct compare_options options = {.absolute_tolerance = -1, .relative_tolerance = -1};
        bool relative = a != 0 && draw(&seed, 2);
        double *tolerance = relative ? &options.relative_tolerance : &options.absolute_tolerance;
        *tolerance = relative ? error / fabs(a) : error;
        if (draw(&seed, 2))
            *tolerance = nextafter(*tolerance, 0);

        AUTO_FREE char *padded = xasprintf("%-64s%-64s", expected.data, actual);
        bool agree = numbers_agree(&options, (struct token){padded, expected.length},
                                   (struct token){padded + 64, strlen(actual)});
        if (agree != naive_agree(&options, token_of(expected.data), token_of(actual)))
            ck_abort_msg("%s and %s within %a", expected.data, actual, *tolerance);
    }
}

START_TEST(reads_the_grammar_of_the_format)
{
    static const char alphabet[] = "1.e+-Ex";
    const size_t letters = sizeof alphabet - 1;
    /* Counting in bijective base 7 gives every string of up to five letters. */
    for (size_t serial = 1; serial < 19608; serial++) {
        char text[32] = {0};
        size_t length = 0;
        for (size_t rest = serial; rest > 0; rest = (rest - 1) / letters)
            text[length++] = alphabet[(rest - 1) % letters];
        double value;
        bool is_number = naive_number(token_of(text), &value);
        text[length] = ' ';
        if (number_parse((struct token){text, length}, &value) != is_number)
            ck_abort_msg("\"%s\" is misread", text);
    }
}

SUITE("compare/property")
{
    ADD_TABLE_TEST(agrees_with_a_naive_comparer, option_sets);
    ADD_TABLE_TEST(is_the_same_wherever_the_output_is_cut, option_sets);
    ADD_TEST(decides_at_the_tolerance_as_strtod_does);
    ADD_TEST(reads_the_grammar_of_the_format);
}
