/* The inside of a host, for the code that starts sandboxes from it. */
#pragma once

#include "base/buffer.h"
#include "sandbox/filter.h"
#include "sandbox/host.h"

struct sandbox_host {
    int init_image; /* the init program, as an executable file without a name */
    struct filter_policy policy;
    struct sandbox *probe; /* showed that the tier works, and winds up while the work begins */

    /* Compiled once, since that costs more than the rest of a sandbox. Only a host that does not
     * supervise needs the second. */
    struct buffer filter;
    struct buffer forking_filter;
};
