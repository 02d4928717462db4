/* A problem's own files may import the submission, and so need it to have a certain name. */
#pragma once

#include "engine/build/recipe.h"

/* Gives PROGRAM's source that NAME, unless a file has it already. It is an input error if there are
 * several, and nothing tells which is meant. */
MUST_CHECK int import_name_apply(struct recipe *recipe, const struct program *program,
                                 const char *name, struct error *error);
