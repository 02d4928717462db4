/* The files of one program that is made of a hand-in, under the names that they get in it. */
#pragma once

#include "base/workspace.h"
#include "classroom/assemble/choice.h"

enum member_role {
    MEMBER_COMPILED,
    MEMBER_INCLUDED, /* a source includes it */
    MEMBER_SPARE,    /* code that is there in case the toolchain wants it */
    MEMBER_DATA,
};

struct program_member {
    const struct student_file *file;
    char *name;
    enum member_role role;
    bool recoded; /* from its code page */
    bool as_is;   /* its bytes stay, whatever they are */
};

/* A zeroed one is empty. */
struct members {
    ARRAY(struct program_member) all;
    char *entry_point; /* as in a program */
};

void members_release(struct members *members);

/* The files of the members that have the role LAST, or one that comes before it. */
struct selection members_student_files(const struct members *members, enum member_role last);

/* The length of the folders, with their slash, that A and B share within their first MOST bytes. */
size_t members_shared_length(const char *a, const char *b, size_t most);

/* Drops each member whose name is too long for a file system, or is taken by an earlier file or
 * folder. Returns the first file that the program cannot do without and that lost its place. */
const struct student_file *members_drop_unstorable(struct members *members);

/* A text that two lists share if they would build and run alike. */
char *members_describe(const struct members *members);

/* Adds the files to PROGRAM, with copies in SCRATCH for those that are converted or, with
 * STAND_INS, rewritten. Adds to NOTES for those. */
MUST_CHECK int members_write(const struct members *members, const struct workspace *scratch,
                             bool stand_ins, struct program *program, struct strlist *notes,
                             struct error *error);
