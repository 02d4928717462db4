/* The part of the C library that nearly every static program needs, linked once into one object.
 *
 * Picking those few hundred members out of the archive is most of a small static link. Unlike a
 * groundwork, the object changes where things lie in a program, and so what a wrong one may do. It
 * is therefore made before the first build that takes it, which then never depends on the cache. */
#pragma once

#include "engine/recipe.h"
#include "engine/worker.h"

/* What the language's `prelink` command must write into {output}. */
#define PRELINKED_FILE "prelinked.o"

/* The folder that holds the object for RECIPE, which lasts as long as the worker's facilities. It
 * is null if the recipe takes none, or the toolchain cannot make it. */
const char *prelink_folder(struct worker *worker, const struct recipe *recipe);
