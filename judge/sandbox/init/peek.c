/* Reads and writes another process's memory. */
#include "sandbox/init/peek.h"

#include <fcntl.h>
#include <sys/uio.h>

#include "base/memory.h"

static struct iovec remote(uint64_t address, size_t size)
{
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): it is an address in another process */
    return (struct iovec){(void *)(uintptr_t)address, size};
}

ssize_t peek(pid_t pid, uint64_t address, void *bytes, size_t size)
{
    const struct iovec theirs = remote(address, size);
    return process_vm_readv(pid, &(struct iovec){bytes, size}, 1, &theirs, 1, 0);
}

ssize_t poke(pid_t pid, uint64_t address, void *bytes, size_t size)
{
    const struct iovec theirs = remote(address, size);
    return process_vm_writev(pid, &(struct iovec){bytes, size}, 1, &theirs, 1, 0);
}

char *peek_folder(pid_t pid, int folder)
{
    return folder == AT_FDCWD ? xasprintf("/proc/%d/cwd", pid)
                              : xasprintf("/proc/%d/fd/%d", pid, folder);
}
