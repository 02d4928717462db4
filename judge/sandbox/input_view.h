/* A file as a program's input, without a copy.
 *
 * A plain read-only descriptor would not do: through /proc a program could open it again for
 * writing, change its mode, or read its name, which may give the answer away. A view is opened
 * through a read-only mount of that one file, which is attached nowhere. */
#pragma once

#include "sandbox/host.h"

/* Returns a view of the file at PATH, whose contents are by then in the kernel's cache. Returns -1
 * where a program could tell it from a copy, or where none can be made; that is no error. Unlike a
 * copy, it shows any change that the user makes to the file. */
int input_view_open(const struct sandbox_host *host, const char *path);
