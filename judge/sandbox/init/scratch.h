/* A folder in which programs may write, and which is made as new between them. */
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
    int covered;                /* or else this is the folder that the mount lies on */
    struct stat when_new;
    bool touched; /* in a way that its dates may not show */
};

/* Makes it in the host's temporary folder. */
MUST_CHECK int scratch_init(struct scratch *scratch, struct error *error);

/* Makes it a size-capped tmpfs at PATH, which needs a mount namespace. What PATH held stays in
 * sight, and out of a program's power. */
MUST_CHECK int scratch_mount(struct scratch *scratch, const char *path, int64_t capacity_bytes,
                             struct error *error);
void scratch_release(struct scratch *scratch);

bool scratch_is_mounted(const struct scratch *scratch);

MUST_CHECK int scratch_reset(struct scratch *scratch, struct error *error);

/* Whether it has been touched since it was new. */
bool scratch_changed(const struct scratch *scratch);

/* The size of its files, or INT64_MAX if they are too many or lie too deep. */
int64_t scratch_bytes(const struct scratch *scratch);
