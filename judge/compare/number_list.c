/* Picks the numbers out of two texts, and compares them in order. */
#include "compare/number_list.h"

#include <inttypes.h>
#include <string.h>
#include <sys/param.h>

#include "compare/excerpt.h"
#include "compare/lanes.h"
#include "compare/number.h"
#include "compare/window.h"

static char byte_at(struct span text, size_t offset)
{
    return (char)(offset < text.length ? text.start[offset] : '\0');
}

static size_t skip_digits(struct span text, size_t offset)
{
    while (isdigit((unsigned char)byte_at(text, offset)))
        offset++;
    return offset;
}

static size_t skip_sign(struct span text, size_t offset)
{
    return offset + (byte_at(text, offset) == '-' || byte_at(text, offset) == '+');
}

size_t number_length(struct span text)
{
    size_t start = skip_sign(text, 0);
    size_t end = skip_digits(text, start);
    if (byte_at(text, end) == '.' && skip_digits(text, end + 1) > end + 1)
        end = skip_digits(text, end + 1);
    if (end == start)
        return 0;
    size_t exponent = skip_sign(text, end + 1);
    bool has_exponent =
        tolower((unsigned char)byte_at(text, end)) == 'e' && skip_digits(text, exponent) > exponent;
    return has_exponent ? skip_digits(text, exponent) : end;
}

/* It is followed by the blanks that a token needs. */
static struct token padded(struct buffer *storage, struct span number)
{
    buffer_append(storage, number.start, number.length);
    buffer_printf(storage, "%*s", 2 * LANES, "");
    return (struct token){storage->data, number.length};
}

/* From the first to the last that is not 0. They tell apart what one double stands for. */
static char *significant_digits(struct span number)
{
    struct buffer digits = {0};
    for (size_t i = 0; i < number.length && tolower((unsigned char)number.start[i]) != 'e'; i++) {
        if (isdigit((unsigned char)number.start[i]) && (digits.length || number.start[i] != '0'))
            buffer_append_char(&digits, number.start[i]);
    }
    while (digits.length > 0 && digits.data[digits.length - 1] == '0')
        buffer_set_length(&digits, digits.length - 1);
    return buffer_take(&digits);
}

bool number_texts_agree(const struct compare_options *options, struct span expected,
                        struct span actual)
{
    if (expected.length == actual.length &&
        memcmp(expected.start, actual.start, actual.length) == 0)
        return true;
    AUTO(buffer) first = {0};
    AUTO(buffer) second = {0};
    static const struct compare_options exactly = {.relative_tolerance = -1};
    bool tolerates = has_tolerance(options);
    if (!numbers_agree(tolerates ? options : &exactly, padded(&first, expected),
                       padded(&second, actual)))
        return false;
    AUTO_FREE char *wanted = significant_digits(expected);
    AUTO_FREE char *given = significant_digits(actual);
    return tolerates || strcmp(wanted, given) == 0;
}

struct number_reader {
    struct span text;
    bool reads_in_words; /* the 1 of "num1" counts, and so does the 5 of "is5" */
    size_t offset;
    struct span number; /* the last that was found; empty at the end */
};

/* A dash after a letter or a digit is a hyphen, and a dot there is a full stop. */
static void read_next(struct number_reader *reader)
{
    const struct span text = reader->text;
    bool in_word = false;
    for (size_t at = reader->offset; at < text.length; at++) {
        unsigned char before = at > 0 ? (unsigned char)text.start[at - 1] : ' ';
        bool is_digit = isdigit((unsigned char)text.start[at]);
        in_word = isalpha(before) || (in_word && (isdigit(before) || before == '_'));
        bool is_joined = isalnum(before) || (before == '.' && text.start[at] == '.');
        if (is_digit ? in_word && !reader->reads_in_words : is_joined)
            continue;
        size_t length = number_length((struct span){text.start + at, text.length - at});
        if (length > 0) {
            reader->number = (struct span){text.start + at, length};
            reader->offset = at + length;
            return;
        }
    }
    reader->offset = text.length;
    reader->number = (struct span){text.start + span_trim_end(text).length, 0};
}

/* Leaves both at the first numbers that differ, and sets *COUNT to how many came before. */
static bool read_while_equal(const struct compare_options *options, struct number_reader *expected,
                             struct number_reader *actual, size_t *count)
{
    for (*count = 0;; ++*count) {
        read_next(expected);
        read_next(actual);
        if (expected->number.length == 0 || actual->number.length == 0)
            return expected->number.length == actual->number.length;
        if (!number_texts_agree(options, expected->number, actual->number))
            return false;
    }
}

static void excerpt_number(struct excerpt *excerpt, const struct number_reader *reader)
{
    AUTO(window) window;
    window_init(&window);
    buffer_append(&window.bytes, reader->text.start, reader->text.length);
    window_end(&window);
    const char *start = window_cursor(&window) + (reader->number.start - reader->text.start);
    excerpt_init(excerpt, &window,
                 (struct token){start, MIN(reader->number.length, EXCERPT_SIDE_BYTES)});
    excerpt->ended = reader->number.length == 0;
}

static char *describe(const struct number_reader *expected, const struct number_reader *actual,
                      size_t count, int64_t line)
{
    struct buffer message = {0};
    if (actual->number.length == 0) {
        buffer_printf(&message, "number %zu is missing: expected ", count + 1);
        span_quote(&message, expected->number);
        return buffer_take(&message);
    }
    buffer_printf(&message, "line %" PRId64 ", number %zu: expected ", line, count + 1);
    if (expected->number.length == 0)
        buffer_append_text(&message, "no more numbers");
    else
        span_quote(&message, expected->number);
    buffer_append_text(&message, ", got ");
    span_quote(&message, actual->number);
    return buffer_take(&message);
}

/* Whether the digits that end a word are a number is a guess, so either reading of an output may
 * pass. Those of the answer never are. */
void number_lists_compare(const struct compare_options *options, const struct buffer *answer,
                          const struct buffer *output, struct comparison *comparison)
{
    struct number_reader expected;
    struct number_reader actual;
    size_t count;
    *comparison = (struct comparison){.accepted = true};
    for (int in_words = 1; in_words >= 0; in_words--) {
        expected = (struct number_reader){.text = span_of(answer)};
        actual = (struct number_reader){.text = span_of(output), .reads_in_words = in_words};
        if (read_while_equal(options, &expected, &actual, &count))
            return;
    }
    *comparison = (struct comparison){.has_difference = true};
    excerpt_number(&comparison->difference.expected, &expected);
    excerpt_number(&comparison->difference.actual, &actual);
    comparison->message = describe(&expected, &actual, count, comparison->difference.actual.line);
}
