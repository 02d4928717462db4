/* Turns the comparer's place of a difference into an offset, and its excerpts into words. */
#include "diagnose/wrong_output.h"

#include <string.h>
#include <sys/param.h>

#include "base/text.h"
#include "codec/escape.h"

enum {
    WORD_REACH = 16 /* on each side of a marked character in a long word */
};

static size_t offset_of(const struct buffer *text, int64_t line, int64_t column)
{
    size_t offset = 0;
    for (; line > 1 && offset < text->length; offset++)
        line -= text->data[offset] == '\n';
    return MIN(offset + (size_t)column - 1, text->length);
}

static bool is_blank_byte(char byte)
{
    return byte == ' ' || (byte >= '\t' && byte <= '\r');
}

/* The word or the blank that EXCERPT marks. */
static char *name_marked(const struct excerpt *excerpt)
{
    const char *text = buffer_text(&excerpt->text);
    size_t start = excerpt->highlight;
    size_t end = start + excerpt->highlight_length;
    if (text[start] == ' ' || text[start] == '\n' || text[start] == '\t')
        return xstrdup(text[start] == ' '    ? "a space"
                       : text[start] == '\n' ? "a newline"
                                             : "a tab");
    while (start > 0 && !is_blank_byte(text[start - 1]) && excerpt->highlight - start < WORD_REACH)
        start--;
    for (size_t most = MIN(end + WORD_REACH, excerpt->text.length);
         end < most && !is_blank_byte(text[end]);)
        end++;
    start = text_character_start(text, start);
    end = end < excerpt->text.length ? MAX(start, text_character_start(text, end)) : end;
    bool cut_before = start > 0 && !is_blank_byte(text[start - 1]);
    bool cut_after = end < excerpt->text.length && !is_blank_byte(text[end]);
    struct buffer name = {0};
    buffer_append_text(&name, cut_before ? "\"..." : "\"");
    escape_data_line(&name, text + start, end - start);
    buffer_append_text(&name, cut_after ? "...\"" : "\"");
    return buffer_take(&name);
}

static char *describe(const struct difference *difference)
{
    AUTO_FREE char *expected = name_marked(&difference->expected);
    AUTO_FREE char *actual = name_marked(&difference->actual);
    if (difference->actual.ended)
        return xasprintf("nothing was printed after this, but %s should follow", expected);
    if (difference->expected.ended)
        return xasprintf("printed %s where the output should end", actual);
    return xasprintf("printed %s where %s was expected", actual, expected);
}

/* A word may be printed in pieces, of which the first are right. */
static size_t right_bytes_in_word(const struct difference *difference)
{
    const struct excerpt *expected = &difference->expected;
    const struct excerpt *actual = &difference->actual;
    size_t count = 0;
    while (count + 1 < actual->highlight_length && count < expected->highlight_length &&
           actual->text.data[actual->highlight + count] ==
               expected->text.data[expected->highlight + count])
        count++;
    return count;
}

void wrong_output_init(struct wrong_output *wrong, const struct comparison *comparison,
                       const struct buffer *output)
{
    *wrong = (struct wrong_output){0};
    if (!comparison->has_difference || comparison->column < 1)
        return;
    const struct excerpt *actual = &comparison->difference.actual;
    size_t start = offset_of(output, actual->line, comparison->column);
    *wrong = (struct wrong_output){
        .is_known = true,
        .byte = (int64_t)(start + right_bytes_in_word(&comparison->difference)),
        .end = start + actual->highlight_length,
        .words = describe(&comparison->difference),
        .ends_early = actual->ended,
    };
    if (actual->ended)
        wrong->end = output->length + 1;
    if (actual->ended || start == output->length)
        wrong->byte = (int64_t)output->length - 1;
}

void wrong_output_release(struct wrong_output *wrong)
{
    free(wrong->words);
}

bool wrong_output_recurs(const struct wrong_output *wrong, const struct buffer *output,
                         const struct buffer *other)
{
    size_t length = MIN(wrong->end, output->length);
    bool word_goes_on = length > 0 && length < other->length &&
                        !is_blank_byte(other->data[length - 1]) &&
                        !is_blank_byte(other->data[length]);
    bool word_went_on = length < output->length && !is_blank_byte(output->data[length]);
    return MIN(wrong->end, other->length) == length && (word_went_on || !word_goes_on) &&
           memcmp(buffer_text(output), buffer_text(other), length) == 0;
}

void wrong_output_explain(const struct wrong_output *wrong, const struct trace_report *report,
                          const struct user_code *code, struct diagnosis *diagnosis)
{
    if (!wrong->is_known || report->printed.all.count == 0)
        return;
    struct source_location place = report->printed.all.items[0];
    const char *lead = wrong->ends_early
                           ? "nothing was printed after this, but more should follow"
                           : "this printed the first part of the output that is wrong";
    const char *kind = diagnosis->mistake;
    AUTO_FREE char *secret = xasprintf("%s%s%s", lead, kind ? "; " : "", kind ? kind : "");
    place_report(place, wrong->words, diagnosis);
    place_report_for_secret(place, secret, code, diagnosis);
    ARRAY_EACH (call, &report->printed.all)
        place_add_to_trace(*call, diagnosis);
}
