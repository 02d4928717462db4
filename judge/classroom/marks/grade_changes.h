/* What a regrade changed. */
#pragma once

#include "model/marks.h"

/* Compares MARKS with the table of grades at PATH, and adds a line to CHANGES for each student
 * whose marks differ. Returns false if there is no such table. */
bool grade_changes_find(const char *path, const struct class_marks *marks, bool of_a_shard,
                        struct strlist *changes);
