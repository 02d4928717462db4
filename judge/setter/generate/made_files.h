/* The files of a case as they are made, held against those that the package has. */
#pragma once

#include "base/workspace.h"
#include "model/generation.h"

#define MOST_GENERATED_BYTES (1024 * MIB)

struct made_file {
    char *path;   /* in the package */
    char *staged; /* a file with its contents, unless it is a link or those are at PATH already */
    char *target; /* the file in the package that it is to be a link to, or null */
    bool is_settings;
    enum file_state {
        FILE_CURRENT,
        FILE_STALE,     /* or missing */
        FILE_LEFT_OVER, /* it is there, but is not made */
    } state;
};

/* Set the first two fields, and zero the rest. */
struct made_files {
    const struct workspace *staging;
    bool minds_links; /* one will not do for a file, as what it leads to may be about to go */
    ARRAY(struct made_file) list;
};

void made_files_release(struct made_files *files);

/* Null if there is none. Like all pointers into the list, it lasts until the next addition. */
struct made_file *made_files_find(const struct made_files *files, const char *path);

/* These add the file PATH, or replace it. The first takes the one that is there as it is. */
struct made_file *made_files_keep(struct made_files *files, const char *path);
void made_files_link(struct made_files *files, const char *path, const char *target);
MUST_CHECK int made_files_add_planned(struct made_files *files, const struct planned_file *planned,
                                      struct error *error);

/* The same, for a caller who writes the contents. Returns a descriptor for that. */
int made_files_create(struct made_files *files, const char *path, struct error *error);

/* Where the contents of PATH can be read now. Null if it is a link to a file that is not made. */
const char *made_files_contents(const struct made_files *files, const char *path);

/* Sets the state of each file that has been made, and drops the staged ones that are current. */
MUST_CHECK int made_files_compare(struct made_files *files, struct error *error);

/* Puts a stale file in place. */
MUST_CHECK int made_file_publish(const struct made_file *file, struct error *error);
