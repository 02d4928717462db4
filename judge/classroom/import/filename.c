/* The kinds of files, and the suffixes that copying adds to their names. */
#include "classroom/import/filename.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"
#include "base/path.h"
#include "base/strlist.h"
#include "base/text.h"
#include "package/clutter.h"

enum {
    MOST_COPY_DIGITS = 3, /* a longer number is more likely a year, or a student's own */
};

static const struct {
    unsigned clutter;
    const char *patterns; /* beyond that clutter */
} kinds[] = {
    [FILE_CLUTTER] = {CLUTTER_JUNK, ""},
    [FILE_BACKUP] = {CLUTTER_BACKUP, ""},
    [FILE_BUILT] = {CLUTTER_BUILT, ""},
    [FILE_DOCUMENT] = {CLUTTER_REPORT, "*.rtf *.png *.jpg *.jpeg *.gif *.bmp *.webp *.tif *.tiff "
                                       "*.html *.htm *.url *.webloc *.lnk *.ipynb"},
    [FILE_DATA] = {0, "*.csv *.tsv *.xls *.xlsx *.ods *.md *.json *.jsonl *.yaml *.yml *.xml *.log "
                      "*.in *.ans *.out README README.txt LICENSE LICENSE.txt Makefile "
                      "CMakeLists.txt"},
    [FILE_ARCHIVE] = {0, "*.zip *.tar *.tgz *.gz *.bz2 *.xz *.zst *.rar *.7z"},
};

enum file_kind filename_kind(const char *path)
{
    for (enum file_kind kind = FILE_OTHER + 1; kind < COUNT_OF(kinds); kind++) {
        if (clutter_is(path, kinds[kind].clutter) || path_matches(path, kinds[kind].patterns))
            return kind;
    }
    return FILE_OTHER;
}

/* The length of PATH up to the end of its first part that is such CLUTTER; or 0. */
static size_t length_to_clutter(const char *path, unsigned clutter)
{
    for (const char *part = path, *end; *part; part = *end ? end + 1 : end) {
        end = strchrnul(part, '/');
        AUTO_FREE char *name = xstrndup(part, (size_t)(end - part));
        if (clutter_is(name, clutter))
            return (size_t)(end - path);
    }
    return 0;
}

size_t filename_clutter_length(const char *path)
{
    return length_to_clutter(path, CLUTTER_JUNK);
}

bool filename_is_leftover(const char *path)
{
    return length_to_clutter(path, CLUTTER_JUNK | CLUTTER_BACKUP) > 0 ||
           clutter_is(path, CLUTTER_BUILT);
}

bool filename_is_prose(const char *path)
{
    return path_matches(path, "README* LICENSE* *.md Makefile CMakeLists.txt");
}

bool filename_may_hold_code(const char *path)
{
    enum file_kind kind = filename_kind(path);
    return (kind == FILE_OTHER || kind == FILE_ARCHIVE) && !filename_climbs(path) &&
           !filename_is_leftover(path);
}

bool filename_climbs(const char *path)
{
    return *path == '/' || text_equal(path, "..") || text_starts_with(path, "../") ||
           text_ends_with(path, "/..") || strstr(path, "/../");
}

char *filename_beside(const char *path, const char *name)
{
    return xasprintf("%.*s%s", (int)(path_name(path) - path), path, name);
}

char *filename_stem(const char *path)
{
    AUTO_FREE char *stem = path_stem(path);
    /* The dot in "j.smith.txt" is part of the name. */
    bool doubled = path_matches(path, "*.tar.?? *.tar.??? *.c.txt *.cpp.txt *.cc.txt *.h.txt "
                                      "*.java.txt *.py.txt *.c.c *.cpp.cpp *.java.java *.py.py");
    return doubled ? path_stem(stem) : TAKE(stem);
}

/* Takes SUFFIX off the first *LENGTH bytes of NAME, if they end with it and hold more. */
static bool drop_suffix(const char *name, size_t *length, const char *suffix)
{
    size_t size = strlen(suffix);
    bool found = *length > size && strncasecmp(name + *length - size, suffix, size) == 0;
    if (found)
        *length -= size;
    return found;
}

/* Takes the suffix of one copy off the first *LENGTH bytes of NAME and returns its number; or
 * returns -1. */
static long drop_copy_suffix(const char *name, size_t *length)
{
    if (drop_suffix(name, length, " - copy") || drop_suffix(name, length, " copy"))
        return 1;
    size_t end = *length;
    bool bracketed = drop_suffix(name, &end, ")");
    size_t start = end;
    while (start > 0 && isdigit((unsigned char)name[start - 1]))
        start--;
    if (start == end || end - start > MOST_COPY_DIGITS)
        return -1;
    long number = strtol(name + start, NULL, 10);
    if (!drop_suffix(name, &start, bracketed ? " (" : " ") &&
        !drop_suffix(name, &start, bracketed ? "(" : "-"))
        return -1;
    *length = start;
    return number;
}

char *filename_original(const char *path, long *copy)
{
    struct buffer original = {0};
    long sum = 0;
    while (*path) {
        size_t whole = strcspn(path, "./");
        size_t length = whole;
        for (long number; (number = drop_copy_suffix(path, &length)) >= 0;)
            sum += number;
        buffer_append(&original, path, length);
        path += whole;
        if (*path)
            buffer_append_char(&original, *path++);
    }
    if (copy)
        *copy = sum;
    return buffer_take(&original);
}

bool filename_alike(const char *a, const char *b)
{
    AUTO_FREE char *first = filename_original(a, NULL);
    AUTO_FREE char *second = filename_original(b, NULL);
    return strcasecmp(first, second) == 0;
}
