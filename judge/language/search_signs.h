/* Whether it is worth asking the toolchain for the files that a source needs from beside it.
 *
 * Asking costs a process. A source that does not compile is always asked about, so this is for one
 * that compiles alone and would still use such a file: an import that is resolved at run time, an
 * optional header, or a file that hides one of the system's. It never decides what is taken. */
#pragma once

#include "language/language.h"

/* Sets *FOUND to whether TEXT, the source at the absolute PATH, meets the language's `search_when`
 * or `search_near`. */
MUST_CHECK int search_signs_find(const struct language *language, const char *path,
                                 const char *text, bool *found, struct error *error);
