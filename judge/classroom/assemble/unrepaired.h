/* A hand-in as `judge run` would take it, if it were a folder. */
#pragma once

#include "classroom/assemble/choice.h"
#include "classroom/assemble/placed_files.h"

/* Adds to PLACED_FILES, as data, those of FILES that `judge run` takes from a folder that holds
 * them under their names without the first SKIP bytes. Returns null, or says which it cannot take
 * for their size or number. */
char *unrepaired_gather(struct placed_files *placed_files, const struct selection *files,
                        size_t skip);

/* The program that `judge run` makes of POOL and the leftovers of BUNDLE. Archives are unpacked
 * only if they hold all the source code. Leaves PLACED_FILES empty if there is no such program. */
void unrepaired_assemble(struct placed_files *placed_files, const struct bundle *bundle,
                         const struct selection *pool, const struct languages *languages);
