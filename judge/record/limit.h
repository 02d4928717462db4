/* The `limit` record: the time limit of a problem, fixed once for many machines. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#include "base/error.h"

/* A failure shows in ferror(STREAM). */
void record_write_limit(FILE *stream, const char *problem, int64_t cpu_ns, bool derived);

/* Sets *CPU_NS to the limit that the file at PATH has for PROBLEM, or to 0. Any fault in the file
 * is an input error, and so are two different limits for PROBLEM. */
MUST_CHECK int record_read_limit(const char *path, const char *problem, int64_t *cpu_ns,
                                 struct error *error);
