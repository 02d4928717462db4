/* The default output validator.
 *
 * It does not split the streams into tokens. It moves two cursors over bytes that are alike, and
 * looks closer only where they are not: at spare whitespace, which it skips, or at two tokens,
 * which can then agree only as numbers. All the state is in the cursors, so a token of any length
 * needs no memory.
 *
 * The output is compared only when its window is full or it has ended, so the work is the same
 * however it was cut into chunks. */
#include "compare/compare.h"

#include <sys/param.h>

#include "base/file.h"
#include "compare/explain.h"
#include "compare/span.h"
#include "compare/token.h"
#include "compare/whole_texts.h"

struct comparer {
    struct compare_options options;
    int answer;
    struct span answer_text;    /* what is left of it, if it is in memory */
    struct buffer whole_output; /* unless tokens are matched */
    struct window expected;
    struct window actual;
    bool decided;
    struct comparison comparison;
};

struct comparer *comparer_new(const struct compare_options *options, int answer)
{
    struct comparer *comparer = xmalloc(sizeof *comparer);
    *comparer = (struct comparer){.options = *options, .answer = answer};
    window_init(&comparer->expected);
    window_init(&comparer->actual);
    return comparer;
}

void comparer_free(struct comparer *comparer)
{
    if (!comparer)
        return;
    buffer_release(&comparer->whole_output);
    window_release(&comparer->expected);
    window_release(&comparer->actual);
    comparison_release(&comparer->comparison);
    free(comparer);
}

void comparison_release(struct comparison *comparison)
{
    free(comparison->message);
    difference_release(&comparison->difference);
    *comparison = (struct comparison){0};
}

/* A place in each stream. */
struct window_pair {
    const char *expected;
    const char *actual;
};

static struct window_pair get_cursors(const struct comparer *comparer)
{
    return (struct window_pair){window_cursor(&comparer->expected),
                                window_cursor(&comparer->actual)};
}

static void set_cursors(struct comparer *comparer, struct window_pair at)
{
    comparer->expected.cursor = (size_t)(at.expected - comparer->expected.bytes.data);
    comparer->actual.cursor = (size_t)(at.actual - comparer->actual.bytes.data);
}

static struct window_pair advanced(struct window_pair at, size_t count)
{
    return (struct window_pair){at.expected + count, at.actual + count};
}

static ptrdiff_t distance(struct window_pair from, struct window_pair to)
{
    return MIN(to.expected - from.expected, to.actual - from.actual);
}

/* How many of the next LANES bytes are alike. */
static inline size_t count_alike(const struct compare_options *options, struct window_pair at)
{
    lanes expected = lanes_load(at.expected);
    lanes actual = lanes_load(at.actual);
    lanes alike = lanes_equal(expected, actual);
    if (!options->case_sensitive)
        alike |= lanes_other_case(expected, actual);
    if (!options->space_change_sensitive)
        alike |= lanes_blank(expected) & lanes_blank(actual);
    return lanes_run(alike);
}

/* At two bytes that are not alike, moves past what makes no difference. Returns false if there is
 * a difference. */
static inline bool reconcile(const struct compare_options *options, struct window_pair *at)
{
    bool expected_blank = is_blank(*at->expected);
    bool actual_blank = is_blank(*at->actual);
    if (is_blank(at->expected[-1]) && (expected_blank || actual_blank)) {
        if (options->space_change_sensitive)
            return false;
        if (expected_blank)
            at->expected++;
        else
            at->actual++;
        return true;
    }
    if (!has_tolerance(options) || (expected_blank && actual_blank))
        return false;
    struct token expected = token_at(at->expected);
    struct token actual = token_at(at->actual);
    if (!numbers_agree(options, expected, actual))
        return false;
    *at = (struct window_pair){expected.start + expected.length, actual.start + actual.length};
    return true;
}

/* Moves both cursors until one reaches its horizon. Returns false at a difference. */
static bool compare_to_horizon(struct comparer *comparer)
{
    const struct compare_options options = comparer->options;
    const struct window_pair horizon = {window_horizon(&comparer->expected),
                                        window_horizon(&comparer->actual)};
    struct window_pair at = get_cursors(comparer);
    ptrdiff_t left = distance(at, horizon);
    if (memcmp(at.expected, at.actual, (size_t)left) == 0)
        at = advanced(at, (size_t)left);

    bool agree = true;
    while (agree && (left = distance(at, horizon)) > 0) {
        size_t alike = count_alike(&options, at);
        if (alike >= (size_t)left) {
            at = advanced(at, (size_t)left);
        } else if (alike == LANES) {
            at = advanced(at, LANES); /* by a constant, so that the next load need not wait */
        } else {
            at = advanced(at, alike);
            agree = reconcile(&options, &at);
        }
    }
    set_cursors(comparer, at);
    return agree;
}

