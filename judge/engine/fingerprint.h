/* Keys for the cache, made of the content of all that can affect an outcome. */
#pragma once

#include "cache/stamp.h"
#include "engine/engine.h"

struct build;

void fingerprint_limits(struct hasher *hasher, const struct limits *limits);

/* What BUILD was made from, what it may load, how it is run and how its end is understood. BUILD
 * may be null. */
void fingerprint_build(struct hasher *hasher, const struct build *build);

/* A key that a task is putting together. Once a part has failed, the others are ignored. */
struct fingerprint {
    struct hasher *hasher; /* for plain values */
    struct worker *worker;
    const struct problem *problem;
    struct error error;

    /* If this is set, it gets the stamps of the files. An outcome may be stored under the key only
     * if none of them has changed by then. */
    struct stamps *stamps;
};

/* PURPOSE keeps the keys of different things apart. Each fingerprint must be finished. */
struct fingerprint fingerprint_begin(struct worker *worker, const struct problem *problem,
                                     const char *purpose);

/* This program, since a mended judge may give another outcome, and its sandbox's tier. */
void fingerprint_judge(struct fingerprint *print);

/* Builds PROGRAM, since only that tells which files it reads. It may be absent. IS_SOLUTION is as
 * in struct tool_call. */
void fingerprint_program(struct fingerprint *print, const struct program *program,
                         bool is_solution);

/* PATH may be null. */
void fingerprint_file(struct fingerprint *print, const char *path);
void fingerprint_files(struct fingerprint *print, const struct program *files);
void fingerprint_case(struct fingerprint *print, const struct test_case *test);

/* How the problem checks an output. */
void fingerprint_checking(struct fingerprint *print);

MUST_CHECK int fingerprint_finish(struct fingerprint *print, struct digest *key,
                                  struct error *error);
