/* The widths of characters. wcwidth would need a locale, which the host may not have. */
#include "codec/columns.h"

#include <stdbool.h>
#include <string.h>
#include <utf8proc.h>

#include "base/memory.h"

static size_t decode(const char *bytes, size_t length, utf8proc_int32_t *code_point)
{
    utf8proc_ssize_t used =
        utf8proc_iterate((const uint8_t *)bytes, (utf8proc_ssize_t)length, code_point);
    if (used > 0)
        return (size_t)used;
    *code_point = '?';
    return 1;
}

/* Terminals follow wcwidth, from which utf8proc departs for these two kinds of character. */
static size_t width_of(utf8proc_int32_t code_point)
{
    const utf8proc_property_t *property = utf8proc_get_property(code_point);
    bool ends_a_syllable = property->boundclass == UTF8PROC_BOUNDCLASS_V ||
                           property->boundclass == UTF8PROC_BOUNDCLASS_T;
    if (ends_a_syllable)
        return 0;
    return property->category == UTF8PROC_CATEGORY_MC ? 1 : property->charwidth;
}

/* Walks TEXT for at most LIMIT columns. Returns the bytes, and stores the columns. */
static size_t measure(const char *text, size_t limit, size_t *columns)
{
    size_t at = 0;
    *columns = 0;
    while (text[at]) {
        utf8proc_int32_t code_point;
        size_t length = decode(text + at, strnlen(text + at, 4), &code_point);
        size_t width = width_of(code_point);
        if (*columns + width > limit)
            break;
        *columns += width;
        at += length;
    }
    return at;
}

size_t columns_of(const char *text)
{
    size_t columns;
    measure(text, SIZE_MAX, &columns);
    return columns;
}

size_t columns_fitting(const char *text, size_t columns)
{
    size_t used;
    return measure(text, columns, &used);
}

size_t character_length(const char *bytes, size_t length)
{
    utf8proc_int32_t code_point;
    return decode(bytes, length, &code_point);
}

char *character_take(const char **next, const char *end)
{
    size_t length = *next < end ? character_length(*next, (size_t)(end - *next)) : 0;
    *next += length;
    return xstrndup(*next - length, length);
}
