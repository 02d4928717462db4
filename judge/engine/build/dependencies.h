/* The files outside a program that its build read, such as the system's headers and libraries.
 *
 * They are known only once the compiler has run, so they cannot be part of a build's key. A stored
 * folder has a note of them instead, and counts as missing when one of them has changed. Each file
 * is looked at once, however many builds read it, and again only after a problem is released. */
#pragma once

#include "cache/stamp.h"
#include "engine/pool/engine_shared.h"

#define DEPENDENCIES_NOTE "judge-dependencies"

/* The stamp that PATH had when the engine first looked. */
struct stamp dependencies_stamp(struct engine_shared *shared, const char *path);

/* Adds the paths in the files `*.d` that a command has left in SCRATCH. */
MUST_CHECK int dependencies_read_lists(int scratch, struct strlist *paths, struct error *error);

/* Adds the paths in the note of a stored FOLDER, which may be null. */
void dependencies_read_note(const char *folder, struct strlist *paths);

/* The note for a build that began at START_NS, by stamp_clock_ns, and read PATHS. Null if there are
 * none. */
char *dependencies_make_note(struct engine_shared *shared, const struct strlist *paths,
                             int64_t start_ns);

/* Like cache_find_folder, but passes over a folder that is stale. *KEY becomes the key under which
 * the folder was found, or under which a new one is to be stored. */
bool dependencies_find_folder(struct engine_shared *shared, struct digest *key,
                              struct cached_folder *found);

/* Adds the state in which the build of a stored FOLDER found its dependencies. */
void dependencies_hash(struct hasher *hasher, const char *folder);
