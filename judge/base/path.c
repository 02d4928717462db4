/* File names. */
#include "base/path.h"

#include <ctype.h>
#include <fnmatch.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/text.h"

enum {
    LONGEST_PATTERN = 31
};

char *path_join(const char *folder, const char *name)
{
    bool needs_slash = *folder && !text_ends_with(folder, "/");
    return xasprintf("%s%s%s", folder, needs_slash ? "/" : "", name);
}

const char *path_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_extension(const char *path)
{
    const char *name = path_name(path);
    const char *dot = strrchr(name, '.');
    return dot && dot != name ? dot : name + strlen(name);
}

char *path_stem(const char *path)
{
    const char *name = path_name(path);
    return xstrndup(name, (size_t)(path_extension(name) - name));
}

char *path_parent(const char *path)
{
    const char *slash = strrchr(path, '/');
    if (!slash)
        return xstrdup(".");
    return xstrndup(path, slash == path ? 1 : (size_t)(slash - path));
}

bool path_within(const char *path, const char *folder)
{
    if (!text_starts_with(path, folder))
        return false;
    char next = path[strlen(folder)];
    return next == '\0' || next == '/' || text_ends_with(folder, "/");
}

bool path_exists(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0;
}

bool path_holds(const char *folder, const char *name)
{
    AUTO_FREE char *path = path_join(folder, name);
    return path_exists(path);
}

bool path_is_file(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool path_is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

char *path_read_link(const char *path)
{
    AUTO_FREE char *target = xmalloc(PATH_MAX);
    ssize_t length = readlink(path, target, PATH_MAX);
    return length < 0 ? NULL : xstrndup(target, (size_t)length);
}

char *path_resolve(const char *path, struct error *error)
{
    char *resolved = realpath(path, NULL);
    if (!resolved)
        error_set_errno(error, ERROR_SYSTEM, "%s", path);
    return resolved;
}

char *path_user_folder(const char *variable, const char *fallback)
{
    /* The XDG specification says to ignore a relative path. */
    const char *base = getenv(variable);
    if (base && *base == '/')
        return path_join(base, "judge");
    const char *home = getenv("HOME");
    return home && *home == '/' ? xasprintf("%s/%s/judge", home, fallback) : NULL;
}

static bool matches_pattern(const char *name, size_t name_length, const char *pattern,
                            size_t length)
{
    /* Nearly every pattern fails at its last letter, and this runs for each file of a class. */
    char last = pattern[length - 1];
    if (isalnum((unsigned char)last) &&
        (name_length == 0 || strncasecmp(&last, name + name_length - 1, 1) != 0))
        return false;
    char text[LONGEST_PATTERN + 1];
    snprintf(text, sizeof text, "%.*s", (int)length, pattern);
    return fnmatch(text, name, FNM_CASEFOLD) == 0;
}

bool path_matches(const char *path, const char *patterns)
{
    const char *name = path_name(path);
    size_t name_length = strlen(name);
    while (*patterns) {
        size_t length = strcspn(patterns, " ");
        if (matches_pattern(name, name_length, patterns, length))
            return true;
        patterns += length + (patterns[length] == ' ');
    }
    return false;
}
