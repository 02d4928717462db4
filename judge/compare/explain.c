/* The message and the excerpts for a rejected output. */
#include "compare/explain.h"

#include <inttypes.h>

#include "codec/escape.h"
#include "compare/excerpt.h"
#include "compare/token.h"

enum {
    SHORT_LINE_BYTES = 60,
    LONG_TOKEN_BYTES = 32,
    CONTEXT_BYTES = 16, /* on each side of the highlight in a long line */
};

/* One of the two streams at the difference. */
struct differing_stream {
    const struct window *window;
    struct token token; /* empty at whitespace between tokens, and at the end */
    struct excerpt *excerpt;
    struct text_position place; /* of the excerpt's highlight */
};

static void set_highlight(struct differing_stream *side, struct token highlight)
{
    excerpt_init(side->excerpt, side->window, highlight);
    side->place = window_place(side->window, highlight.start);
}

static bool is_long(const struct differing_stream *side)
{
    return side->token.length > LONG_TOKEN_BYTES;
}

/* In a long token, marks only the character that differs. */
static void highlight_token(struct differing_stream *side)
{
    set_highlight(side, is_long(side) ? token_character(side->token, window_cursor(side->window))
                                      : side->token);
}

/* Marks the end of the stream, or of its last token if that is what the other side goes on from. */
static void highlight_end(struct differing_stream *side, bool after_last_token)
{
    const char *end = window_cursor(side->window);
    const char *at = end;
    if (after_last_token && side->window->has_token) {
        while (is_blank(at[-1]) && end - at < EXCERPT_SIDE_BYTES)
            at--;
    }
    set_highlight(side, (struct token){at, 0});
    side->excerpt->ended = true;
}

static size_t tokens_before_highlight(const struct excerpt *excerpt)
{
    const char *text = buffer_text(&excerpt->text);
    size_t count = 0;
    for (size_t i = 1; i <= excerpt->highlight; i++)
        count += !is_blank(text[i - 1]) && (i == excerpt->text.length || is_blank(text[i]));
    return count;
}

static bool is_short_line(const struct excerpt *excerpt)
{
    return !excerpt->cut_before && !excerpt->cut_after && excerpt->text.length <= SHORT_LINE_BYTES;
}

static void say_place(struct buffer *message, struct text_position place, bool with_column)
{
    buffer_printf(message, "line %" PRId64, place.line);
    if (with_column && place.column > 1)
        buffer_printf(message, ", column %" PRId64, place.column);
    buffer_append_text(message, ": ");
}

static void say_line(struct buffer *message, const struct differing_stream *side)
{
    excerpt_quote(message, side->excerpt,
                  is_short_line(side->excerpt) ? SHORT_LINE_BYTES : CONTEXT_BYTES);
}

static void say_token(struct buffer *message, const struct differing_stream *side)
{
    if (is_long(side)) {
        excerpt_quote(message, side->excerpt, CONTEXT_BYTES);
        return;
    }
    buffer_append_char(message, '"');
    escape_data_line(message, side->token.start, side->token.length);
    buffer_append_char(message, '"');
}

/* Whether the two lines, set side by side, show the difference and no false one. */
static bool lines_correspond(const struct differing_stream *expected,
                             const struct differing_stream *actual)
{
    return expected->place.line == actual->place.line &&
           (expected->excerpt->cut_before || actual->excerpt->cut_before ||
            tokens_before_highlight(expected->excerpt) == tokens_before_highlight(actual->excerpt));
}

static void say_both_lines(struct buffer *message, const char *lead,
                           const struct differing_stream *expected,
                           const struct differing_stream *actual)
{
    bool whole = is_short_line(expected->excerpt) && is_short_line(actual->excerpt);
    say_place(message, actual->place, !whole);
    buffer_printf(message, "%sexpected ", lead);
    excerpt_quote(message, expected->excerpt, whole ? SHORT_LINE_BYTES : CONTEXT_BYTES);
    buffer_append_text(message, ", got ");
    excerpt_quote(message, actual->excerpt, whole ? SHORT_LINE_BYTES : CONTEXT_BYTES);
}

static void say_both_tokens(struct buffer *message, const struct differing_stream *expected,
                            const struct differing_stream *actual)
{
    say_place(message, actual->place, true);
    buffer_append_text(message, "expected ");
    say_token(message, expected);
    if (expected->place.line != actual->place.line)
        buffer_printf(message, " (line %" PRId64 " of the answer)", expected->place.line);
    buffer_append_text(message, ", got ");
    say_token(message, actual);
}

/* Uses as many digits as it takes for the error to look larger than the tolerance. */
static void say_excess(struct buffer *message, const char *kind, double error, double tolerance)
{
    AUTO_FREE char *shown = NULL;
    for (int digits = 3; digits <= 17 && !(shown && strtod(shown, NULL) > tolerance); digits++)
        replace_take(&shown, xasprintf("%.*g", digits, error));
    buffer_printf(message, "%s error %s > %.15g", kind, shown, tolerance);
}

static void say_error(struct buffer *message, const struct compare_options *options,
                      double expected, double actual)
{
    double distance = fabs(actual - expected);
    bool absolute = options->absolute_tolerance >= 0;
    bool relative = options->relative_tolerance >= 0 && expected != 0;
    buffer_append_text(message, " (");
    if (absolute)
        say_excess(message, "absolute", distance, options->absolute_tolerance);
    if (absolute && relative)
        buffer_append_text(message, ", ");
    if (relative)
        say_excess(message, "relative", distance / fabs(expected), options->relative_tolerance);
    if (!absolute && !relative)
        buffer_append_text(message, "a relative tolerance allows no error at zero");
    buffer_append_char(message, ')');
}

