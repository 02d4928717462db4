/* The code that is to be compared. */
#pragma once

#include <stdint.h>

#include "base/strlist.h"
#include "codec/digest.h"
#include "model/student.h"
#include "source/dialect.h"

enum {
    WORK_MOST_BYTES = 512 * KIB,
    CORPUS_MOST_WORKS = 1 << 24,
};

struct work_file {
    char *name;
    char *text; /* UTF-8, with lines that end in "\n" */
    const struct dialect *dialect;
};

/* What one student handed in for one problem. A zeroed one may be released. */
struct work {
    char *problem; /* null if the class is compared without problems */
    char *name;
    char *id;
    char *author;        /* the same in all of one student's works */
    char *team;          /* the same for those who handed in together; else null */
    char *earlier_class; /* null in the class itself */
    ARRAY(struct work_file) files;
    size_t bytes;
    char *wrong_case; /* the first that it failed, if it printed a wrong answer there; else null */
    char *wrong_output; /* a digest of that answer; null likewise */
    bool cut;           /* a file was left out for its size */
};

/* A zeroed corpus is empty. */
struct corpus {
    ARRAY(struct work) works;
    struct work base; /* starter code; it has only files */
    int64_t bytes;
    struct strlist notes; /* one line for each work that is not compared in full */
};

/* Sets up a work without files. PROBLEM may be null. */
void work_init(struct work *work, const struct student *student, const char *problem);
void work_release(struct work *work);

/* Copies the file, unless the work would pass WORK_MOST_BYTES. */
void work_add_file(struct work *work, const char *name, const char *text,
                   const struct dialect *dialect);

/* Whether both are by one student, or by partners. */
bool works_share_author(const struct work *a, const struct work *b);

/* Leaves WORK zeroed. It is dropped if it has no files, or if the corpus is full. */
void corpus_add_take(struct corpus *corpus, struct work *work);
void corpus_release(struct corpus *corpus);

/* Of all that a ranking depends on. */
struct digest corpus_digest(const struct corpus *corpus);
