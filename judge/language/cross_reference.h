/* The table in which a linker lists, for each name, the files that define or use it. */
#pragma once

#include "base/strlist.h"

/* Makes a linker print the table on stdout, after all else. */
#define CROSS_REFERENCE_FLAG "-Wl,--cref,--no-demangle"
#define CROSS_REFERENCE_HEADING "\nCross Reference Table\n"

/* Whether the TABLE of a static link shows that the program would do the same if it were linked
 * dynamically. It does not if the program defines a name that a library has or uses too, or if it
 * uses a name that matches one of the patterns in DYNAMIC_NAMES, or if TABLE is no such table.
 *
 * The linker must list a name's definition first, as gold does. GNU ld does not. */
bool cross_reference_allows_static(const char *table, const struct strlist *dynamic_names);
