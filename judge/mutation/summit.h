/* The generator's calls at their largest sizes.
 *
 * A search works its way up from the smallest sizes, and in a few hundred inputs it does not reach
 * the top, which is the only place where a narrow type or a short array shows. */
#pragma once

#include "package/package.h"

/* Adds stencils that have no gap but the seed to TEXTS. There are none if no call has a size. */
MUST_CHECK int summit_list_calls(const struct package *package, struct strlist *texts,
                                 struct error *error);