static void explain_tokens(struct buffer *message, const struct compare_options *options,
                           struct differing_stream *expected, struct differing_stream *actual)
{
    highlight_token(expected);
    highlight_token(actual);

    double wanted;
    double given;
    if (has_tolerance(options) && number_parse(expected->token, &wanted)) {
        /* Other numbers on the line may differ too, and be right. */
        say_both_tokens(message, expected, actual);
        if (number_parse(actual->token, &given))
            say_error(message, options, wanted, given);
        else if (actual->token.length > NUMBER_MOST_BYTES)
            buffer_append_text(message, ", which is too long for a number");
        else
            buffer_append_text(message, ", which is not a finite decimal number");
    } else if (lines_correspond(expected, actual)) {
        say_both_lines(message, "", expected, actual);
    } else {
        say_both_tokens(message, expected, actual);
    }
}

/* LONGER has a token where SHORTER has ended. Says whether both are then on the same line. */
static bool highlight_leftover(struct differing_stream *longer, struct differing_stream *shorter)
{
    highlight_token(longer);
    bool mid_line = longer->excerpt->cut_before || tokens_before_highlight(longer->excerpt) > 0;
    highlight_end(shorter, mid_line);
    return mid_line && lines_correspond(longer, shorter);
}

static void explain_early_end(struct buffer *message, struct differing_stream *expected,
                              struct differing_stream *actual)
{
    if (highlight_leftover(expected, actual)) {
        say_both_lines(message, "output ended early: ", expected, actual);
        return;
    }
    if (!actual->window->has_token) {
        bool empty = actual->place.line == 1 && actual->place.column == 1;
        buffer_append_text(message, empty ? "no output" : "no output but whitespace");
    } else {
        say_place(message, expected->place, false);
        buffer_append_text(message, "output ended early");
    }
    buffer_append_text(message, ": expected ");
    if (tokens_before_highlight(expected->excerpt) > 0)
        say_token(message, expected);
    else
        say_line(message, expected);
}

static void explain_extra_output(struct buffer *message, struct differing_stream *expected,
                                 struct differing_stream *actual)
{
    if (highlight_leftover(actual, expected)) {
        say_both_lines(message, "extra output: ", expected, actual);
        return;
    }
    bool mid_line = tokens_before_highlight(actual->excerpt) > 0;
    say_place(message, actual->place, mid_line);
    buffer_append_text(message, "extra output: ");
    if (mid_line)
        say_token(message, actual);
    else
        say_line(message, actual);
}

/* Marks and names what is at the cursor. */
static void say_character(struct buffer *message, struct differing_stream *side)
{
    static const char *const names[] = {
        ['\t'] = "a tab",       ['\n'] = "a newline",         ['\v'] = "a vertical tab",
        ['\f'] = "a form feed", ['\r'] = "a carriage return", [' '] = "a space",
    };
    const char *cursor = window_cursor(side->window);
    if (window_exhausted(side->window)) {
        highlight_end(side, false);
        buffer_append_text(message, "the end of the output");
    } else if (is_blank(*cursor)) {
        set_highlight(side, (struct token){cursor, 1});
        buffer_append_text(message, names[(unsigned char)*cursor]);
    } else {
        highlight_token(side);
        say_token(message, side);
    }
}

static void explain_spacing(struct buffer *message, struct differing_stream *expected,
                            struct differing_stream *actual)
{
    say_place(message, window_place(actual->window, window_cursor(actual->window)), true);
    buffer_append_text(message, "expected ");
    say_character(message, expected);
    buffer_append_text(message, ", got ");
    say_character(message, actual);
}

/* Where whole lines are matched, they say more than the first character that differs. */
static void explain_layout(struct buffer *message, struct differing_stream *expected,
                           struct differing_stream *actual)
{
    AUTO(buffer) by_character = {0};
    explain_spacing(&by_character, expected, actual);
    if (expected->excerpt->ended || actual->excerpt->ended)
        buffer_append_text(message, by_character.data);
    else
        say_both_lines(message, "", expected, actual);
}

void explain_difference(const struct compare_options *options, const struct window *expected,
                        const struct window *actual, struct comparison *comparison)
{
    *comparison = (struct comparison){.has_difference = true};
    struct differing_stream wanted = {.window = expected,
                                      .excerpt = &comparison->difference.expected};
    struct differing_stream given = {.window = actual, .excerpt = &comparison->difference.actual};
    wanted.token = token_at(window_cursor(expected));
    given.token = token_at(window_cursor(actual));
    bool wanted_goes_on = !is_blank(*window_cursor(expected));
    bool given_goes_on = !is_blank(*window_cursor(actual));

    struct buffer message = {0};
    if (window_exhausted(actual) && wanted_goes_on && wanted.token.start == window_cursor(expected))
        explain_early_end(&message, &wanted, &given);
    else if (window_exhausted(expected) && given_goes_on &&
             given.token.start == window_cursor(actual))
        explain_extra_output(&message, &wanted, &given);
    else if ((wanted_goes_on || given_goes_on) && wanted.token.length > 0 && given.token.length > 0)
        explain_tokens(&message, options, &wanted, &given);
    else if (options->match == MATCH_LINES || options->match == MATCH_WHITE_DIFF)
        explain_layout(&message, &wanted, &given);
    else
        explain_spacing(&message, &wanted, &given);
    comparison->message = buffer_take(&message);
    comparison->column = given.place.column;
}
