/* The kinds of wrong answer.
 *
 * Each kind is a claim that the output would be right but for one thing, and is made only after
 * checking just that. */
#include "compare/mistake.h"

#include <ctype.h>
#include <limits.h>
#include <sys/param.h>

#include "base/text.h"
#include "compare/lanes.h"
#include "compare/prompts.h"
#include "compare/span.h"
#include "compare/whole_texts.h"

struct mistake_search {
    struct compare_options options;
    const struct buffer *answer;
    const struct buffer *output;
    struct span_text expected;
    struct span_text actual;
};

static bool would_pass(const struct compare_options *options, const struct buffer *answer,
                       const struct buffer *output)
{
    AUTO(span_text) expected;
    AUTO(span_text) actual;
    span_text_init(&expected, options, answer);
    span_text_init(&actual, options, output);
    return spans_agree(options, expected.all, actual.all);
}

static const char *find_no_output(const struct mistake_search *search)
{
    struct span expected = search->expected.all;
    struct span actual = search->actual.all;
    span_skip_blanks(&expected);
    span_skip_blanks(&actual);
    if (actual.length > 0 || expected.length == 0)
        return NULL;
    return search->output->length == 0 ? "there is no output" : "there is no output but whitespace";
}

static const char *find_blanks(const struct mistake_search *search)
{
    struct compare_options relaxed = search->options;
    relaxed.space_change_sensitive = false;
    if (!search->options.space_change_sensitive ||
        !would_pass(&relaxed, search->answer, search->output))
        return NULL;
    return "only the spacing is wrong: this problem is strict about spaces and line ends";
}

/* "1 11" for "11 1" has both faults, and is more likely two wrong values. */
static const char *find_separators(const struct mistake_search *search)
{
    struct span expected = search->expected.all;
    struct span actual = search->actual.all;
    bool joined = false;
    bool split = false;
    span_skip_blanks(&expected);
    span_skip_blanks(&actual);
    while (expected.length > 0 && actual.length > 0) {
        if (fold_case(&search->options, *span_take(&expected, 1).start) !=
            fold_case(&search->options, *span_take(&actual, 1).start))
            return NULL;
        bool wanted = span_skip_blanks(&expected) || expected.length == 0;
        bool given = span_skip_blanks(&actual) || actual.length == 0;
        joined |= wanted && !given;
        split |= given && !wanted;
    }
    if (expected.length > 0 || actual.length > 0 || joined == split)
        return NULL;
    return joined
               ? "only the spacing is wrong: a space or a newline is missing between two items"
               : "only the spacing is wrong: a space or a newline splits what should be one item";
}

static const char *find_letter_case(const struct mistake_search *search)
{
    struct compare_options relaxed = search->options;
    relaxed.case_sensitive = false;
    if (!spans_agree(&relaxed, search->expected.all, search->actual.all))
        return NULL;
    return "only the letter case is wrong: this problem tells capitals from small letters";
}

static const char *find_precision(const struct mistake_search *search)
{
    static const char *const sentences[IMPRECISION_WRONG + 1] = {
        [IMPRECISION_NOTATION] =
            "only the precision is wrong: a right value is written with other digits",
        [IMPRECISION_MORE_DIGITS] =
            "only the precision is wrong: a number is printed with too many digits",
        [IMPRECISION_FEWER_DIGITS] =
            "only the precision is wrong: a number is printed with too few digits",
        [IMPRECISION_CLOSE] =
            "only the precision is wrong: a number is close, but not close enough",
    };
    return sentences[spans_measure(&search->options, search->expected.all, search->actual.all,
                                   IMPRECISION_CLOSE)];
}

static int order_lines(const void *first, const void *second, void *options)
{
    const struct span *a = first;
    const struct span *b = second;
    for (size_t i = 0; i < MIN(a->length, b->length); i++) {
        int order = fold_case(options, a->start[i]) - fold_case(options, b->start[i]);
        if (order != 0)
            return order;
    }
    return (a->length > b->length) - (a->length < b->length);
}

static struct span *sorted_lines(struct compare_options options, struct span text, size_t count)
{
    struct span *lines = xcalloc(count, sizeof *lines);
    for (size_t i = 0; i < count; i++)
        lines[i] = span_take_line(&text);
    qsort_r(lines, count, sizeof *lines, order_lines, &options);
    return lines;
}

/* Nearly every wrong output fails this, which is far quicker than sorting. */
static bool have_same_bytes(const struct compare_options *options, struct span a, struct span b)
{
    ptrdiff_t surplus[UCHAR_MAX + 1] = {0};
    if (a.length != b.length)
        return false;
    for (size_t i = 0; i < a.length; i++) {
        surplus[fold_case(options, a.start[i])]++;
        surplus[fold_case(options, b.start[i])]--;
    }
    return memcmp(surplus, (ptrdiff_t[UCHAR_MAX + 1]){0}, sizeof surplus) == 0;
}

static const char *find_order(const struct mistake_search *search)
{
    if (!has_tolerance(&search->options) &&
        !have_same_bytes(&search->options, search->expected.all, search->actual.all))
        return NULL;
    size_t count = span_count_lines(search->expected.all);
    if (count < 2 || count != span_count_lines(search->actual.all))
        return NULL;
    AUTO_FREE struct span *expected = sorted_lines(search->options, search->expected.all, count);
    AUTO_FREE struct span *actual = sorted_lines(search->options, search->actual.all, count);
    for (size_t i = 0; i < count; i++) {
        if (!spans_agree(&search->options, expected[i], actual[i]))
            return NULL;
    }
    return "the output has the right lines, but in another order";
}

