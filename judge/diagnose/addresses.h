/* The addresses in the reports of a compiled program, and the lines that addr2line gives for them.
 */
#pragma once

#include "base/strlist.h"

/* Adds the different addresses of the program's own that LINES have, up to a few hundred. */
void addresses_list(const struct strlist *lines, struct strlist *addresses);

/* PLACES has a line for each of ADDRESSES. Each frame of LINES that has one gets its place. */
void addresses_replace(struct strlist *lines, const struct strlist *addresses,
                       const struct strlist *places);
