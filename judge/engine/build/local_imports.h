/* The files that a source includes or imports from beside it, where a user named that source.
 *
 * The language's `search` command lists them. It runs in the user's own folder, where it may read
 * anything but change nothing, and it never runs the program. What it lists is copied into the
 * recipe, so the build and the program are as confined as any other. */
#pragma once

#include "engine/build/recipe.h"
#include "engine/pool/worker.h"

/* Whether the search may be run for RECIPE at all. */
bool local_imports_search_is_allowed(const struct recipe *recipe);

/* Sets *LIKELY to whether it should be run before the first try; see language/search_signs.h. */
MUST_CHECK int local_imports_search_is_likely(const struct recipe *recipe, bool *likely,
                                              struct error *error);

/* Adds what the search lists to RECIPE. PROBLEM's tests are never taken, and for a submission that
 * lies outside the problem's folder, nothing in that folder is. From outside the recipe's home only
 * code is. A search that cannot be run is no error, since the program may need nothing. *ADDED
 * counts the files. */
MUST_CHECK int local_imports_search(size_t *added, struct recipe *recipe, struct worker *worker,
                                    const struct problem *problem, enum role role,
                                    struct error *error);