/* Whether LINE has a prompt or a label. REST is what follows it. */
static bool remove_prompts(struct span line, struct buffer *rest)
{
    AUTO(buffer) copy = {0};
    buffer_append(&copy, line.start, line.length);
    return prompts_remove(&copy, rest);
}

static bool passes_without_prompts(const struct mistake_search *search)
{
    AUTO(buffer) rest = {0};
    return prompts_remove(search->output, &rest) &&
           would_pass(&search->options, search->answer, &rest);
}

/* A debug line is one like "i = 3". Where the answer has such lines, one more is no debug line. */
static bool passes_without_debug_lines(const struct mistake_search *search)
{
    AUTO(buffer) unlabelled = {0};
    if (prompts_remove(search->answer, &unlabelled))
        return false;
    struct span expected = search->expected.all;
    struct span wanted = span_take_line(&expected);
    for (struct span actual = search->actual.all; actual.length > 0;) {
        struct span line = span_take_line(&actual);
        AUTO(buffer) rest = {0};
        if (spans_agree(&search->options, wanted, line)) {
            wanted = span_take_line(&expected);
        } else if (!remove_prompts(line, &rest)) {
            return false;
        } else if (wanted.length > 0) {
            struct span suffix = {line.start + line.length - rest.length, rest.length};
            if (spans_agree(&search->options, wanted, suffix))
                wanted = span_take_line(&expected);
        }
    }
    return wanted.length == 0;
}

static bool is_word(struct token token)
{
    bool not_a_number = token.length == 3 && (strncasecmp(token.start, "nan", 3) == 0 ||
                                              strncasecmp(token.start, "inf", 3) == 0);
    for (size_t i = 0; i < token.length; i++) {
        if (isdigit((unsigned char)token.start[i]))
            return false;
    }
    return isalpha((unsigned char)*token.start) && !not_a_number;
}

/* "The sum is 5". Only an answer without words can pass so: "not prime" is not "prime". */
static bool passes_without_words(const struct mistake_search *search)
{
    AUTO(buffer) rest = {0};
    for (struct span actual = search->actual.all; actual.length > 0;) {
        struct token piece = span_take_piece(&actual, actual.length);
        if (!is_word(piece))
            buffer_append(&rest, piece.start, piece.length);
    }
    return rest.length < search->actual.all.length && search->expected.all.length > 0 &&
           would_pass(&search->options, search->answer, &rest);
}

static const char *find_extra_text(const struct mistake_search *search)
{
    if (!passes_without_prompts(search) && !passes_without_debug_lines(search) &&
        !passes_without_words(search))
        return NULL;
    return "the output is right apart from extra text, such as a prompt, a label or a debug line";
}

/* Fewer lines alone prove nothing, since the validator does not mind where lines break. So the
 * lines of the shorter text must all be in the longer one, in order. */
static const char *find_line_count(const struct mistake_search *search)
{
    struct span expected = search->expected.all;
    struct span actual = search->actual.all;
    bool too_few = span_count_lines(actual) < span_count_lines(expected);
    struct span wanted = span_take_line(&expected);
    struct span given = span_take_line(&actual);
    bool skipped = false;
    while (wanted.length > 0 && given.length > 0) {
        bool agree = spans_agree(&search->options, wanted, given);
        skipped |= !agree;
        if (agree || too_few)
            wanted = span_take_line(&expected);
        if (agree || !too_few)
            given = span_take_line(&actual);
    }
    if (too_few ? given.length > 0 : wanted.length > 0)
        return NULL;
    if (too_few)
        return skipped ? "the output has too few lines: some are left out"
                       : "the output has too few lines: it is right as far as it goes";
    return skipped ? "the output has too many lines: the right ones are among them"
                   : "the output has too many lines: it goes on where it should end";
}

/* The most specific kind comes first. */
static const char *(*const finders[])(const struct mistake_search *) = {
    find_no_output, find_blanks,    find_separators, find_letter_case,
    find_order,     find_precision, find_extra_text, find_line_count,
};

static char *find_mistake(const struct compare_options *options, const struct buffer *answer,
                          const struct buffer *output)
{
    struct mistake_search search = {.options = *options, .answer = answer, .output = output};
    span_text_init(&search.expected, options, answer);
    span_text_init(&search.actual, options, output);
    const char *sentence = NULL;
    bool wrong = !spans_agree(options, search.expected.all, search.actual.all);
    for (size_t i = 0; wrong && !sentence && i < COUNT_OF(finders); i++)
        sentence = finders[i](&search);
    span_text_release(&search.expected);
    span_text_release(&search.actual);
    return xstrdup(sentence);
}

char *mistake_describe(const struct compare_options *options, const struct buffer *answer,
                       const struct buffer *output)
{
    if (options->match == MATCH_TOKENS || options->match == MATCH_WHITE_DIFF)
        return find_mistake(options, answer, output);
    if (options->match != MATCH_LINES && options->match != MATCH_EXACT)
        return output->length == 0 ? xstrdup("there is no output") : NULL;
    struct compare_options strict = *options;
    strict.space_change_sensitive = true;
    AUTO(buffer) expected = {0};
    AUTO(buffer) actual = {0};
    match_normal_form(options->match, answer, &expected);
    match_normal_form(options->match, output, &actual);
    return find_mistake(&strict, &expected, &actual);
}

bool mistake_is_of_form(const char *sentence)
{
    return sentence && (text_starts_with(sentence, "only the spacing") ||
                        text_starts_with(sentence, "only the letter case") ||
                        text_starts_with(sentence, "the output is right apart"));
}
