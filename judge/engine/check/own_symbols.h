/* What the user's own files define and use. */
#pragma once

#include "engine/check/check_run.h"
#include "language/symbols.h"

/* Adds them to SYMBOLS, with the names by which the user knows the files. It is an error if the
 * language is one that cannot tell. */
MUST_CHECK int own_symbols_find(const struct check_run *run, struct symbols *symbols,
                                struct error *error);
