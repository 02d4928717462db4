/* Sorts the arrays whose order is free, and finds the first place where two values differ. */
#include "compare/notation_match.h"

#include <string.h>

#include "base/text.h"
#include "codec/escape.h"
#include "codec/notation.h"
#include "compare/number_list.h"

#define SITE_TOLERANCE 1e-5
#define ALL_LEVELS (~0U)

static bool is_integer(const struct notation *number)
{
    return !strpbrk(buffer_text(&number->text), ".eE");
}

/* A relative tolerance would let a large integer pass for its neighbours. */
static bool numbers_match(const struct compare_options *options, const struct notation *expected,
                          const struct notation *actual)
{
    struct compare_options rules = *options;
    if (!has_tolerance(&rules))
        rules.absolute_tolerance = rules.relative_tolerance = SITE_TOLERANCE;
    if (is_integer(expected))
        rules.relative_tolerance = -1;
    if (is_integer(expected) && is_integer(actual))
        rules.absolute_tolerance = -1;
    return number_texts_agree(&rules, span_of(&expected->text), span_of(&actual->text));
}

static int order_numbers(const struct notation *a, const struct notation *b)
{
    double first = 0;
    double second = 0;
    if (!text_to_double(a->text.data, &first) || !text_to_double(b->text.data, &second))
        abort();
    if (first != second)
        return first < second ? -1 : 1;
    return is_integer(a) && is_integer(b) ? strcmp(a->text.data, b->text.data) : 0;
}

static int order_values(const void *first, const void *second)
{
    const struct notation *a = first;
    const struct notation *b = second;
    if (a->kind != b->kind)
        return a->kind < b->kind ? -1 : 1;
    if (a->kind == NOTATION_NUMBER)
        return order_numbers(a, b);
    if (a->text.length != b->text.length)
        return a->text.length < b->text.length ? -1 : 1;
    int order = memcmp(buffer_text(&a->text), buffer_text(&b->text), a->text.length);
    for (size_t i = 0; order == 0 && i < a->items.count && i < b->items.count; i++)
        order = order_values(&a->items.items[i], &b->items.items[i]);
    return order != 0 ? order
                      : (a->items.count > b->items.count) - (a->items.count < b->items.count);
}

static void sort_levels(struct notation *value, unsigned levels)
{
    ARRAY_EACH (item, &value->items)
        sort_levels(item, levels >> 1);
    if (levels & 1)
        ARRAY_SORT(&value->items, order_values);
}

static void keep_first(struct notation *array, size_t count)
{
    for (; array->items.count > count; array->items.count--)
        notation_release(ARRAY_LAST(&array->items));
}

/* `2, nums = [1,2,_]` says nothing of what follows the first two items. */
static void drop_unused_items(struct notation *expected, struct notation *actual)
{
    size_t used = 0;
    while (used < expected->items.count && expected->items.items[used].kind != NOTATION_ANYTHING)
        used++;
    if (used < expected->items.count) {
        keep_first(expected, used);
        keep_first(actual, used);
    }
}

static char *describe(const struct notation *expected, const struct notation *actual,
                      const struct buffer *place)
{
    AUTO_FREE char *wanted = notation_brief(expected);
    AUTO_FREE char *given = notation_brief(actual);
    return xasprintf("%s%s%sexpected %s, got %s", place->length > 0 ? "at " : "",
                     buffer_text(place), place->length > 0 ? ": " : "", wanted, given);
}

/* Null if they match. PLACE holds the indexes that lead to them. */
static char *find_difference(const struct compare_options *options, const struct notation *expected,
                             const struct notation *actual, struct buffer *place)
{
    bool agree =
        expected->kind == actual->kind && expected->items.count == actual->items.count &&
        (expected->kind == NOTATION_NUMBER ? numbers_match(options, expected, actual)
                                           : buffers_equal(&expected->text, &actual->text));
    if (!agree)
        return describe(expected, actual, place);
    size_t length = place->length;
    for (size_t i = 0; i < expected->items.count; i++) {
        buffer_printf(place, "[%zu]", i);
        char *difference =
            find_difference(options, &expected->items.items[i], &actual->items.items[i], place);
        if (difference)
            return difference;
        buffer_set_length(place, length);
    }
    return NULL;
}

static bool agree_when_sorted(const struct compare_options *options, struct notation *expected,
                              struct notation *actual, unsigned levels)
{
    sort_levels(expected, levels);
    sort_levels(actual, levels);
    AUTO(buffer) place = {0};
    AUTO_FREE char *difference = find_difference(options, expected, actual, &place);
    return !difference;
}

/* Returns null if they match. Both may be changed. */
static char *match_values(const struct compare_options *options, struct notation *expected,
                          struct notation *actual)
{
    drop_unused_items(expected, actual);
    AUTO(buffer) place = {0};
    AUTO_FREE char *difference = find_difference(options, expected, actual, &place);
    if (!difference)
        return NULL;
    if (options->unordered_levels) /* then a place would mean nothing */
        replace_take(&difference, describe(expected, actual, &(struct buffer){0}));
    if (agree_when_sorted(options, expected, actual, options->unordered_levels))
        return NULL;
    if (agree_when_sorted(options, expected, actual, ALL_LEVELS))
        return xasprintf("%s; only the order differs", difference);
    return TAKE(difference);
}

int notation_match(const struct compare_options *options, const struct buffer *answer,
                   const struct buffer *output, struct comparison *comparison, struct error *error)
{
    AUTO(notation) expected = {0};
    AUTO(notation) actual = {0};
    AUTO(error) unreadable = {0};
    AUTO_FREE char *message = NULL;
    if (notation_parse(&expected, buffer_text(answer), answer->length, error) < 0) {
        error_set_kind(error, ERROR_SYSTEM);
        return error_wrap(error, "the answer");
    }
    if (output->length == 0)
        message = xstrdup("the program ended before the function returned");
    else if (notation_parse(&actual, output->data, output->length, &unreadable) < 0)
        message = xasprintf("the result cannot be read: %s", unreadable.message);
    else if (expected.items.count != actual.items.count)
        message = describe(&expected, &actual, &(struct buffer){0});
    for (size_t i = 0; !message && i < expected.items.count; i++)
        message = match_values(options, &expected.items.items[i], &actual.items.items[i]);
    comparison->accepted = !message;
    comparison->message = message ? escaped_line(message) : NULL;
    return 0;
}
