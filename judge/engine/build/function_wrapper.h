/* Making a program of a submission that is only a function. */
#pragma once

#include "engine/build/recipe.h"

/* If the sources of RECIPE define the function of SIGNATURE and are no program, adds a driver and
 * sets the wrapping and the entry. It may set the objection or the remark too. */
void wrapping_apply(struct recipe *recipe, const struct signature *signature);
