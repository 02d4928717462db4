/* The formats of other judging systems, whose tests look like those of a plain folder. Their reader
 * is in package/readers.h. */
#pragma once

#include "package/loader.h"

/* For a plain folder: notes the settings of other systems that lie in it. */
void unsupported_formats_note(struct loader *loader);
