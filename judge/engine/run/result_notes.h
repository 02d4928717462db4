/* Remarks on a result that its verdict does not convey. */
#pragma once

#include "language/language.h"
#include "model/problem.h"
#include "model/result.h"

/* LANGUAGE is null if it is not known. */
void notes_add(struct result *result, const struct problem *problem,
               const struct language *language);
