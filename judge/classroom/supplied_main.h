/* Whether a problem brings the start of the program, and students write only the rest. */
#pragma once

#include "language/language.h"
#include "model/problem.h"

/* PROBLEM may be null. */
bool problem_supplies_main(const struct problem *problem, const struct language *language);
