/* Text that the user types, pastes, pipes in or names a file for. */
#pragma once

#include "base/buffer.h"
#include "cli/command.h"

extern const struct flag flag_input;

/* Reads the file PATH, which may be a pipe, into TEXT. If PATH is null it reads stdin to its end,
 * and at a terminal first asks for WHAT. */
MUST_CHECK int typed_text_read(const char *path, const char *what, struct buffer *text,
                               struct error *error);
