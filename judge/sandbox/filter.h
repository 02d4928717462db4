/* The system call filter. */
#pragma once

#include "base/buffer.h"
#include "sandbox/sandbox.h"

struct filter_policy {
    enum sandbox_tier tier;

    /* The calls whose effect depends on who and what they aim at are sent to the init to decide. */
    bool supervised;

    /* The init starts programs from a thread that is under the filter too. It passes this random
     * number as the third argument of clone and of setpgid, where the kernel ignores it. */
    unsigned long password;
};

/* Appends the filter, as BPF, to PROGRAM. FORKING counts only without supervision. */
MUST_CHECK int filter_compile(const struct filter_policy *policy, bool forking,
                              struct buffer *program, struct error *error);
