/* What DOMjudge adds to a problem: .timelimit and domjudge-problem.ini. */
#pragma once

#include "package/loader.h"

/* Sets the time limit and the title, where the problem has none yet. */
void domjudge_read(struct loader *loader);
