/* Asking the user's own tools about themselves. They run outside any sandbox. */
#pragma once

#include "base/error.h"
#include "base/strlist.h"

/* If *PROGRAM may be a version manager's stand-in, runs it with ARGUMENTS. Each line that it prints
 * is the real program, which replaces *PROGRAM, or a prefix, which is added to PREFIXES. */
MUST_CHECK int locate_real_program(char **program, const struct strlist *arguments,
                                   struct strlist *prefixes, struct error *error);

/* The first line that PROGRAM prints when run with ARGUMENTS, or null with ERROR set. */
char *locate_version(const char *program, const struct strlist *arguments, struct error *error);

/* Whether COMPILER, which takes the options of GCC, finds the file LIBRARY. */
bool locate_library(const char *compiler, const char *library);

/* Whether it can start the linker NAME, and that takes the options which it passes by default. */
bool locate_linker(const char *compiler, const char *name);
