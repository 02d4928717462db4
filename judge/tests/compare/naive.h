/* The default output validator written the obvious way, as a standard for the real one. */
#pragma once

#include <ctype.h>
#include <regex.h>
#include <string.h>

#include "base/text.h"
#include "compare/number.h"
#include "tests/compare/chunks.h"

static inline struct token token_of(const char *text)
{
    return (struct token){text, strlen(text)};
}

static inline bool tokens_equal(struct token a, struct token b, bool case_sensitive)
{
    bool equal = a.length == b.length;
    for (size_t i = 0; equal && i < a.length; i++)
        equal = a.start[i] == b.start[i] ||
                (!case_sensitive &&
                 tolower((unsigned char)a.start[i]) == tolower((unsigned char)b.start[i]));
    return equal;
}

static inline bool naive_number(struct token token, double *value)
{
    static regex_t grammar;
    static bool compiled;
    const char *pattern = "^[+-]?([0-9]*\\.[0-9]+|[0-9]+\\.|[0-9]+)([Ee][+-]?[0-9]+)?$";
    if (!compiled && regcomp(&grammar, pattern, REG_EXTENDED | REG_NOSUB) != 0)
        abort();
    compiled = true;
    AUTO_FREE char *text = xstrndup(token.start, token.length);
    *value = strtod(text, NULL);
    return strlen(text) == token.length && token.length <= NUMBER_MOST_BYTES &&
           regexec(&grammar, text, 0, NULL, 0) == 0 && isfinite(*value);
}

static inline bool naive_agree(const struct compare_options *options, struct token expected,
                               struct token actual)
{
    double a;
    double s;
    if (tokens_equal(expected, actual, true))
        return true;
    if (!has_tolerance(options) || !naive_number(expected, &a))
        return tokens_equal(expected, actual, options->case_sensitive);
    double absolute = options->absolute_tolerance;
    double relative = options->relative_tolerance;
    return naive_number(actual, &s) && ((absolute >= 0 && fabs(s - a) <= absolute) ||
                                        (relative >= 0 && fabs(s - a) <= relative * fabs(a)));
}

/* Takes the next run of blanks, or of other bytes, off REST. */
static inline struct token take_run(struct token *rest, bool blank, int64_t *line)
{
    struct token run = {rest->start, 0};
    for (; run.length < rest->length; run.length++) {
        if ((isspace((unsigned char)run.start[run.length]) != 0) != blank)
            break;
        *line += run.start[run.length] == '\n';
    }
    *rest = (struct token){rest->start + run.length, rest->length - run.length};
    return run;
}

struct naive_verdict {
    bool accepted;
    int64_t expected_line; /* where two tokens differ, else 0 */
    int64_t actual_line;
};

/* STREAMS are the answer and the output. */
static inline struct naive_verdict naive_compare(const struct compare_options *options,
                                                 const struct buffer streams[2])
{
    struct token answer = {buffer_text(&streams[0]), streams[0].length};
    struct token output = {buffer_text(&streams[1]), streams[1].length};
    struct naive_verdict verdict = {.expected_line = 1, .actual_line = 1};
    while (answer.length > 0 || output.length > 0) {
        struct token expected_gap = take_run(&answer, true, &verdict.expected_line);
        struct token actual_gap = take_run(&output, true, &verdict.actual_line);
        struct token expected = take_run(&answer, false, &verdict.expected_line);
        struct token actual = take_run(&output, false, &verdict.actual_line);
        if ((options->space_change_sensitive && !tokens_equal(expected_gap, actual_gap, true)) ||
            !expected.length != !actual.length)
            return (struct naive_verdict){0};
        if (!naive_agree(options, expected, actual))
            return verdict;
    }
    return (struct naive_verdict){.accepted = true};
}

static inline bool excerpts_equal(const struct excerpt *a, const struct excerpt *b)
{
    return a->text.length == b->text.length &&
           memcmp(buffer_text(&a->text), buffer_text(&b->text), a->text.length) == 0 &&
           a->line == b->line && a->highlight == b->highlight &&
           a->highlight_length == b->highlight_length && a->cut_before == b->cut_before &&
           a->cut_after == b->cut_after && a->ended == b->ended &&
           a->highlight + a->highlight_length <= a->text.length;
}

static inline bool comparisons_equal(const struct comparison *a, const struct comparison *b)
{
    return a->accepted == b->accepted && text_equal(a->message, b->message) &&
           excerpts_equal(&a->difference.expected, &b->difference.expected) &&
           excerpts_equal(&a->difference.actual, &b->difference.actual);
}

/* What is wrong with the comparer's view of the streams, whole and in random chunks; or null. It
 * adds one to *ACCEPTED if the output is right. */
static inline const char *find_fault(const struct compare_options *options,
                                     const struct buffer streams[2], uint64_t *seed,
                                     size_t *accepted)
{
    struct naive_verdict naive = naive_compare(options, streams);
    AUTO(comparison) whole = compare_buffers(options, &streams[0], &streams[1], NULL);
    AUTO(comparison) chunked = compare_buffers(options, &streams[0], &streams[1], seed);
    *accepted += naive.accepted;
    if (whole.accepted != naive.accepted || chunked.accepted != naive.accepted)
        return "the verdict";
    if (naive.actual_line && (whole.difference.expected.line != naive.expected_line ||
                              whole.difference.actual.line != naive.actual_line))
        return "the line";
    return comparisons_equal(&whole, &chunked) ? NULL : "the explanation";
}
