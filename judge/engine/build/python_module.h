/* A package's program may be a Python module: a folder with __init__.py and __main__.py. */
#pragma once

#include "engine/build/recipe.h"

/* If RECIPE, whose entry has been chosen, is such a module, gives it an entry that runs it as one.
 */
void python_module_apply(struct recipe *recipe);
