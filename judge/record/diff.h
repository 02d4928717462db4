/* Compares two sets of results. docs/record.md gives the rules. */
#pragma once

#include "model/change.h"
#include "record/reader.h"

/* The results come in the order of AFTER, and then those that vanished. Both sets must outlive
 * CHANGES. */
void changes_init(struct changes *changes, const struct recorded_results *before,
                  const struct recorded_results *after);
