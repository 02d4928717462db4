/* Small operations on strings. The program never calls setlocale, so libc works in the C locale. */
#include "base/text.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"

bool text_equal(const char *a, const char *b)
{
    return a && b ? strcmp(a, b) == 0 : a == b;
}

bool text_starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool text_ends_with(const char *text, const char *suffix)
{
    size_t length = strlen(text);
    size_t suffix_length = strlen(suffix);
    return length >= suffix_length && strcmp(text + length - suffix_length, suffix) == 0;
}

/* Compares the numbers at *A and *B, of any length, and steps past them. */
static int compare_numbers(const char **a, const char **b)
{
    *a += strspn(*a, "0");
    *b += strspn(*b, "0");
    size_t a_digits = strspn(*a, TEXT_DIGITS);
    size_t b_digits = strspn(*b, TEXT_DIGITS);
    if (a_digits != b_digits)
        return a_digits < b_digits ? -1 : 1;
    int order = memcmp(*a, *b, a_digits);
    *a += a_digits;
    *b += b_digits;
    return order;
}

int text_compare_natural(const char *a, const char *b)
{
    const char *x = a;
    const char *y = b;
    while (*x || *y) {
        bool numbers = isdigit((unsigned char)*x) && isdigit((unsigned char)*y);
        int order = numbers ? compare_numbers(&x, &y) : (unsigned char)*x++ - (unsigned char)*y++;
        if (order != 0)
            return order;
    }
    return strcmp(a, b); /* they differ in leading zeros at most */
}

size_t text_distance(const char *a, const char *b)
{
    size_t width = strlen(b);
    AUTO_FREE size_t *row = xcalloc(width + 1, sizeof *row);
    for (size_t j = 0; j <= width; j++)
        row[j] = j;
    for (; *a; a++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= width; j++) {
            bool same = tolower((unsigned char)*a) == tolower((unsigned char)b[j - 1]);
            size_t by_change = diagonal + !same;
            size_t by_gap = (row[j] < row[j - 1] ? row[j] : row[j - 1]) + 1;
            diagonal = row[j];
            row[j] = by_change < by_gap ? by_change : by_gap;
        }
    }
    return row[width];
}

size_t text_character_start(const char *text, size_t offset)
{
    size_t earliest = offset > 3 ? offset - 3 : 0;
    while (offset > earliest && ((unsigned char)text[offset] & 0xc0) == 0x80)
        offset--;
    return offset;
}

char *text_trimmed(const char *text)
{
    text += strspn(text, TEXT_BLANKS);
    size_t length = strlen(text);
    while (length > 0 && strchr(TEXT_BLANKS, text[length - 1]))
        length--;
    return xstrndup(text, length);
}

char *text_replaced(const char *text, const char *from, const char *to)
{
    struct buffer result = {0};
    buffer_append_text(&result, text);
    buffer_replace(&result, from, to);
    return buffer_take(&result);
}

bool text_made_of(const char *text, const char *characters)
{
    return *text && text[strspn(text, characters)] == '\0';
}

bool text_to_integer(const char *text, int64_t *value)
{
    char *end;
    errno = 0;
    long long number = strtoll(text, &end, 10);
    if (!text_made_of(text, TEXT_DIGITS "+-") || *end || errno)
        return false;
    *value = number;
    return true;
}

bool text_to_double(const char *text, double *value)
{
    char *end;
    double number = strtod(text, &end);
    if (!text_made_of(text, TEXT_DIGITS "+-.eE") || *end || !isfinite(number))
        return false;
    *value = number;
    return true;
}

const char *text_plural(size_t count)
{
    return count == 1 ? "" : "s";
}
