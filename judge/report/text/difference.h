/* The expected line and the actual one, with carets under the place where they part. */
#pragma once

#include "report/text/quote.h"

void difference_put(struct page *page, const struct quote_style *style,
                    const struct difference *difference);
