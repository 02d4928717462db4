/* A folder of CMS tasks with a contest.yaml. */
#pragma once

#include "package/loader.h"

/* If FOLDER is one, adds the paths of its tasks in their order, whether or not they exist, and
 * returns true. There is then at least one. */
bool cms_contest_list(const char *folder, struct strlist *paths);

/* Warns of what the contest around a task says that would change its judging. */
void cms_contest_check(struct loader *loader);
