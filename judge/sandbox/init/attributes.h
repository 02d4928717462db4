/* Changes of a file's mode or times, in the tiers where nothing else confines them. */
#pragma once

#include <linux/seccomp.h>

/* Carries out a chmod, fchmod, fchmodat or utimensat if its file lies below SCRATCH_PATH. Returns
 * 0, or the errno for the caller. */
int attributes_change(const struct seccomp_notif *call, const char *scratch_path);
