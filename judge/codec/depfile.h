/* The lists of files that compilers and linkers write for `make`. */
#pragma once

#include "base/strlist.h"

/* Adds each path that TEXT may mean to PATHS, once and in order.
 *
 * Compilers write a rule, with several paths on a line and their blanks escaped. Linkers and other
 * tools write one path on a line, as it is. A line with a blank is taken both ways, so some of the
 * paths name no file. */
void depfile_parse(const char *text, struct strlist *paths);
