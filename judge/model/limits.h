/* What one run of a program may use. */
#pragma once

#include <stdint.h>

struct limits {
    int64_t cpu_ns;
    int64_t memory_bytes;
    int64_t output_bytes; /* stdout, stderr and the files that it writes, together */
    int processes;        /* at one time, counting the program itself */
};

/* The largest limits that a user or a package may ask for. */
enum {
    LIMIT_MOST_SECONDS = 86400,
    LIMIT_MOST_MIB = 1 << 20,
    LIMIT_MOST_PROCESSES = 1024,
};
