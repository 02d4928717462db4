/* Landlock, in whichever version the kernel has. The filter and the supervisor close what the first
 * version leaves open, so later ones only add a second line. */
#include "sandbox/init/landlock.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/landlock.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/file.h"
#include "sandbox/init/mounts.h"
#include "sandbox/kernel.h"

/* The headers that we are built with may be older than the kernel. */
#define FIRST_VERSION_RIGHTS ((LANDLOCK_ACCESS_FS_MAKE_SYM << 1) - 1)
#define RIGHT_REFER (1ULL << 13)    /* version 2 */
#define RIGHT_TRUNCATE (1ULL << 14) /* version 3 */
#define SCOPE_SOCKETS_AND_SIGNALS 3 /* version 6 */

#define READING \
    (LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR)
#define FILE_RIGHTS                                                                              \
    (LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_WRITE_FILE | \
     RIGHT_TRUNCATE)

struct ruleset_attributes {
    uint64_t file_rights;
    uint64_t network_rights;
    uint64_t scopes;
};

static int allow(int ruleset, const char *path, uint64_t rights, struct error *error)
{
    AUTO_CLOSE int fd = open(path, O_PATH | O_CLOEXEC);
    struct stat status;
    if (fd < 0 || fstat(fd, &status) < 0)
        return errno == ENOENT || errno == ENOTDIR ? 0 : error_errno(error, "%s", path);
    if (S_ISFIFO(status.st_mode)) /* as on a read-only mount */
        rights |= LANDLOCK_ACCESS_FS_WRITE_FILE;
    const struct landlock_path_beneath_attr rule = {
        .allowed_access = S_ISDIR(status.st_mode) ? rights : rights & FILE_RIGHTS,
        .parent_fd = fd,
    };
    if (syscall(SYS_landlock_add_rule, ruleset, LANDLOCK_RULE_PATH_BENEATH, &rule, 0) < 0)
        return error_errno(error, "cannot add a Landlock rule for %s", path);
    return 0;
}

int landlock_make_ruleset(const struct strlist *visible, const char *scratch, struct error *error)
{
    int version = kernel_landlock_version();
    if (version == 0)
        return error_errno(error, "Landlock is not available");
    const uint64_t all = FIRST_VERSION_RIGHTS | (version >= 2 ? RIGHT_REFER : 0) |
                         (version >= 3 ? RIGHT_TRUNCATE : 0);

    /* An old kernel takes a longer structure as long as what it does not know is zero. */
    const struct ruleset_attributes attributes = {
        .file_rights = all, .scopes = version >= 6 ? SCOPE_SOCKETS_AND_SIGNALS : 0};
    AUTO_CLOSE int ruleset =
        (int)syscall(SYS_landlock_create_ruleset, &attributes, sizeof attributes, 0);
    if (ruleset < 0)
        return error_errno(error, "cannot create a Landlock ruleset");

    ARRAY_EACH (path, visible) {
        if (allow(ruleset, *path, READING, error) < 0)
            return -1;
    }
    for (const char *const *device = harmless_devices; *device; device++) {
        if (allow(ruleset, *device, all, error) < 0)
            return -1;
    }
    if (allow(ruleset, "/proc", READING, error) < 0 || allow(ruleset, scratch, all, error) < 0)
        return -1;
    return fd_take(&ruleset);
}

int landlock_enforce(int ruleset, struct error *error)
{
    if (syscall(SYS_landlock_restrict_self, ruleset, 0) < 0)
        return error_errno(error, "cannot enforce the Landlock ruleset");
    return 0;
}
