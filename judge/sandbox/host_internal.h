/* The inside of a host, for the code that starts sandboxes from it. */
#pragma once

#include <sched.h>

#include "base/buffer.h"
#include "sandbox/filter.h"
#include "sandbox/host.h"

struct sandbox_host {
    int init_image; /* the init program, as an executable file without a name */
    struct filter_policy policy;
    struct sandbox *probe; /* showed that the tier works, and winds up while the work begins */
    cpu_set_t cores;       /* all that we may use; none if the kernel does not say */
    size_t first_core;     /* where the kernel started us, so that judges side by side differ */

    /* Compiled once, since that costs more than the rest of a sandbox. Only a host that does not
     * supervise needs the second. */
    struct buffer filter;
    struct buffer forking_filter;
};
