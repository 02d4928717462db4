/* Compares two literals. */
#include "compare/returned.h"

#include <string.h>
#include <strings.h>

#include "base/text.h"
#include "compare/literal.h"
#include "compare/number.h"
#include "compare/number_list.h"

/* Two right programs may add the same fractions in another order. */
#define ROUNDING_TOLERANCE 1e-9

enum {
    /* No right value is longer than this many times the expected one, and a little more. */
    MOST_GROWTH = 32,
    SPARE_BYTES = 4096,
};

struct value_rules {
    const struct compare_options *options;
    bool types_count;
};

/* The one spelling of a word that each language has its own for, or null. */
static const char *constant_of(const struct literal *literal)
{
    static const char *const constants[][2] = {
        {"true", "1"},       {"false", "0"},      {"null", "null"}, {"none", "null"},
        {"nullptr", "null"}, {"nullopt", "null"}, {"nan", "nan"},   {"-nan", "nan"},
        {"inf", "inf"},      {"infinity", "inf"}, {"-inf", "-inf"}, {"-infinity", "-inf"},
    };
    for (size_t i = 0; literal->kind == LITERAL_WORD && i < COUNT_OF(constants); i++) {
        if (strcasecmp(buffer_text(&literal->text), constants[i][0]) == 0)
            return constants[i][1];
    }
    return NULL;
}

static bool texts_match(const struct value_rules *rules, struct span a, struct span b)
{
    bool equal = a.length == b.length;
    for (size_t i = 0; equal && i < a.length; i++)
        equal = fold_case(rules->options, a.start[i]) == fold_case(rules->options, b.start[i]);
    return equal;
}

static bool numbers_match(const struct value_rules *rules, const struct buffer *expected,
                          const struct buffer *actual)
{
    struct compare_options options = *rules->options;
    if (!has_tolerance(&options) &&
        (strpbrk(expected->data, ".eE") || strpbrk(actual->data, ".eE")))
        options.absolute_tolerance = options.relative_tolerance = ROUNDING_TOLERANCE;
    return number_texts_agree(&options, span_of(expected), span_of(actual));
}

/* Quotes are easily lost in YAML, so a string may be written without. */
static bool may_be_bare_string(const struct value_rules *rules, const struct literal *expected)
{
    return !rules->types_count || (expected->kind == LITERAL_WORD && !constant_of(expected));
}

static bool scalars_match(const struct value_rules *rules, const struct literal *expected,
                          const struct literal *actual)
{
    const char *wanted = constant_of(expected);
    const char *given = constant_of(actual);
    if (actual->kind == LITERAL_STRING)
        return (expected->kind == LITERAL_STRING || may_be_bare_string(rules, expected)) &&
               !text_equal(wanted, "null") &&
               texts_match(rules, span_of(&expected->text), span_of(&actual->text));
    if (expected->kind == LITERAL_NUMBER && actual->kind == LITERAL_NUMBER)
        return numbers_match(rules, &expected->text, &actual->text);
    if (expected->kind == LITERAL_STRING || (rules->types_count && expected->kind != actual->kind))
        return false;
    return text_equal(wanted ? wanted : expected->text.data, given ? given : actual->text.data);
}

static bool values_match(const struct value_rules *rules, const struct literal *expected,
                         const struct literal *actual);

/* The names of an object's fields may be left out, and C++ writes an entry of a map as a pair. */
static bool items_match(const struct value_rules *rules, const struct literal *expected,
                        const struct literal *actual, bool is_unordered)
{
    if (expected->key && actual->key) {
        const char *name = buffer_text(&expected->key->text);
        bool is_field = *name == '.' && text_equal(name + 1, buffer_text(&actual->key->text));
        return (is_field || values_match(rules, expected->key, actual->key)) &&
               values_match(rules, expected, actual);
    }
    if (!is_unordered || (!expected->key && !actual->key))
        return values_match(rules, expected, actual);
    const struct literal *pair = expected->items.items;
    return !rules->types_count && actual->key && expected->items.count == 2 &&
           values_match(rules, &pair[0], actual->key) && values_match(rules, &pair[1], actual);
}

/* Drivers put only sets, maps and structs with named members in braces. */
static bool lists_match(const struct value_rules *rules, const struct literal *expected,
                        const struct literal *actual)
{
    size_t count = expected->items.count;
    bool same_type = expected->bracket == actual->bracket &&
                     text_equal(buffer_text(&expected->text), buffer_text(&actual->text));
    if (count != actual->items.count || (rules->types_count && !same_type))
        return false;
    bool is_unordered = actual->bracket == '{';
    AUTO_FREE bool *taken = xcalloc(count + 1, sizeof *taken);
    for (size_t i = 0; i < count; i++) {
        size_t tries = is_unordered ? count : 1;
        size_t k = i;
        for (; tries > 0; tries--, k = (k + 1) % count) {
            if (!taken[k] && items_match(rules, &expected->items.items[i], &actual->items.items[k],
                                         is_unordered))
                break;
        }
        if (tries == 0)
            return false;
        taken[k] = true;
    }
    return true;
}

static bool values_match(const struct value_rules *rules, const struct literal *expected,
                         const struct literal *actual)
{
    if (expected->kind != LITERAL_LIST && actual->kind != LITERAL_LIST)
        return scalars_match(rules, expected, actual);
    return expected->kind == actual->kind && lists_match(rules, expected, actual);
}

bool returned_matches(const struct compare_options *options, bool types_count, const char *expected,
                      const char *actual)
{
    const struct value_rules rules = {options, types_count};
    const struct span written = {expected, strlen(expected)};
    if (strlen(actual) > MOST_GROWTH * written.length + SPARE_BYTES)
        return false;
    AUTO(literal) wanted;
    AUTO(literal) given;
    bool is_literal = literal_parse(&wanted, expected);
    if (!literal_parse(&given, actual))
        return texts_match(&rules, span_trim_end(written), (struct span){actual, strlen(actual)});
    if (is_literal && values_match(&rules, &wanted, &given))
        return true;
    bool is_bare = !is_literal || (!types_count && wanted.kind == LITERAL_LIST);
    return is_bare && given.kind == LITERAL_STRING &&
           texts_match(&rules, written, span_of(&given.text));
}
