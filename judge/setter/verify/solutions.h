/* The solutions that a repository keeps beside its problems. */
#pragma once

#include "package/package.h"

/* If the package is problems/NAME, adds what is in solutions/NAME to its examples, as submissions
 * that are to be accepted and that do not bound the time limit. What cannot be read is a fault. */
void solutions_add(struct package *package, const char *path);
