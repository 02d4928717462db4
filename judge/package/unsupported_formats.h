/* The formats of other judging systems, whose tests look like those of a plain folder. */
#pragma once

#include "package/loader.h"

/* If the problem's folder is in such a format, reports a fatal fault that names it. Notes the
 * settings of other systems that may lie in a plain folder. */
void unsupported_formats_check(struct loader *loader);
