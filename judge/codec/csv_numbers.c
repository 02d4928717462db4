/* Numbers in cells, as the spreadsheets of any country write them. */
#include "codec/csv.h"

#include <string.h>

#include "base/text.h"

#define NARROW_SPACE "\u202f"

enum {
    GROUP_DIGITS = 3
};

/* Whether the first LENGTH bytes of TEXT are like "12,345,678", with MARK between the groups. */
static bool is_grouped(const char *text, size_t length, char mark)
{
    size_t at = strspn(text, TEXT_DIGITS);
    if (at == 0 || at > GROUP_DIGITS || at == length || *text == '0')
        return false;
    while (at < length && text[at] == mark && strspn(text + at + 1, TEXT_DIGITS) == GROUP_DIGITS)
        at += 1 + GROUP_DIGITS;
    return at == length;
}

/* The last point or comma, or else the end. */
static const char *last_mark(const char *text)
{
    const char *mark = text + strlen(text);
    for (const char *next = text; (next = strpbrk(next, ".,")); next++)
        mark = next;
    return mark;
}

bool cell_to_double(const char *text, double *value)
{
    AUTO_FREE char *plain = text_replaced(text, NARROW_SPACE, " ");
    const char *decimal = last_mark(plain);
    const char group[] = {plain[strspn(plain, TEXT_DIGITS)], '\0'};
    if (*group && *group != *decimal && strchr(".,' ", *group) &&
        is_grouped(plain, (size_t)(decimal - plain), *group))
        replace_take(&plain, text_replaced(plain, group, ""));
    replace_take(&plain, text_replaced(plain, ",", "."));
    return text_to_double(plain, value);
}

bool cell_may_be_thousands(const char *text)
{
    const char *mark = last_mark(text);
    return mark == text + strspn(text, TEXT_DIGITS) && is_grouped(text, strlen(text), *mark);
}

char cell_decimal_mark(const char *text)
{
    double number;
    if (!cell_to_double(text, &number) || cell_may_be_thousands(text))
        return '\0';
    return *last_mark(text);
}
