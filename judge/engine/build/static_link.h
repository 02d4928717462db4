/* The shortcut by which a C or C++ program is linked statically, so that each case starts sooner.
 *
 * It has three parts, which come and go together: the static libraries; a quick linker, which also
 * says whether the program could tell (see language/cross_reference.h); and the part of the C
 * library that nearly every program needs, prelinked once into one object.
 *
 * Unlike a precompiled part, that object changes where things lie in a program, and so what a wrong
 * one may do. It is therefore made before the first build that takes it, which then never depends
 * on the cache. */
#pragma once

#include "engine/build/compile.h"

/* What the language's `prelink` command must write into {output}. */
#define PRELINKED_FILE "prelinked.o"

/* Sets `quick_link` and `prelinked` in SHORTCUTS, as far as RECIPE and its toolchain
 * allow. A sanitized build does not take the object, but is shown it, and so shares a sandbox with
 * the other builds. The folder lasts as long as the worker's shared state. */
void static_link_offer(struct worker *worker, const struct recipe *recipe,
                       struct shortcuts *shortcuts);
