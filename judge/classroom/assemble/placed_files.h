/* The files of one program that is made of a hand-in, under the names that they get in it. */
#pragma once

#include "base/workspace.h"
#include "classroom/assemble/choice.h"

enum file_role {
    FILE_ROLE_COMPILED,
    FILE_ROLE_INCLUDED, /* a source includes it */
    FILE_ROLE_SPARE,    /* code that is there in case the toolchain wants it */
    FILE_ROLE_DATA,
};

struct placed_file {
    const struct student_file *file;
    char *name;
    enum file_role role;
    bool recoded; /* from its code page */
    bool as_is;   /* its bytes stay, whatever they are */
};

/* A zeroed one is empty. */
struct placed_files {
    ARRAY(struct placed_file) all;
    char *entry_point; /* as in a program */
};

void placed_files_release(struct placed_files *placed_files);

/* The files that have the role LAST, or one that comes before it. */
struct selection placed_files_select(const struct placed_files *placed_files, enum file_role last);

/* The length of the folders, with their slash, that A and B share within their first MOST bytes. */
size_t placed_files_shared_length(const char *a, const char *b, size_t most);

/* Drops each file whose name is too long for a file system, or is taken by an earlier file or
 * folder. Returns the first file that the program cannot do without and that lost its place. */
const struct student_file *placed_files_drop_unstorable(struct placed_files *placed_files);

/* A text that two lists share if they would build and run alike. */
char *placed_files_describe(const struct placed_files *placed_files);

/* Adds the files to PROGRAM, with copies in SCRATCH for those that are converted or, with
 * STAND_INS, rewritten. Adds to NOTES for those. */
MUST_CHECK int placed_files_write(const struct placed_files *placed_files,
                                  const struct workspace *scratch, bool stand_ins,
                                  struct program *program, struct strlist *notes,
                                  struct error *error);
