/* Why a program that the judge made of a hand-in may lose points that the student earned. */
#pragma once

#include "classroom/assemble/placed_files.h"
#include "model/result.h"

/* Each text is a clause, or null if there is no such doubt. A zeroed set has none. */
struct program_doubts {
    char *clash;            /* one of two sources that define the same was left out */
    char *guessed_encoding; /* its strings may not have been converted rightly */
    char *data_loss;        /* as in an assembly */
    char *other_program;    /* the student's real work may be a file that did not get to run */
    char *c_as_cpp;         /* a C file was compiled as C++ */
    char *misnamed_output;  /* an output is missing, and a file that is for no case may be it */

    /* What Python says of a file that has to be started as part of a package. */
    struct strlist package_signs;
};

/* Adds those that show in PLACED_FILES, which LEAD starts, and in the POOL from which they were
 * taken. PROBLEM may be null. */
void program_doubts_find(struct program_doubts *doubts, const struct placed_files *placed_files,
                         const struct student_file *lead, const struct selection *pool,
                         const struct problem *problem);

/* The doubt that could explain RESULT, which has lost points; or null. */
const char *program_doubts_raise(const struct program_doubts *doubts, const struct result *result,
                                 bool got_nothing);

void program_doubts_release(struct program_doubts *doubts);
