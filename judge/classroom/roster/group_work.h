/* Gives the work of each team to its members. */
#pragma once

#include "classroom/output/graded_class.h"
#include "classroom/roster/groups.h"

/* The members have their sheets in GRADED_CLASS, which gets a student for each who shares in the
 * work of another, and lines for its summary that say so. Where it is not clear whose work counts,
 * a member is left in doubt. */
MUST_CHECK int group_work_share(const struct groups *groups, struct graded_class *graded_class,
                                struct error *error);

/* For groups that are not known to be teams: if they could be, says so in the summary, and leaves
 * those in doubt who would otherwise get a zero. */
void group_work_withhold(const struct groups *groups, struct graded_class *graded_class);
