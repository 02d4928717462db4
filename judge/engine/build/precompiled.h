/* What a toolchain prepares once, to make all its builds quicker: a precompiled header, an archive
 * of the compiler's classes, a compiled standard library.
 *
 * A precompiled part is a folder in the cache, which the language's `prepare` command fills from a
 * source of our own. Only compilers see it, and only to read. No build waits for it, and its key is
 * no part of a build's, since the build is the same with it and without:
 * engine/build/build_options.h sees to that.
 */
#pragma once

#include "engine/build/recipe.h"

/* Sets FOUND, which starts zeroed, if there is a precompiled part for RECIPE. If one would have
 * served and is missing, it is ordered. */
void precompiled_find(struct engine_shared *shared, const struct recipe *recipe,
                      struct cached_folder *found);

/* Makes those of LANGUAGE that are missing, or waits for the process that is making them. *ANY says
 * whether its toolchain has any. ENGINE must have no other job. */
MUST_CHECK int precompiled_lay(struct engine *engine, const struct language *language, bool *any,
                               struct error *error);
