/* What a student has handed in for an output-only problem. */
#pragma once

#include "classroom/assemble/handin.h"

/* Settles HANDIN, whose candidates have their problem and their pool. The outputs are looked for
 * among FILES. Leaves it missing, and without a reason, if there are none and OWN is empty. */
void output_handin_prepare(struct handin *handin, const struct selection *files,
                           const struct selection *own);
