/* Tells from a file's name which problem it is for. Letter case and punctuation do not count. */
#pragma once

#include "base/strlist.h"
#include "classroom/assemble/bundle.h"

/* Whether some whole words in the stem of PATH's last part spell NAME: "my_SortCards2.c" holds
 * "sort-cards", but not "or". */
bool problem_match_holds(const char *path, const char *name);

/* Whether the stem of PATH's last part is the name of one of PROBLEMS, and nothing more. */
bool problem_match_is_problem(const char *path, const struct strlist *problems);

/* Gives each file the one of PROBLEMS that its path names, or NO_PROBLEM. The file's own name
 * decides, and failing that the nearest folder's. Without a choice of problems, each gets 0. */
void problem_match_assign(struct bundle *bundle, const struct strlist *problems);
