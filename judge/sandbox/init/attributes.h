/* Changes of a file's mode or times, in the tiers where nothing else confines them. */
#pragma once

#include <linux/seccomp.h>

#include "sandbox/init/scratch.h"

/* Carries out a chmod, fchmod, fchmodat or utimensat if its file lies in SCRATCH. Returns
 * 0, or the errno for the caller. */
int attributes_change(const struct seccomp_notif *call, struct scratch *scratch);
