/* The names of files that every contest system takes. */
#pragma once

#include <stdbool.h>

/* NAME with a hyphen for each slash, and an underscore for each character that problemtools
 * forbids. A long one loses its start, so that there is room to add to it. */
char *tidy_name(const char *name);

/* Whether every part of a relative PATH is such a name. */
bool tidy_path_is(const char *path);

/* The lower-case letters and digits of a problem's NAME, which may be none. */
char *tidy_short_name(const char *name);
