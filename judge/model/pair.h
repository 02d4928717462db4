/* Two students whose programs are similar. All text is UTF-8 and the students' own: escape it. */
#pragma once

#include "base/array.h"

struct pair_file {
    char *name; /* as handed in */
    char *text; /* all of it, with lines that end in "\n" */
};

struct pair_side {
    char *name;
    char *id;            /* that of the student's sheet, unless there is an earlier class */
    char *earlier_class; /* its name, if the student is from there; else null. Only in side b. */
    ARRAY(struct pair_file) files; /* those that the matches lie in */
};

struct matched_lines {
    size_t file;    /* among the files of its side */
    int first_line; /* from 1 */
    int last_line;  /* inclusive */
};

/* No code is in two matches, but a line may be. */
struct match {
    struct matched_lines a;
    struct matched_lines b;
};

struct pair {
    char *problem; /* null if the class was compared without problems */
    double score;  /* from 0 to 1 */
    struct pair_side a;
    struct pair_side b;
    ARRAY(struct match) matches; /* in the order of a's code */
};

/* A zeroed list is empty. */
struct pairs {
    ARRAY(struct pair) all; /* highest score first */
};

void pair_release(struct pair *pair);
void pairs_release(struct pairs *pairs);
