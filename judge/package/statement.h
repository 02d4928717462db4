/* The statement of a package in the ICPC/Kattis format. */
#pragma once

#include "package/loader.h"

/* Chooses the statement and the samples, and takes the title from the statement if the problem has
 * none yet. The data must have been read. */
void statement_read(struct loader *loader);

/* The title that a statement in LaTeX gives itself, or null. TEXT may be null. */
char *statement_latex_title(const char *text);
