/* Finding a package's generators by the words that its calls name them with. */
#pragma once

#include "package/package.h"

#define GENERATORS_FOLDER "generators"

/* Moves PROGRAM into a new generator of PACKAGE, and sets *INDEX. WORD is as in struct generator.
 * PROGRAM is left zeroed. */
MUST_CHECK int generators_add_take(struct package *package, struct program *program,
                                   const char *word, size_t *index, struct error *error);

/* Adds the file or the folder NAME of the package in the same way. */
MUST_CHECK int generators_read(struct package *package, const char *name, const char *word,
                               size_t *index, struct error *error);

/* Sets *INDEX to the generator that WORD names, and adds that if it is new. WORD is the name of a
 * program in generators/ or in the problem's folder, with or without its extension. */
MUST_CHECK int generators_find(struct package *package, const char *word, size_t *index,
                               struct error *error);

/* Sets *INDEX to the generator of a call, and takes its name off the front of WORDS. If the package
 * has an only generator, then all the words are arguments. */
MUST_CHECK int generators_begin_call(struct package *package, struct strlist *words, size_t *index,
                                     struct error *error);
