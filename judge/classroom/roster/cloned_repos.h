/* Repositories that were cloned for one assignment: hw1-ann, hw1-bo-b. */
#pragma once

#include "classroom/import/download.h"
#include "classroom/roster/roster.h"

/* If most of the students of a plain class share a prefix without which ROSTER knows more of them,
 * or of their groups, sets the login of each such student to what follows it. */
void cloned_repos_find_logins(struct download *download, const struct roster *roster);
