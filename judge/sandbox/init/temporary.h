/* /tmp and /dev/shm.
 *
 * In the namespaces tier each is a capped tmpfs of the sandbox's own. Landlock can only open or
 * close the host's folders, and so keeps them closed. */
#pragma once

#include <linux/seccomp.h>

#include "sandbox/init/scratch.h"
#include "sandbox/shortage.h"

enum {
    TEMPORARY_FOLDER_COUNT = 2
};

extern const struct temporary_folder {
    const char *path;
    enum sandbox_shortage shortage; /* of a program that wants it where it is closed */
} temporary_folders[TEMPORARY_FOLDER_COUNT];

/* Zeroed, it has no folders. */
struct temporary {
    struct scratch folders[TEMPORARY_FOLDER_COUNT];
    size_t count;
};

/* Mounts them in the sandbox's root. The visible paths that lie below them stay visible. */
MUST_CHECK int temporary_mount(struct temporary *temporary, int64_t capacity_bytes,
                               struct error *error);

/* Makes those that were touched as new. */
MUST_CHECK int temporary_reset(struct temporary *temporary, struct error *error);

bool temporary_changed(const struct temporary *temporary);

/* What their files take, those without a name too; or INT64_MAX if they are too many. */
int64_t temporary_bytes(const struct temporary *temporary);

/* Looks at a CALL of the landlock tier that makes a file or a folder. For a file without a name in
 * /tmp, which is what tmpfile(3) asks for, it returns the descriptor of one in SCRATCH. Otherwise
 * it returns -1, and sets *SHORTAGE if the call aims at a temporary folder. */
int temporary_stand_in(const struct seccomp_notif *call, struct scratch *scratch,
                       enum sandbox_shortage *shortage);
