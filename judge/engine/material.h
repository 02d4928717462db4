/* The files of a test case, opened for one judging of it. */
#pragma once

#include "base/error.h"
#include "model/problem.h"

struct material {
    int input;       /* a sealed copy */
    int answer;      /* -1 if there is none; rewind it before use */
    unsigned quirks; /* how the text had to be converted; see codec/encoding.h */
};

#define NO_MATERIAL ((struct material){.input = -1, .answer = -1})

MUST_CHECK int material_open(struct material *material, const struct test_case *test,
                             struct error *error);
void material_release(struct material *material);

/* Returns a sealed copy of the file at PATH. If QUIRKS is not null, the text is converted. */
int material_copy(const char *path, unsigned *quirks, struct error *error);

/* The same, but converted text also gets the last newline that an editor left out. */
int material_copy_input(const char *path, unsigned *quirks, struct error *error);

/* Writes all of FD, or nothing if it is -1, to a new file NAME in FOLDER. */
MUST_CHECK int material_put(int fd, int folder, const char *name, struct error *error);

/* Copies FILES into FOLDER, with the given MODE. */
MUST_CHECK int material_put_files(const struct program *files, int folder, mode_t mode,
                                  struct error *error);
