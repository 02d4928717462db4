/* How near two numbers are, going by their values and by the digits that they were given. */
#include "compare/precision.h"

#include <math.h>
#include <string.h>

#define CLOSE_ERROR 1e-3     /* relative; absolute too, in a problem that has such a tolerance */
#define CLOSE_TOLERANCES 100 /* how many times an absolute tolerance is still close */
#define COARSE_ERROR 0.02    /* relative: the most that a last digit may excuse */
#define SLACK (1 + 1e-6)     /* decimal fractions are not exact in binary */

struct written_number {
    double value;
    double unit;  /* of its last digit */
    bool integer; /* it has neither a point nor an exponent */
};

static bool read_written(struct token token, struct written_number *number)
{
    if (!number_parse(token, &number->value))
        return false;
    const char *end = token.start + token.length;
    const char *point = memchr(token.start, '.', token.length);
    const char *mark = token.start;
    while (mark < end && *mark != 'e' && *mark != 'E')
        mark++;
    double exponent = mark < end ? strtod(mark + 1, NULL) : 0;
    number->unit = pow(10, exponent - (point ? (double)(mark - point - 1) : 0));
    number->integer = !point && mark == end;
    return true;
}

/* Whether COARSE is FINE, rounded or cut off. That 0 is 0.4 rounded is more likely chance. */
static bool is_shortened(struct written_number coarse, struct written_number fine)
{
    double distance = fabs(coarse.value - fine.value);
    bool rounded = distance <= coarse.unit / 2 * SLACK;
    bool cut_off = distance * SLACK < coarse.unit && fabs(coarse.value) < fabs(fine.value);
    bool telling = coarse.unit < 0.1 / SLACK || distance <= COARSE_ERROR * fabs(fine.value) ||
                   (coarse.unit < 1 && rounded && coarse.value != 0);
    return coarse.unit > fine.unit && (rounded || cut_off) && telling;
}

static bool is_close(const struct compare_options *options, struct written_number expected,
                     struct written_number actual)
{
    if (expected.value == trunc(expected.value) && actual.value == trunc(actual.value))
        return false;
    double distance = fabs(expected.value - actual.value) / SLACK;
    double size = fabs(expected.value);
    bool last_digit = distance <= fmin(expected.unit, actual.unit) && expected.unit < 0.1 / SLACK;
    return distance <= (last_digit ? COARSE_ERROR : CLOSE_ERROR) * size ||
           distance <= fmin(CLOSE_ERROR, CLOSE_TOLERANCES * options->absolute_tolerance);
}

enum imprecision imprecision_of(const struct compare_options *options, struct token expected,
                                struct token actual)
{
    struct written_number wanted;
    struct written_number given;
    if (!read_written(expected, &wanted) || !read_written(actual, &given) ||
        (wanted.integer && given.integer))
        return IMPRECISION_WRONG;
    if (wanted.value == given.value) {
        /* Beyond this size, a double takes different integers for the same. */
        bool certain = fabs(wanted.value) < 0x1p53;
        return certain ? IMPRECISION_NOTATION : IMPRECISION_CLOSE;
    }
    if (is_shortened(given, wanted))
        return IMPRECISION_FEWER_DIGITS;
    /* With a tolerance, no digit is one too many. */
    if (!has_tolerance(options) && is_shortened(wanted, given))
        return IMPRECISION_MORE_DIGITS;
    return is_close(options, wanted, given) ? IMPRECISION_CLOSE : IMPRECISION_WRONG;
}
