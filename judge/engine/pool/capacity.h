/* How much of the machine is ours to use. */
#pragma once

#include <stdint.h>

struct capacity {
    int cores;
    int64_t memory_bytes; /* that can be had now */
};

/* Heeds the CPU affinity, and the limits of a container or a batch job. */
struct capacity capacity_measure(void);

/* How many runs that each may use MEMORY_BYTES fit side by side; at least one. */
int capacity_workers(struct capacity capacity, int64_t memory_bytes);
