/* A package's data as it will be once it has been generated. A case's settings have to be known
 * before they are written, since they say how its input is validated. */
#pragma once

#include "base/map.h"
#include "model/generation.h"
#include "package/listing.h"

/* A zeroed one has no files. It borrows from the generation, whose cases must not change. */
struct planned_files {
    struct strlist paths;                     /* sorted by bytes */
    ARRAY(const struct planned_file *) known; /* those whose contents are known */
    struct map indexes;                       /* in those, by the path that each is found at */
};

/* The answers that a solution gives are left out. */
void planned_files_init(struct planned_files *files, const struct generation *generation);
void planned_files_release(struct planned_files *files);

/* Adds what will be directly in the folder PATH to LISTING, and sorts that. */
void planned_files_list(const struct planned_files *files, const char *path,
                        struct listing *listing);

/* What will be at PATH, or null if that is not known. */
const struct planned_file *planned_files_find(const struct planned_files *files, const char *path);
