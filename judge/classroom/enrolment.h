/* Makes one class of the hand-ins, the gradebook and the roster. */
#pragma once

#include "classroom/intake.h"
#include "classroom/policy.h"
#include "classroom/shard_class.h"

/* Gives COHORT a sheet for each student, with the work that counts for them, and tells its summary
 * of groups and of hand-ins that fit nobody. ROSTER and the gradebook of COHORT have been read, or
 * are zeroed. INTAKE learns what the tables say of its students, and the sheets borrow from it. */
MUST_CHECK int enrolment_make(struct cohort *cohort, struct intake *intake, struct roster *roster,
                              const struct policy *policy, struct error *error);
