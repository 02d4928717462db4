/* What holds for an output-only problem in every format. */
#pragma once

#include "package/loader.h"

/* Once all else has been read: refuses what would need a program, and fills in what it need not
 * state. Does nothing for any other problem. */
void output_only_settle(struct loader *loader);
