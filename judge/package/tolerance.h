/* The tolerances among the default validator's arguments. */
#pragma once

#include "base/strlist.h"

/* Where a tolerance is given twice, keeps the last, as the legacy validator did. */
void tolerance_keep_last(struct strlist *args);
