/* Pairs and groups of students whose programs are similar. All text is UTF-8 and the students' own:
 * escape it. */
#pragma once

#include <stdbool.h>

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

enum likeness {
    LIKENESS_PARTIAL,
    LIKENESS_NEARLY_IDENTICAL,
    LIKENESS_IDENTICAL, /* apart from comments and layout */
};

/* In the order in which they are shown. */
enum trait_kind {
    TRAIT_WRONG_OUTPUT,
    TRAIT_COMMENT,
    TRAIT_STRING,
    TRAIT_NAME,
    TRAIT_NUMBER,
};

enum {
    TRAIT_KINDS = TRAIT_NUMBER + 1
};

/* Something that both programs have, and few others. */
struct shared_trait {
    enum trait_kind kind;
    char *text;      /* as in side a; for a wrong output, the name of the case */
    size_t programs; /* that have it, with these two */
};

struct pair {
    char *problem;   /* null if the class was compared without problems */
    double score;    /* from 0 to 1 */
    double standout; /* how close they are, where 1 is usual for a student and the closest other */
    enum likeness likeness;
    struct pair_side a;
    struct pair_side b;
    ARRAY(struct match) matches;         /* in the order of a's code */
    ARRAY(struct shared_trait) evidence; /* the rarest few */
};

/* Three or more hand-ins that are identical, or nearly so. */
struct similar_group {
    char *problem;                   /* as in a pair */
    ARRAY(struct pair_side) members; /* without files */
    struct pair_side example;        /* a member with the commonest text, and all its files */
    size_t identical;                /* how many members have that text */
    bool may_be_starter_code;        /* most of the code is in most of the class's programs */
    bool is_short;                   /* enough for students to write it alike by chance */
};

/* A zeroed list is empty. */
struct pairs {
    ARRAY(struct pair) all; /* highest score first */
    ARRAY(struct similar_group) groups;
};

/* As records have them: "nearly_identical", "wrong_output". */
const char *likeness_name(enum likeness likeness);
const char *trait_kind_name(enum trait_kind kind);

void pair_release(struct pair *pair);
void similar_group_release(struct similar_group *group);
void pairs_release(struct pairs *pairs);
