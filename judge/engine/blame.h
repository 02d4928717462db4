/* Whose fault a failed compilation is, going by what the compiler said. */
#pragma once

#include "engine/recipe.h"
#include "sandbox/shortage.h"

/* One line on how the host lacked memory, processes or the like, or null if nothing shows that. The
 * sandbox reported SHORTAGE. Words that LOG may only be quoting from RECIPE's files do not count.
 */
char *blame_find_host_fault(const struct buffer *log, enum sandbox_shortage shortage,
                            const struct recipe *recipe);

/* Whether LOG points at a line of one of RECIPE's files, or at a name that they lack or repeat. */
bool blame_points_at_source(const struct buffer *log, const struct recipe *recipe);

/* Whether LOG says that something could not be found. It may be installed at any time, and no list
 * of what the build read would show that. */
bool blame_finds_something_missing(const char *log);
