/* Whose fault a failed compilation is, going by what the compiler said. */
#pragma once

#include "engine/build/recipe.h"
#include "sandbox/shortage.h"

/* One line on how the host lacked memory, processes or the like, or null if nothing shows that. The
 * sandbox reported SHORTAGE. Words that LOG may only be quoting from RECIPE's files do not
 * count. */
char *compile_fault_of_host(const struct buffer *log, enum sandbox_shortage shortage,
                            const struct recipe *recipe);

/* Whether LOG points at a line of one of RECIPE's files, or at a name that they lack or repeat. */
bool compile_fault_is_in_source(const struct buffer *log, const struct recipe *recipe);

/* Whether LOG says that something could not be found. It may be installed at any time, and no list
 * of what the build read would show that. */
bool compile_fault_is_missing_file(const char *log);
