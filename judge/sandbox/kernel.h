/* What the judge and the init both ask the kernel. */
#pragma once

#include <linux/landlock.h>
#include <sys/syscall.h>
#include <unistd.h>

/* The version of its Landlock interface, or 0 with errno set. */
static inline int kernel_landlock_version(void)
{
    long version = syscall(SYS_landlock_create_ruleset, NULL, 0, LANDLOCK_CREATE_RULESET_VERSION);
    return version < 0 ? 0 : (int)version;
}
