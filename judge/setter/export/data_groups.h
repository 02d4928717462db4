/* The first step of a data plan: a tree with the problem's rules of scoring. */
#pragma once

#include "setter/export/data_plan.h"

/* Fills ROOT with the folders "sample", if there are samples, and "secret". A folder's cases may
 * still differ in their scores and arguments, and the names are the problem's own. */
void data_groups_translate(struct data_item *root, const struct problem *problem,
                           const struct materials *materials, const struct export_target *target,
                           struct losses *losses);

/* Those of the first input validator that is a program, or null. */
const struct strlist *data_groups_input_args(const struct materials *materials,
                                             const struct data_check *check);
