/* The root file system of the namespaces tier. */
#pragma once

#include "base/error.h"
#include "base/strlist.h"

#define SCRATCH_MOUNT_POINT "/scratch"

/* The devices that programs may open, in every tier. Ends with a null. */
extern const char *const harmless_devices[];

/* Moves into a read-only root that holds those of the VISIBLE paths that exist, each where it is on
 * the host, with /proc, the harmless devices and the places of the writable folders. */
MUST_CHECK int mounts_enter_root(const struct strlist *visible, struct error *error);

/* Shows again, in the file system that has been mounted on PATH, all that the folder COVERED holds.
 * Each entry is a mount point, so a program can neither move it nor change it. */
MUST_CHECK int mounts_uncover(int covered, const char *path, struct error *error);
