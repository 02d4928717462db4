/* Matches lines, bytes, contained lines and patterns. */
#include "compare/whole_texts.h"

#include <string.h>

#include "compare/notation_match.h"
#include "compare/number_list.h"
#include "compare/regex.h"
#include "compare/span.h"

static void append_tokens(struct buffer *form, struct span line)
{
    for (const char *gap = ""; span_skip_blanks(&line), line.length > 0; gap = " ") {
        struct token token = span_take_piece(&line, SIZE_MAX);
        buffer_append_text(form, gap);
        buffer_append(form, token.start, token.length);
    }
}

void match_normal_form(enum match_mode match, const struct buffer *text, struct buffer *form)
{
    if (match == MATCH_EXACT) {
        buffer_append(form, text->data, text->length);
        buffer_replace(form, "\r\n", "\n");
        return;
    }
    for (struct span rest = span_trim_end(span_of(text)); rest.length > 0;) {
        struct span line = span_trim_end(span_take_line(&rest));
        if (match == MATCH_WHITE_DIFF)
            append_tokens(form, line);
        else
            buffer_append(form, line.start, line.length);
        buffer_append_char(form, '\n');
    }
}

static void match_forms(const struct compare_options *options, const struct buffer *answer,
                        const struct buffer *output, struct comparison *comparison)
{
    struct compare_options strict = *options;
    strict.space_change_sensitive = true;
    if (!match_mode_takes_tolerance(options->match))
        strict.absolute_tolerance = strict.relative_tolerance = -1;
    AUTO(buffer) expected = {0};
    AUTO(buffer) actual = {0};
    match_normal_form(options->match, answer, &expected);
    match_normal_form(options->match, output, &actual);
    compare_tokens(&strict, &expected, &actual, comparison);
}

/* A wrong token is reported where it stands in the output, which its normal form would not tell. */
static void match_white_diff(const struct compare_options *options, const struct buffer *answer,
                             const struct buffer *output, struct comparison *comparison)
{
    compare_tokens(options, answer, output, comparison);
    if (comparison->accepted)
        match_forms(options, answer, output, comparison);
}

static struct buffer case_folded(const struct compare_options *options, struct span text)
{
    struct buffer folded = {0};
    buffer_append(&folded, text.start, text.length);
    for (size_t i = 0; i < folded.length; i++)
        folded.data[i] = (char)fold_case(options, folded.data[i]);
    return folded;
}

static char *describe_missing(struct span line, struct span previous, bool comes_earlier)
{
    struct buffer message = {0};
    buffer_append_text(&message, "the output lacks ");
    span_quote(&message, line);
    if (comes_earlier) {
        buffer_append_text(&message, " after ");
        span_quote(&message, previous);
        buffer_append_text(&message, "; it has that only earlier");
    }
    return buffer_take(&message);
}

/* Taking the earliest place for each line leaves the most room for the next. */
static char *find_missing_line(const struct compare_options *options, const struct buffer *answer,
                               const struct buffer *output)
{
    AUTO(buffer) folded = case_folded(options, span_of(output));
    const struct span all = span_of(&folded);
    struct span rest = all;
    struct span previous = {0};
    for (struct span lines = span_of(answer); lines.length > 0;) {
        struct span line = span_trim_end(span_take_line(&lines));
        if (line.length == 0)
            continue;
        AUTO(buffer) wanted = case_folded(options, line);
        const char *found = memmem(rest.start, rest.length, wanted.data, wanted.length);
        if (!found)
            return describe_missing(line, previous,
                                    memmem(all.start, all.length, wanted.data, wanted.length));
        span_take(&rest, (size_t)(found - rest.start) + wanted.length);
        previous = line;
    }
    return NULL;
}

static int match_pattern(const struct compare_options *options, const struct buffer *pattern,
                         const struct buffer *output, struct comparison *comparison,
                         struct error *error)
{
    if (regex_search(pattern, !options->case_sensitive, output, &comparison->accepted, error) < 0)
        return -1;
    if (comparison->accepted)
        return 0;
    struct buffer message = {0};
    buffer_append_text(&message, "nothing in the output matches the pattern ");
    span_quote(&message, span_trim_end(span_of(pattern)));
    comparison->message = buffer_take(&message);
    return 0;
}

int match_whole_texts(const struct compare_options *options, const struct buffer *answer,
                      const struct buffer *output, struct comparison *comparison,
                      struct error *error)
{
    *comparison = (struct comparison){0};
    if (answer->length > MOST_WHOLE_TEXT_BYTES || output->length > MOST_WHOLE_TEXT_BYTES)
        return error_system(error, "only tokens can be matched in more than %lld MiB",
                            MOST_WHOLE_TEXT_BYTES / MIB);
    switch (options->match) {
    case MATCH_REGEX:
        return match_pattern(options, answer, output, comparison, error);
    case MATCH_CONTAINS:
        comparison->message = find_missing_line(options, answer, output);
        comparison->accepted = !comparison->message;
        return 0;
    case MATCH_NUMBERS:
        number_lists_compare(options, answer, output, comparison);
        return 0;
    case MATCH_NOTATION:
        return notation_match(options, answer, output, comparison, error);
    case MATCH_WHITE_DIFF:
        match_white_diff(options, answer, output, comparison);
        return 0;
    default:
        match_forms(options, answer, output, comparison);
        return 0;
    }
}