/* One stream is over, and REST is the other. Moves on in REST. Returns false at a difference. */
static bool compare_tail(struct comparer *comparer, struct window *rest)
{
    if (!is_blank(*window_cursor(rest))) {
        /* The streams may end in one number, written to different lengths. */
        struct window_pair at = get_cursors(comparer);
        if (is_blank(window_cursor(rest)[-1]) || !reconcile(&comparer->options, &at))
            return false;
        set_cursors(comparer, at);
        return true;
    }
    if (comparer->options.space_change_sensitive)
        return false;
    while (rest->cursor < rest->horizon && is_blank(*window_cursor(rest)))
        rest->cursor++;
    return true;
}

static void decide(struct comparer *comparer, bool accepted)
{
    comparer->decided = true;
    comparer->comparison.accepted = accepted;
    if (!accepted)
        explain_difference(&comparer->options, &comparer->expected, &comparer->actual,
                           &comparer->comparison);
}

static int pull_answer(struct comparer *comparer, struct error *error)
{
    struct span *text = &comparer->answer_text;
    window_slide(&comparer->expected);
    if (text->length == 0)
        return window_pull(&comparer->expected, comparer->answer, error);
    span_take(text, window_push(&comparer->expected, text->start, text->length));
    return 0;
}

/* Compares until it is decided, or more of the output is needed. */
static int compare_windows(struct comparer *comparer, struct error *error)
{
    struct window *expected = &comparer->expected;
    struct window *actual = &comparer->actual;
    while (!comparer->decided && !window_starved(actual)) {
        bool agree = true;
        if (window_starved(expected)) {
            if (pull_answer(comparer, error) < 0)
                return error_wrap(error, "the answer");
        } else if (window_exhausted(expected) && window_exhausted(actual)) {
            decide(comparer, true);
        } else if (window_exhausted(expected) || window_exhausted(actual)) {
            agree = compare_tail(comparer, window_exhausted(expected) ? actual : expected);
        } else {
            agree = compare_to_horizon(comparer);
        }
        if (!agree)
            decide(comparer, false);
    }
    return 0;
}

static int feed_tokens(struct comparer *comparer, const void *bytes, size_t length,
                       struct error *error)
{
    for (size_t taken = 0; taken < length && !comparer->decided;) {
        window_slide(&comparer->actual);
        taken += window_push(&comparer->actual, (const char *)bytes + taken, length - taken);
        if (compare_windows(comparer, error) < 0)
            return -1;
    }
    return 0;
}

static int finish_tokens(struct comparer *comparer, struct comparison *comparison,
                         struct error *error)
{
    window_end(&comparer->actual);
    if (compare_windows(comparer, error) < 0)
        return -1;
    *comparison = comparer->comparison;
    comparer->comparison = (struct comparison){0};
    return 0;
}

int comparer_feed(struct comparer *comparer, const void *bytes, size_t length, struct error *error)
{
    if (comparer->options.match == MATCH_TOKENS)
        return feed_tokens(comparer, bytes, length, error);
    buffer_append_within(&comparer->whole_output, bytes, length, MOST_WHOLE_TEXT_BYTES + 1);
    return 0;
}

int comparer_finish(struct comparer *comparer, struct comparison *comparison, struct error *error)
{
    if (comparer->options.match == MATCH_TOKENS)
        return finish_tokens(comparer, comparison, error);
    AUTO(buffer) answer = {0};
    if (comparer->answer >= 0 &&
        fd_read_up_to(comparer->answer, MOST_WHOLE_TEXT_BYTES + 1, &answer, error) < 0)
        return error_wrap(error, "the answer");
    return match_whole_texts(&comparer->options, &answer, &comparer->whole_output, comparison,
                             error);
}

void compare_tokens(const struct compare_options *options, const struct buffer *answer,
                    const struct buffer *output, struct comparison *comparison)
{
    struct comparer *comparer = comparer_new(options, -1);
    comparer->answer_text = span_of(answer);
    AUTO(error) impossible = {0}; /* nothing is read */
    if (feed_tokens(comparer, output->data, output->length, &impossible) < 0 ||
        finish_tokens(comparer, comparison, &impossible) < 0)
        abort();
    comparer_free(comparer);
}
