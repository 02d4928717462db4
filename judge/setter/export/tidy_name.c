/* Goes by the pattern in the problem package format. */
#include "setter/export/tidy_name.h"

#include <ctype.h>
#include <string.h>

#include "base/buffer.h"
#include "base/strlist.h"
#include "base/text.h"

#define LOWER_CASE "abcdefghijklmnopqrstuvwxyz"
#define NAME_CHARACTERS LOWER_CASE "ABCDEFGHIJKLMNOPQRSTUVWXYZ" TEXT_DIGITS "_.-"

enum {
    KEPT_NAME_BYTES = 200
};

char *tidy_name(const char *name)
{
    size_t length = strlen(name);
    char *tidy = xstrdup(length == 0                ? "_"
                         : length > KEPT_NAME_BYTES ? name + length - KEPT_NAME_BYTES
                                                    : name);
    for (char *letter = tidy; *letter; letter++) {
        if (!strchr(NAME_CHARACTERS, *letter))
            *letter = *letter == '/' ? '-' : '_';
    }
    if (*tidy == '.' || *tidy == '-')
        *tidy = '_';
    return tidy;
}

bool tidy_path_is(const char *path)
{
    AUTO(strlist) parts = {0};
    strlist_split(&parts, path, "/");
    ARRAY_EACH (part, &parts) {
        if (!text_made_of(*part, NAME_CHARACTERS) || strchr(".-", **part))
            return false;
    }
    return true;
}

char *tidy_short_name(const char *name)
{
    struct buffer kept = {0};
    for (; *name; name++) {
        char letter = (char)tolower((unsigned char)*name);
        if (strchr(LOWER_CASE TEXT_DIGITS, letter))
            buffer_append_char(&kept, letter);
    }
    return buffer_take(&kept);
}
