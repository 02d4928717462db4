/* YAML files that were saved under nearly the right name, and would be passed over in silence. */
#pragma once

#include "package/loader.h"

/* Warns of each file in LISTING, which is FOLDER's, that seems meant for one of NAMES, which ends
 * with a null, or for a case's own YAML file, where that is absent. Adds a note too, since the
 * verdict may depend on it. */
void misnamed_check(struct loader *loader, const char *folder, const struct listing *listing,
                    const char *const *names);
