/* Marks and comments that the teacher set. docs/grading.md defines the file. */
#pragma once

#include "base/error.h"
#include "model/marks.h"

/* Puts each row of the table at PATH on its sheet. A row that fits no student or several, or that
 * repeats another, is an input error. */
MUST_CHECK int overrides_apply(const char *path, struct class_marks *marks, struct error *error);
