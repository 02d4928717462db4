/* A compilation whose failure can be held against the program. */
#pragma once

#include "engine/build/compile.h"

/* Like compilation_run, with every shortcut that is at hand. A toolchain that does not work is an
 * error. If the compiler fails, the scratch folder is no longer that of COMPILATION. */
MUST_CHECK int checked_compile(struct compilation *compilation, struct worker *worker,
                               const struct recipe *recipe, struct error *error);

/* Whether it is sure to go the same way for as long as its files and dependencies stay. */
bool checked_compile_is_lasting(const struct compilation *compilation, const struct recipe *recipe);
