/* A package's program may be a module, such as a Python folder with __init__.py and __main__.py. */
#pragma once

#include "engine/build/recipe.h"

/* If RECIPE, whose entry has been chosen, is a module by its language's `module_files`, makes the
 * language's `module_starter` its entry. */
void module_starter_apply(struct recipe *recipe);
