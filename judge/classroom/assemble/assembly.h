/* Makes one program of a student's files, with the repairs that a plan asks for. */
#pragma once

#include "classroom/assemble/choice.h"
#include "classroom/assemble/placed_files.h"

/* Which of the sources go to the compiler. */
enum build_extent {
    EXTENT_USUAL,    /* those that are not another program's, nor included by a source */
    EXTENT_TOGETHER, /* all, since a main may be one that the preprocessor removes */
    EXTENT_ALONE,    /* the lead; all else lies beside it, the files of other problems too */
};

/* It owns nothing. */
struct assembly_plan {
    const struct bundle *bundle;
    const struct selection *pool; /* the files for the problem, and those for none */
    const struct choice *choice;
    const struct student_file
        *lead;             /* the start; or, if there is none, a source that sets the language */
    bool main_is_supplied; /* by the problem */
    bool built_by_make;    /* which chooses the sources itself */
    enum build_extent extent;
    const struct selection *set_aside; /* helpers that are not compiled; may be null */
    const struct language *taken_as;   /* in place of the sources' own; may be null */
    bool recodes; /* C and C++ are converted to UTF-8, as other languages always are */
    bool without_data;
    bool earliest; /* of the copies of a header or a helper, the earliest counts */
};

struct assembly {
    struct placed_files placed_files; /* the lead comes first */
    struct repairs repairs;
    char *objection; /* why the files make no program, or null */
    char *data_loss; /* says which data files could not be kept, or null */
};

/* The first source in FILES, or one in C++ if there are C files too. Returns null, and sets
 * *OBJECTION, if the sources are in languages that do not build together. */
const struct student_file *assembly_find_lead(const struct selection *files, char **objection);

/* Whether only one of two sources can be part of a program. */
bool assembly_are_versions(const struct student_file *a, const struct student_file *b);

struct assembly assembly_make(const struct assembly_plan *plan);
void assembly_release(struct assembly *assembly);
