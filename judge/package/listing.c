/* Listing folders. */
#include "package/listing.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <string.h>
#include <sys/stat.h>

#include "base/text.h"

static struct listed describe(DIR *stream, const struct dirent *found)
{
    struct listed entry = {.name = xstrdup(found->d_name), .kind = LISTED_OTHER};
    mode_t mode = (mode_t)DTTOIF(found->d_type);
    struct stat status;
    if (found->d_type == DT_UNKNOWN &&
        fstatat(dirfd(stream), entry.name, &status, AT_SYMLINK_NOFOLLOW) == 0)
        mode = status.st_mode;
    entry.is_link = S_ISLNK(mode);
    if (entry.is_link && fstatat(dirfd(stream), entry.name, &status, 0) == 0)
        mode = status.st_mode;
    if (S_ISREG(mode))
        entry.kind = LISTED_FILE;
    else if (S_ISDIR(mode))
        entry.kind = LISTED_FOLDER;
    return entry;
}

static int by_name(const void *a, const void *b)
{
    return strcmp(((const struct listed *)a)->name, ((const struct listed *)b)->name);
}

static int read_entries(struct listing *listing, DIR *stream, struct error *error)
{
    const struct dirent *found;
    while (errno = 0, (found = readdir(stream))) {
        if (listing->entries.count == LISTING_MOST_ENTRIES)
            return error_input(error, "holds more than %d files", LISTING_MOST_ENTRIES);
        bool is_dots = text_equal(found->d_name, ".") || text_equal(found->d_name, "..");
        if (found->d_name[0] != '.' || (listing->with_hidden && !is_dots))
            ARRAY_PUSH(&listing->entries, describe(stream, found));
    }
    return errno ? error_input_errno(error, "cannot read") : 0;
}

int listing_read(struct listing *listing, const char *path, struct error *error)
{
    DIR *stream = opendir(path);
    if (!stream)
        return error_input_errno(error, "%s", path);
    int status = read_entries(listing, stream, error);
    closedir(stream);
    ARRAY_SORT(&listing->entries, by_name);
    return status < 0 ? error_wrap(error, "%s", path) : 0;
}

void listing_sort(struct listing *listing)
{
    ARRAY_SORT(&listing->entries, by_name);
    size_t kept = 0;
    ARRAY_EACH (entry, &listing->entries) {
        if (kept > 0 && by_name(&listing->entries.items[kept - 1], entry) == 0)
            free(entry->name);
        else
            listing->entries.items[kept++] = *entry;
    }
    listing->entries.count = kept;
}

void listing_release(struct listing *listing)
{
    ARRAY_EACH (entry, &listing->entries)
        free(entry->name);
    ARRAY_RELEASE(&listing->entries);
}

struct split_name {
    const char *stem;
    size_t stem_length;
    const char *suffix;
};

static int against_name(const void *key, const void *element)
{
    const struct split_name *wanted = key;
    const char *name = ((const struct listed *)element)->name;
    int order = strncmp(wanted->stem, name, wanted->stem_length);
    return order != 0 ? order : strcmp(wanted->suffix, name + wanted->stem_length);
}

const struct listed *listing_find(const struct listing *listing, const char *stem,
                                  const char *suffix)
{
    struct split_name wanted = {stem, strlen(stem), suffix};
    if (listing->entries.count == 0)
        return NULL;
    return bsearch(&wanted, listing->entries.items, listing->entries.count, sizeof(struct listed),
                   against_name);
}

bool name_is_litter(const char *name)
{
    static const char *const patterns[] = {
        "*~",
        "#*#",
        "*.bak",
        "*.orig",
        "*.swp",
        "*.tmp",
        "*.o",
        "*.obj",
        "*.class",
        "*.pyc",
        "*.exe",
        "*.gch",
        "*.dSYM",
        "a.out",
        "__pycache__",
        "__MACOSX",
        "Thumbs.db",
        "desktop.ini",
        "*:Zone.Identifier",
    };
    for (size_t i = 0; i < COUNT_OF(patterns); i++) {
        if (fnmatch(patterns[i], name, 0) == 0)
            return true;
    }
    return false;
}
