/* The namespaces of the best tier, and the user that programs run as there. */
#pragma once

#include "base/error.h"

/* Calls BODY, which does not return, as pid 1 of new namespaces, and waits for it. The caller's
 * channel is closed once BODY has started. */
MUST_CHECK int namespaces_run(int (*body)(void *argument), void *argument, struct error *error);

/* For BODY, once it has made the mounts: becomes the unprivileged user, with only the capabilities
 * that the supervisor needs, and bounds the tasks that PROCESSES processes can make. */
MUST_CHECK int namespaces_settle(int processes, struct error *error);
