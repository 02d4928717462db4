/* Habits from word processors and Windows compilers that stop a program from compiling here. */
#pragma once

#include "classroom/assembly.h"

/* A header that a rewritten file needs beside it. */
struct stand_in {
    const char *name;
    const char *text;
};

struct rewriting {
    struct buffer text; /* its lines keep their numbers */
    ARRAY(const struct stand_in *) stand_ins;
};

/* Adds to HANDIN's explanations for each habit in MEMBER, or with STAND_INS makes up for those that
 * it can and notes that. Also points includes at the files that are disguised. */
void rewriting_init(struct rewriting *rewriting, const struct member *member, bool stand_ins,
                    struct handin *handin);
void rewriting_release(struct rewriting *rewriting);
