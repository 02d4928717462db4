/* Notices when a file that bears on a round of --watch has changed.
 *
 * An event only says that it is worth looking. What counts is whether the files that a round reads
 * are different, so it does not matter how an editor saves, or what else is written nearby. */
#pragma once

#include "cache/stamp.h"
#include "cli/run/watched_target.h"

struct file_watcher {
    int events;          /* readable when it is worth looking */
    struct digest state; /* of the files, at the last look */
    bool source_missing; /* then */

    /* What the builds of the last round read, which only a round can tell. The caller sets it. */
    struct stamps dependencies;
    bool dependency_changed; /* between the last two looks */
};

#define NO_FILE_WATCHER ((struct file_watcher){.events = -1})

MUST_CHECK int file_watcher_init(struct file_watcher *watcher, struct error *error);
void file_watcher_release(struct file_watcher *watcher);

void file_watcher_drop_events(const struct file_watcher *watcher);

/* Brings the state and the watched folders up to date. Files that are missing or wrong are a state
 * like any other; this fails only if a folder cannot be watched. */
MUST_CHECK int file_watcher_look(struct file_watcher *watcher, const struct watched_target *watched,
                                 struct error *error);
