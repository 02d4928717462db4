/* A private temporary folder that does not outlast its owner for long.
 *
 * The owner holds a lock on the folder. One whose lock is free belonged to a process that was
 * killed, and workspace_sweep removes it. */
#pragma once

#include "base/error.h"

struct workspace {
    char *path; /* absolute and without links; null in a workspace that was never made */
    int fd;
};

/* Makes a workspace in PARENT. If that is null, $TMPDIR or /tmp is used. */
MUST_CHECK int workspace_init(struct workspace *workspace, const char *parent, struct error *error);

/* Removes the folder. A zeroed workspace may be released. */
void workspace_release(struct workspace *workspace);

/* Removes the abandoned workspaces in PARENT, which may be null as above. */
void workspace_sweep(const char *parent);

/* The descriptor of a new file without a name, on disk beside the workspaces. */
int workspace_anonymous_file(struct error *error);
