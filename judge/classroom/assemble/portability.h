/* Characters and calls from word processors and Windows compilers that stop a program from
 * compiling here. */
#pragma once

#include "classroom/assemble/bundle.h"

/* A header that a rewritten file needs beside it. */
struct stand_in {
    const char *name;
    const char *text;
};

struct rewriting {
    struct buffer text; /* its lines keep their numbers */
    ARRAY(const struct stand_in *) stand_ins;
};

/* Adds an explanation for each construct in FILE, but not for those that STAND_INS make up for. */
void portability_explain(const struct student_file *file, bool stand_ins,
                         struct strlist *explanations);

/* Rewrites TEXT, which is that of FILE in some encoding, to use the stand-ins that it needs, and
 * adds to NOTES. If it needs none, REWRITING is left empty. */
void rewriting_init(struct rewriting *rewriting, const struct student_file *file,
                    const struct buffer *text, struct strlist *notes);
void rewriting_release(struct rewriting *rewriting);
