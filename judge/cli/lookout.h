/* Notices when a file that bears on a round has changed.
 *
 * An event only says that it is worth looking. What counts is whether the files that a round reads
 * are different, so it does not matter how an editor saves, or what else is written nearby. */
#pragma once

#include "cache/stamp.h"
#include "cli/subject.h"

struct lookout {
    int events;          /* readable when it is worth looking */
    struct digest state; /* of the files, at the last look */
    bool source_missing; /* then */

    /* What the builds of the last round read, which only a round can tell. The caller sets it. */
    struct stamps dependencies;
    bool dependency_changed; /* between the last two looks */
};

#define NO_LOOKOUT ((struct lookout){.events = -1})

MUST_CHECK int lookout_init(struct lookout *lookout, struct error *error);
void lookout_release(struct lookout *lookout);

void lookout_drop_events(const struct lookout *lookout);

/* Brings the state and the watched folders up to date. Files that are missing or wrong are a state
 * like any other; this fails only if a folder cannot be watched. */
MUST_CHECK int lookout_look(struct lookout *lookout, const struct invocation *invocation,
                            const struct subject *subject, struct error *error);
