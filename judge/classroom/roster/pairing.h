/* Pairs the rows of a roster or a gradebook with those who handed in. */
#pragma once

#include "classroom/roster/roster.h"

/* Adds a sheet for one who handed in. STUDENT must outlive MARKS. */
void pairing_add_student(struct class_marks *marks, struct student *student);

/* Whether STUDENT could be on some row of ROSTER, or on several. */
bool pairing_may_fit(const struct roster *roster, const struct student *student);

/* Pairs each entry with a sheet, where there is no doubt, and adds a sheet for each of the others.
 * An id pairs nobody with a row whose name contradicts theirs. */
void pairing_enrol(struct roster *roster, struct class_marks *marks);

/* Adds a line to STRANGERS for each sheet that has a hand-in but no entry. It is an input error if
 * the table has nothing to do with any. */
MUST_CHECK int pairing_list_strangers(const struct roster *roster, const struct class_marks *marks,
                                      struct strlist *strangers, struct error *error);
