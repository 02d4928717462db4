/* What the judge and the init both ask the kernel. */
#pragma once

#include <fcntl.h>
#include <linux/landlock.h>
#include <stdint.h>
#include <sys/syscall.h>
#include <unistd.h>

/* The version of its Landlock interface, or 0 with errno set. */
static inline int kernel_landlock_version(void)
{
    long version = syscall(SYS_landlock_create_ruleset, NULL, 0, LANDLOCK_CREATE_RULESET_VERSION);
    return version < 0 ? 0 : (int)version;
}

/* The C library's headers may lack the calls below, and their constants. */
enum {
    KERNEL_CLONE_TREE = 0x1,
    KERNEL_READ_ONLY = 0x1,
    KERNEL_NO_SETUID = 0x2,
    KERNEL_RECURSIVE = 0x8000,
};

/* Returns the descriptor of a new mount of PATH, which is attached nowhere. */
static inline int kernel_clone_mount(const char *path)
{
    return (int)syscall(SYS_open_tree, AT_FDCWD, path, KERNEL_CLONE_TREE | O_CLOEXEC);
}

/* Makes the mount at PATH read-only. FLAGS are those of mount_setattr. */
static inline int kernel_make_read_only(int folder, const char *path, unsigned flags)
{
    struct {
        uint64_t set, clear, propagation, user_namespace;
    } attributes = {.set = KERNEL_READ_ONLY | KERNEL_NO_SETUID};
    return (int)syscall(SYS_mount_setattr, folder, path, flags, &attributes, sizeof attributes);
}

#ifndef SYS_cachestat
#define SYS_cachestat 451 /* since Linux 6.5 */
#endif

/* How many pages of FILE are in the kernel's cache; 0 if it does not say. */
static inline uint64_t kernel_cached_pages(int file)
{
    const struct {
        uint64_t offset, length; /* a length of 0 reaches to the end */
    } range = {0, 0};
    struct {
        uint64_t cached, dirty, being_written, evicted, lately_evicted;
    } pages = {0};
    return syscall(SYS_cachestat, file, &range, &pages, 0) < 0 ? 0 : pages.cached;
}
