/* TCP sockets on 127.0.0.1. */
#pragma once

#include <stdbool.h>

#include "base/error.h"

/* Returns a socket that listens on *PORT, or if that is 0, sets it to a free one. A port that is
 * taken is an input error. */
int loopback_listen(int *port, struct error *error);

/* Whether a process of our own user is at the other end of the connection FD. */
bool loopback_peer_is_us(int fd);
