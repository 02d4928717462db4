/* Tells from a file's name which problem it is for. Letter case and punctuation do not count. */
#pragma once

#include "base/strlist.h"
#include "classroom/bundle.h"

/* Whether some whole words in the stem of PATH's last part spell NAME: "my_SortCards2.c" holds
 * "sort-cards", but not "or". */
bool matching_holds(const char *path, const char *name);

/* Whether the stem of PATH's last part is the name of one of PROBLEMS, and nothing more. */
bool matching_is_problem(const char *path, const struct strlist *problems);

/* Gives each piece the one of PROBLEMS that its path names, or NO_PROBLEM. The file's own name
 * decides, and failing that the nearest folder's. Without a choice of problems, each gets 0. */
void matching_assign_problems(struct bundle *bundle, const struct strlist *problems);
