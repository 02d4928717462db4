/* Tells whose tests are whose in a folder that has the programs for several problems.
 * docs/contests.md has the rules. */
#pragma once

#include "package/loader.h"

#define CONTEST_FOLDER_OWN "own" /* in the name of a test that the solver has added */

/* Leaves in TESTS only those that are for the loader's source, and gives the package its label. */
void contest_folder_keep_own(struct loader *loader, struct test_cases *tests);

/* Whether a NAME is like those of a contest's problems and their tests: "a", "B2" or "c-1". */
bool contest_folder_is_lettered(const char *name);
