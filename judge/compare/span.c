/* Takes texts apart, and compares the parts as the validator would. */
#include "compare/span.h"

#include <sys/param.h>

#include "base/text.h"
#include "codec/escape.h"
#include "compare/lanes.h"

enum {
    LONGEST_NUMBER = 64 /* one may be parsed once for each line of the other text */
};

void span_text_release(struct span_text *text)
{
    buffer_release(&text->storage);
}

void span_text_init(struct span_text *text, const struct compare_options *options,
                    const struct buffer *source)
{
    *text = (struct span_text){0};
    char *copy = buffer_reserve(&text->storage, source->length + 1 + LANES);
    size_t length = 0;
    for (size_t i = 0; i < source->length; i++) {
        char byte = source->data[i];
        if (options->space_change_sensitive || !is_blank(byte))
            copy[length++] = byte;
        else if (length > 0 && !is_blank(copy[length - 1]))
            copy[length++] = byte == '\n' ? '\n' : ' ';
        else if (length > 0 && byte == '\n')
            copy[length - 1] = '\n';
    }
    if (!options->space_change_sensitive && length > 0) {
        length -= is_blank(copy[length - 1]);
        copy[length++] = '\n';
    }
    memset(copy + length, ' ', LANES); /* as a token needs */
    text->all = (struct span){copy, length};
}

struct span span_take_line(struct span *rest)
{
    const char *newline = memchr(rest->start, '\n', rest->length);
    return span_take(rest, newline ? (size_t)(newline + 1 - rest->start) : rest->length);
}

struct token span_take_piece(struct span *rest, size_t most)
{
    size_t length = 0;
    while (length < MIN(rest->length, most) && !is_blank(rest->start[length]))
        length++;
    struct span piece = span_take(rest, length == 0 && rest->length > 0 ? 1 : length);
    return (struct token){piece.start, piece.length};
}

static bool may_be_numbers(struct token a, struct token b)
{
    return a.length <= LONGEST_NUMBER && b.length <= LONGEST_NUMBER;
}

static bool pieces_agree(const struct compare_options *options, struct token expected,
                         struct token actual)
{
    if (!options->space_change_sensitive && is_blank(*expected.start) && is_blank(*actual.start))
        return true;
    bool same = expected.length == actual.length;
    for (size_t i = 0; same && i < expected.length; i++)
        same = fold_case(options, expected.start[i]) == fold_case(options, actual.start[i]);
    return same || (has_tolerance(options) && may_be_numbers(expected, actual) &&
                    numbers_agree(options, expected, actual));
}

enum imprecision spans_measure(const struct compare_options *options, struct span expected,
                               struct span actual, enum imprecision bearable)
{
    enum imprecision worst = IMPRECISION_NONE;
    while (expected.length > 0 && actual.length > 0 && worst <= bearable) {
        size_t most = MIN(expected.length, actual.length) + LONGEST_NUMBER;
        struct token wanted = span_take_piece(&expected, most);
        struct token given = span_take_piece(&actual, most);
        if (pieces_agree(options, wanted, given))
            continue;
        if (bearable == IMPRECISION_NONE || !may_be_numbers(wanted, given))
            return IMPRECISION_WRONG;
        enum imprecision found = imprecision_of(options, wanted, given);
        worst = MAX(worst, found);
    }
    return expected.length > 0 || actual.length > 0 ? IMPRECISION_WRONG : worst;
}

bool spans_agree(const struct compare_options *options, struct span expected, struct span actual)
{
    return spans_measure(options, expected, actual, IMPRECISION_NONE) == IMPRECISION_NONE;
}

bool span_skip_blanks(struct span *rest)
{
    size_t before = rest->length;
    while (rest->length > 0 && is_blank(*rest->start))
        span_take(rest, 1);
    return rest->length < before;
}

size_t span_count_lines(struct span text)
{
    size_t count = 0;
    while (span_take_line(&text).length > 0)
        count++;
    return count;
}

struct span span_trim_end(struct span text)
{
    while (text.length > 0 && is_blank(text.start[text.length - 1]))
        text.length--;
    return text;
}

void span_quote(struct buffer *out, struct span text)
{
    enum {
        QUOTED_BYTES = 80
    };
    bool is_cut = text.length > QUOTED_BYTES;
    buffer_append_char(out, '"');
    escape_data_line(out, text.start,
                     is_cut ? text_character_start(text.start, QUOTED_BYTES) : text.length);
    buffer_append_text(out, is_cut ? "...\"" : "\"");
}
