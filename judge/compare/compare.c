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

#include "compare/explain.h"
#include "compare/token.h"

struct comparer {
    struct compare_options options;
    int answer;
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

/* How many of the next LANES bytes are alike. */
static inline size_t count_alike(const struct compare_options *options, const char *expected,
                                 const char *actual)
{
    lanes wanted = lanes_load(expected);
    lanes given = lanes_load(actual);
    lanes alike = options->case_sensitive
                      ? lanes_equal(wanted, given)
                      : lanes_equal(lanes_lowercase(wanted), lanes_lowercase(given));
    if (!options->space_change_sensitive)
        alike |= lanes_blank(wanted) & lanes_blank(given);
    return lanes_run(alike);
}

/* At two bytes that are not alike, moves past what makes no difference, and says if there is any.
 */
static inline bool reconcile(const struct compare_options *options, const char **expected,
                             const char **actual)
{
    if (is_blank((*expected)[-1]) && (is_blank(**expected) || is_blank(**actual))) {
        if (options->space_change_sensitive)
            return false;
        ++*(is_blank(**expected) ? expected : actual);
        return true;
    }
    if (!has_tolerance(options) || (is_blank(**expected) && is_blank(**actual)))
        return false;
    struct token wanted = token_at(*expected);
    struct token given = token_at(*actual);
    if (!numbers_agree(options, wanted, given))
        return false;
    *expected = wanted.start + wanted.length;
    *actual = given.start + given.length;
    return true;
}

/* Moves both cursors until one reaches its horizon. Returns false at a difference. */
static bool compare_to_horizon(struct comparer *comparer)
{
    const struct compare_options options = comparer->options;
    const char *expected = window_cursor(&comparer->expected);
    const char *actual = window_cursor(&comparer->actual);
    const char *expected_horizon = comparer->expected.bytes.data + comparer->expected.horizon;
    const char *actual_horizon = comparer->actual.bytes.data + comparer->actual.horizon;

    bool agree = true;
    for (bool first = true; agree && expected < expected_horizon && actual < actual_horizon;
         first = false) {
        size_t span = (size_t)MIN(expected_horizon - expected, actual_horizon - actual);
        size_t alike = first && memcmp(expected, actual, span) == 0
                           ? span
                           : count_alike(&options, expected, actual);
        if (alike >= span) {
            expected += span;
            actual += span;
        } else if (alike == LANES) {
            expected += LANES;
            actual += LANES;
        } else {
            expected += alike;
            actual += alike;
            agree = reconcile(&options, &expected, &actual);
        }
    }
    comparer->expected.cursor = (size_t)(expected - comparer->expected.bytes.data);
    comparer->actual.cursor = (size_t)(actual - comparer->actual.bytes.data);
    return agree;
}

/* One stream is over, and REST is the other. Moves on in REST. Returns false at a difference. */
static bool compare_tail(struct comparer *comparer, struct window *rest)
{
    const char *at = window_cursor(rest);
    if (!is_blank(*at)) {
        /* The streams may end in one number, written to different lengths. */
        const char *expected = window_cursor(&comparer->expected);
        const char *actual = window_cursor(&comparer->actual);
        if (is_blank(at[-1]) || !reconcile(&comparer->options, &expected, &actual))
            return false;
        rest->cursor += (size_t)((rest == &comparer->expected ? expected : actual) - at);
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

/* Compares until it is decided, or more of the output is needed. */
static int compare_windows(struct comparer *comparer, struct error *error)
{
    struct window *expected = &comparer->expected;
    struct window *actual = &comparer->actual;
    while (!comparer->decided && !window_starved(actual)) {
        bool agree = true;
        if (window_starved(expected)) {
            window_slide(expected);
            if (window_pull(expected, comparer->answer, error) < 0)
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

int comparer_feed(struct comparer *comparer, const void *bytes, size_t length, struct error *error)
{
    for (size_t taken = 0; taken < length && !comparer->decided;) {
        window_slide(&comparer->actual);
        taken += window_push(&comparer->actual, (const char *)bytes + taken, length - taken);
        if (compare_windows(comparer, error) < 0)
            return -1;
    }
    return 0;
}

int comparer_finish(struct comparer *comparer, struct comparison *comparison, struct error *error)
{
    window_end(&comparer->actual);
    if (compare_windows(comparer, error) < 0)
        return -1;
    *comparison = comparer->comparison;
    comparer->comparison = (struct comparison){0};
    return 0;
}
