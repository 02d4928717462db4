/* Makes one class of the hand-ins, the gradebook and the roster. */
#pragma once

#include "classroom/import/download.h"
#include "classroom/marks/policy.h"
#include "classroom/output/graded_class.h"

/* Gives GRADED_CLASS a sheet for each student, with the work that counts for them, and tells its
 * summary of groups and of hand-ins that fit nobody. ROSTER and the gradebook of GRADED_CLASS have
 * been read, or are zeroed. DOWNLOAD learns what the tables say of its students, and the sheets
 * borrow from it. */
MUST_CHECK int enrolment_make(struct graded_class *graded_class, struct download *download,
                              struct roster *roster, const struct policy *policy,
                              struct error *error);
