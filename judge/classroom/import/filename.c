/* The kinds of files, and the marks that copying leaves in their names. */
#include "classroom/import/filename.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"
#include "base/path.h"
#include "base/strlist.h"
#include "base/text.h"

enum {
    MOST_COPY_DIGITS = 3, /* a longer number is more likely a year, or a student's own */
};

static const char *const patterns[] = {
    [FILE_CLUTTER] =
        ".[_a-z]* __MACOSX Thumbs.db desktop.ini *:Zone.Identifier *~ #*# ~$* *.sw[op] "
        "a.out a.exe __pycache__ CMakeFiles node_modules venv site-packages *.dSYM "
        "*.xcodeproj nbproject tempCodeRunnerFile.*",
    [FILE_BACKUP] = "*.bak *.orig *.tmp",
    [FILE_BUILT] =
        "*.o *.obj *.exe *.class *.jar *.pyc *.gch *.pch *.a *.so *.dll *.dylib *.pdb "
        "*.ilk *.idb *.tlog *.AssemblyInfo.cs *.AssemblyAttributes.cs *.g.cs *.iml *.sln "
        "*.vcxproj* *.cbp *.layout *.depend *.dev",
    [FILE_DOCUMENT] =
        "*.pdf *.doc *.docx *.odt *.rtf *.pages *.ppt *.pptx *.png *.jpg *.jpeg *.gif "
        "*.bmp *.heic *.webp *.tif *.tiff *.mp4 *.mov *.html *.htm *.url *.webloc "
        "*.lnk *.ipynb",
    [FILE_DATA] =
        "*.csv *.tsv *.xls *.xlsx *.ods *.md *.json *.jsonl *.yaml *.yml *.xml *.log *.in "
        "*.ans *.out README README.txt LICENSE LICENSE.txt Makefile CMakeLists.txt",
    [FILE_ARCHIVE] = "*.zip *.tar *.tgz *.gz *.bz2 *.xz *.zst *.rar *.7z",
};

enum file_kind filename_kind(const char *path)
{
    for (enum file_kind kind = FILE_OTHER + 1; kind < COUNT_OF(patterns); kind++) {
        if (path_matches(path, patterns[kind]))
            return kind;
    }
    return FILE_OTHER;
}

/* The length of PATH up to the end of its first part of this KIND; or 0. */
static size_t length_to_kind(const char *path, enum file_kind kind)
{
    for (const char *part = path, *end; *part; part = *end ? end + 1 : end) {
        end = strchrnul(part, '/');
        AUTO_FREE char *name = xstrndup(part, (size_t)(end - part));
        if (path_matches(name, patterns[kind]))
            return (size_t)(end - path);
    }
    return 0;
}

size_t filename_clutter_length(const char *path)
{
    return length_to_kind(path, FILE_CLUTTER);
}

bool filename_is_leftover(const char *path)
{
    return filename_clutter_length(path) > 0 || length_to_kind(path, FILE_BACKUP) > 0 ||
           path_matches(path, patterns[FILE_BUILT]);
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

/* Takes one mark off the first *LENGTH bytes of NAME and returns its number; or returns -1. */
static long drop_mark(const char *name, size_t *length)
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
        for (long number; (number = drop_mark(path, &length)) >= 0;)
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
