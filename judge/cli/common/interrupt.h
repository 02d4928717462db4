/* Ctrl-C and SIGTERM as a request to stop, for a command that has something to show by then. */
#pragma once

#include <stdbool.h>

#include "base/error.h"

/* Holds those signals back from this thread, and from those that it starts from now on. Returns a
 * descriptor that is readable while one waits, or -1. */
int interrupt_open(struct error *error);

/* Whether this thread holds them back. If not, they end the process as usual. */
void interrupt_hold(bool held);
