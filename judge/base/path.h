/* File names as strings, and what they name. */
#pragma once

#include <stdbool.h>

#include "base/error.h"

char *path_join(const char *folder, const char *name);

/* The part after the last slash. */
const char *path_name(const char *path);

/* The last dot of the name and what follows it; "" if there is none, or only a leading one. */
const char *path_extension(const char *path);

/* The name without its folder and extension. */
char *path_stem(const char *path);

/* The part before the last slash: "." if there is none, "/" at the root. */
char *path_parent(const char *path);

/* Whether PATH is FOLDER or lies below it, going by the strings alone. */
bool path_within(const char *path, const char *folder);

/* Whether the last part of PATH matches one of the shell PATTERNS, in any letter case. Blanks
 * separate the patterns. */
bool path_matches(const char *path, const char *patterns);

/* These follow links. */
bool path_exists(const char *path);
bool path_is_file(const char *path);
bool path_is_folder(const char *path);
bool path_holds(const char *folder, const char *name);

/* What the link PATH holds. Null if it is no link. */
char *path_read_link(const char *path);

/* The absolute path without links, or null with ERROR set. */
char *path_resolve(const char *path, struct error *error);

/* This program's folder under an XDG base: "$VARIABLE/judge", else "$HOME/FALLBACK/judge", else
 * null. */
char *path_user_folder(const char *variable, const char *fallback);
