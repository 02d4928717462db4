/* Excel's .xlsx files. openpyxl reads them, in the system's Python, since Debian 12 and
 * Ubuntu 22.04 have no library that does it for C. */
#pragma once

#include <stdbool.h>

#include "base/buffer.h"
#include "base/error.h"

bool workbook_begins(const struct buffer *bytes);

/* Appends the sheet that was open when WORKBOOK was saved to CSV, as UTF-8 with commas. Sets *SHEET
 * to its name if there are others. More than LIMIT bytes are an input error, as is any other
 * fault. */
MUST_CHECK int workbook_to_csv(const struct buffer *workbook, size_t limit, struct buffer *csv,
                               char **sheet, struct error *error);
