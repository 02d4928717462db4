/* Tells from a file's name which problem it is for. Letter case and punctuation do not count. */
#pragma once

#include "base/strlist.h"

/* Whether some whole words in the stem of PATH's last part spell NAME: "my_SortCards2.c" holds
 * "sort-cards", but not "or". */
bool matching_holds(const char *path, const char *name);

/* Whether the stem of PATH's last part is the name of one of PROBLEMS, and nothing more. */
bool matching_is_problem(const char *path, const struct strlist *problems);

/* Sets *INDEX to the one of PROBLEMS that PATH names, if there is one. The file's own name decides,
 * and failing that the nearest folder's. */
bool matching_problem(const char *path, const struct strlist *problems, size_t *index);
