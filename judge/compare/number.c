/* Reading and comparing numbers.
 *
 * strtod is exact and slow. Most tokens need only a multiplication to come within a few units in
 * the last place, and most pairs are so far inside the tolerance that this settles it. Only what is
 * left in doubt goes to strtod, so the verdict is always the one that strtod would give. */
#include "compare/number.h"

#include <float.h>

#include "compare/lanes.h"

enum {
    MOST_EXACT_DIGITS = 19, /* in 64 bits */
    WORD_DIGITS = 8,
    MOST_EXACT_POWER = 22, /* of ten, in a double */
    HUGE_EXPONENT = 1000000,
};

/* Relative. An estimate has suffered a truncation and at most three roundings of half an epsilon,
 * the nearest double one more, and comparing them adds a few. */
#define ESTIMATE_DOUBT (8 * DBL_EPSILON)

/* A number is digits * 10^exponent, but for any digits after the first MOST_EXACT_DIGITS. */
struct decimal {
    uint64_t digits;
    int exponent;
    bool negative;
};

struct estimate {
    double value;
    double doubt; /* how far the nearest double may be from it */
};

static const double powers_of_ten[MOST_EXACT_POWER + 1] = {
    1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
    1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22,
};

static const uint64_t whole_powers[MOST_EXACT_DIGITS] = {
    1,
    10,
    100,
    1000,
    10000,
    100000,
    1000000,
    10000000,
    100000000,
    1000000000,
    10000000000,
    100000000000,
    1000000000000,
    10000000000000,
    100000000000000,
    1000000000000000,
    10000000000000000,
    100000000000000000,
    1000000000000000000,
};

static bool is_digit(char byte)
{
    return byte >= '0' && byte <= '9';
}

/* The value of COUNT digits, from 1 to WORD_DIGITS, found without a branch for each. They are
 * shifted to the end of a word, and then neighbours are joined into pairs, fours and the eight. */
static inline uint64_t word_value(const char *digits, size_t count)
{
    uint64_t word;
    memcpy(&word, digits, sizeof word);
    word = (le64toh(word) & 0x0f0f0f0f0f0f0f0f) << (8 * (WORD_DIGITS - count));
    word = (word * 10 + (word >> 8)) & 0x00ff00ff00ff00ff;
    word = (word * 100 + (word >> 16)) & 0x0000ffff0000ffff;
    return (word * 10000 + (word >> 32)) & 0xffffffff;
}

/* Reads a run of digits into DECIMAL, whose exponent rises by one for each that does not fit. */
static inline const char *read_digits(const char *at, struct decimal *decimal)
{
    size_t count = lanes_run(lanes_between(lanes_load(at), '0', '9'));
    if (count > 0 && count < LANES && decimal->digits < whole_powers[MOST_EXACT_DIGITS - count]) {
        uint64_t value = word_value(at, count > WORD_DIGITS ? count - WORD_DIGITS : count);
        if (count > WORD_DIGITS)
            value = value * whole_powers[WORD_DIGITS] +
                    word_value(at + count - WORD_DIGITS, WORD_DIGITS);
        decimal->digits = decimal->digits * whole_powers[count] + value;
        return at + count;
    }
    for (; is_digit(*at); at++) {
        if (decimal->digits < whole_powers[MOST_EXACT_DIGITS - 1])
            decimal->digits = decimal->digits * 10 + (uint64_t)(*at - '0');
        else
            decimal->exponent++;
    }
    return at;
}

static const char *read_sign(const char *at, bool *negative)
{
    *negative = *at == '-';
    return at + (*at == '-' || *at == '+');
}

/* Returns null if there are no digits. */
static const char *read_exponent(const char *at, struct decimal *decimal)
{
    bool negative;
    at = read_sign(at, &negative);
    if (!is_digit(*at))
        return NULL;
    int exponent = 0;
    for (; is_digit(*at); at++) {
        if (exponent < HUGE_EXPONENT)
            exponent = exponent * 10 + (*at - '0');
    }
    decimal->exponent += negative ? -exponent : exponent;
    return at;
}

static inline bool read_decimal(struct token token, struct decimal *decimal)
{
    if (token.length > NUMBER_MOST_BYTES)
        return false;
    *decimal = (struct decimal){0};
    const char *whole = read_sign(token.start, &decimal->negative);
    const char *at = read_digits(whole, decimal);
    bool has_digits = at > whole;
    if (*at == '.') {
        const char *fraction = at + 1;
        at = read_digits(fraction, decimal);
        decimal->exponent -= (int)(at - fraction);
        has_digits |= at > fraction;
    }
    if (*at == 'e' || *at == 'E')
        at = read_exponent(at + 1, decimal);
    return has_digits && at == token.start + token.length;
}

static inline bool estimate_decimal(struct decimal decimal, struct estimate *estimate)
{
    int power = abs(decimal.exponent);
    if (power > 2 * MOST_EXACT_POWER)
        return false;
    /* One operation on two exact doubles is rounded correctly. */
    bool exact = FLT_EVAL_METHOD == 0 && power <= MOST_EXACT_POWER &&
                 decimal.digits <= UINT64_C(1) << DBL_MANT_DIG;
    double scale = power <= MOST_EXACT_POWER
                       ? powers_of_ten[power]
                       : powers_of_ten[MOST_EXACT_POWER] * powers_of_ten[power - MOST_EXACT_POWER];
    double size =
        decimal.exponent < 0 ? (double)decimal.digits / scale : (double)decimal.digits * scale;
    *estimate =
        (struct estimate){decimal.negative ? -size : size, exact ? 0 : size * ESTIMATE_DOUBT};
    return true;
}

bool number_parse(struct token token, double *value)
{
    struct decimal decimal;
    if (!read_decimal(token, &decimal))
        return false;
    *value = strtod(token.start, NULL);
    return isfinite(*value);
}

/* Whether it holds wherever the true values lie within their doubt. */
static inline bool within_tolerance(const struct compare_options *options, struct estimate expected,
                                    struct estimate actual)
{
    double distance = fabs(actual.value - expected.value) + expected.doubt + actual.doubt;
    return distance <= options->absolute_tolerance ||
           (options->relative_tolerance >= 0 &&
            distance <= options->relative_tolerance * (fabs(expected.value) - expected.doubt));
}

bool numbers_agree(const struct compare_options *options, struct token expected,
                   struct token actual)
{
    struct decimal expected_decimal;
    struct decimal actual_decimal;
    if (!read_decimal(expected, &expected_decimal) || !read_decimal(actual, &actual_decimal))
        return false;
    struct estimate wanted;
    struct estimate given;
    if (estimate_decimal(expected_decimal, &wanted) && estimate_decimal(actual_decimal, &given) &&
        within_tolerance(options, wanted, given))
        return true;

    wanted = given = (struct estimate){0};
    return number_parse(expected, &wanted.value) && number_parse(actual, &given.value) &&
           within_tolerance(options, wanted, given);
}
