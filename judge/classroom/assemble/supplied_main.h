/* Whether a problem brings the start of the program, and students write only the rest. */
#pragma once

#include "language/language.h"
#include "model/problem.h"

/* The name of the file with the start, or null. PROBLEM may be null. */
const char *problem_supplied_main(const struct problem *problem, const struct language *language);
