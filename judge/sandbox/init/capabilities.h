/* The capabilities of a thread. */
#pragma once

#include <linux/capability.h>
#include <stdint.h>
#include <sys/syscall.h>
#include <unistd.h>

/* Leaves the calling thread only those in MASK, which are among the first 32. */
static inline int capabilities_keep(uint32_t mask)
{
    struct __user_cap_header_struct header = {.version = _LINUX_CAPABILITY_VERSION_3};
    struct __user_cap_data_struct sets[_LINUX_CAPABILITY_U32S_3] = {
        {.effective = mask, .permitted = mask},
    };
    return (int)syscall(SYS_capset, &header, sets);
}
