/* Small steps for reading names. */
#include "classroom/import/scan.h"

#include <string.h>

#include "base/memory.h"
#include "base/text.h"

bool scan_text(const char **cursor, const char *text)
{
    bool found = text_starts_with(*cursor, text);
    if (found)
        *cursor += strlen(text);
    return found;
}

bool scan_digits(const char **cursor)
{
    size_t length = strspn(*cursor, TEXT_DIGITS);
    *cursor += length;
    return length > 0;
}

bool scan_time(const char **cursor, const char *format, int64_t *time_s)
{
    struct tm parts = {0};
    const char *end = strptime(*cursor, format, &parts);
    if (!end)
        return false;
    long offset_s = parts.tm_gmtoff; /* timegm clears it */
    *time_s = timegm(&parts) - offset_s;
    *cursor = end;
    return true;
}

char *scan_copy(const char *start, const char *end)
{
    return xstrndup(start, (size_t)(end - start));
}
