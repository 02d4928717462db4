/* Closing the file system with Landlock, where there are no namespaces. */
#pragma once

#include "base/error.h"
#include "base/strlist.h"

/* Returns the descriptor of a ruleset that opens VISIBLE and /proc for reading, and the harmless
 * devices and SCRATCH for writing too. */
int landlock_make_ruleset(const struct strlist *visible, const char *scratch, struct error *error);

/* Puts the calling thread under RULESET. */
MUST_CHECK int landlock_enforce(int ruleset, struct error *error);
