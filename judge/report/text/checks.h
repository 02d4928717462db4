/* The checks of an assignment, as text. */
#pragma once

#include "model/result.h"
#include "report/text/page.h"

/* Adds nothing if there are none. Without WITH_PASSED, those that passed are only counted. */
void checks_put(struct page *page, const struct result *result, bool with_passed);
