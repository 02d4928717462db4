/* The one folder in which programs may write. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <sys/stat.h>

#include "base/workspace.h"

struct scratch {
    char *path;
    int fd;
    int64_t capacity_bytes;
    struct workspace workspace; /* holds it, unless it is a mount of its own */
    struct stat when_new;
    bool redated; /* a program has set its dates, so they prove nothing */
};

/* MOUNTED asks for a size-capped tmpfs, which needs a mount namespace. */
MUST_CHECK int scratch_init(struct scratch *scratch, bool mounted, int64_t capacity_bytes,
                            struct error *error);
void scratch_release(struct scratch *scratch);

MUST_CHECK int scratch_reset(struct scratch *scratch, struct error *error);

/* Whether it has been touched since it was new. */
bool scratch_changed(const struct scratch *scratch);

/* The size of its files, or INT64_MAX if they are too many or lie too deep. */
int64_t scratch_bytes(const struct scratch *scratch);
