/* What the name of a student's file says about it. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum file_kind {
    FILE_OTHER,
    FILE_CLUTTER, /* these three are the junk, the backups and the builds of package/clutter.h */
    FILE_BACKUP,
    FILE_BUILT,
    FILE_DOCUMENT, /* a PDF, a picture, a web page and the like */
    FILE_DATA,     /* a table, a test case, notes in Markdown */
    FILE_ARCHIVE,
};

/* Goes by the last part of PATH. */
enum file_kind filename_kind(const char *path);

/* Whether it is a file that any project has, and that no program reads. */
bool filename_is_prose(const char *path);

/* Whether the file is worth reading: it could be source code, or an archive. */
bool filename_may_hold_code(const char *path);

/* The length of PATH up to the end of its first part that is clutter; or 0. */
size_t filename_clutter_length(const char *path);

/* Whether PATH, within an attempt, is named as clutter, a backup or build output, or lies in a
 * folder of the first two. Such a file is never taken for the student's work, though a program may
 * read it. */
bool filename_is_leftover(const char *path);

/* Whether PATH is absolute, or has a ".." among its parts. */
bool filename_climbs(const char *path);

/* The path of NAME in the folder that PATH is in. */
char *filename_beside(const char *path, const char *name);

/* The last part of PATH without its extensions: ".c", ".c.txt", ".tar.gz". */
char *filename_stem(const char *path);

/* PATH as it was before it was copied or uploaded again: without the "-1", " (1)" or " - Copy" at
 * the end of each stem. Sets *COPY, which may be null, to the sum of their numbers. */
char *filename_original(const char *path, long *copy);

/* Whether A and B are the same but for such suffixes and letter case. */
bool filename_alike(const char *a, const char *b);
