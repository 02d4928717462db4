/* Digests of a problem and its programs, made of the content of all that can affect an outcome.
 *
 * This is the only code that lists the fields of a problem or a case. A caller names the parts
 * that its outcome depends on, and adds whatever else does:
 *
 *     struct fingerprint print = fingerprint_begin(worker, problem, "output validation");
 *     fingerprint_problem(&print, PART_CHECKING);
 *     fingerprint_file(&print, output_path);
 *     int status = fingerprint_finish(&print, &key, error); */
#pragma once

#include "cache/stamp.h"
#include "engine/build/recipe.h"

struct build;
struct worker;

/* Each field that can affect a result belongs to one part. A set of parts is their sum. */
enum problem_part {
    PART_BUILDING = 1 << 0,        /* how submissions are built; a build's own digest covers it */
    PART_RUNNING = 1 << 1,         /* what a submission finds around it, and how often it is run */
    PART_CHECKING = 1 << 2,        /* how an output is judged */
    PART_SOURCE_CHECKING = 1 << 3, /* the static validator */
    PART_LIMITS = 1 << 4,          /* the problem's own, which a job may replace */
    PART_INPUT = 1 << 5,           /* of a case: all that the submission gets */
    PART_ANSWER = 1 << 6,          /* of a case: all that only the validator gets */
    PART_SCORING = 1 << 7,         /* how the cases' verdicts become a score and a report */
    PART_CHECKS = 1 << 8,          /* what an assignment's checks demand */

    /* What decides a verdict, apart from the submission, its limits and the case. */
    PARTS_OF_JUDGING = PART_RUNNING | PART_CHECKING | PART_SOURCE_CHECKING,
    PARTS_OF_A_CASE = PART_INPUT | PART_ANSWER,

    /* What the shards of a class must agree on. They compare their limits separately. */
    PARTS_OF_A_SHARD =
        PART_BUILDING | PARTS_OF_JUDGING | PARTS_OF_A_CASE | PART_SCORING | PART_CHECKS,
};

/* A digest that is being put together. Each must be finished, which reports the first failure. */
struct fingerprint {
    struct hasher *hasher; /* for plain values */
    struct cache *cache;
    struct worker *worker; /* null in a portable one */
    const struct problem *problem;
    struct error error;

    /* If this is set, it gets the stamps of the files. An outcome may be stored under the key only
     * if none of them has changed by then. */
    struct stamps *stamps;

    /* If this is set, files are not read, and the digest means nothing outside this process. */
    bool by_inode;
};

/* One for this host's cache, in which a program counts as its build. PURPOSE keeps the keys of
 * different things apart. */
struct fingerprint fingerprint_begin(struct worker *worker, const struct problem *problem,
                                     const char *purpose);

/* One that is the same on every host and in every release, in which a program counts as its
 * sources. PROBLEM may be null. */
struct fingerprint fingerprint_begin_portable(struct cache *cache, const struct problem *problem);

MUST_CHECK int fingerprint_finish(struct fingerprint *print, struct digest *key,
                                  struct error *error);

/* The same, where a file that cannot be read is somebody else's trouble. */
struct digest fingerprint_finish_anyway(struct fingerprint *print);

/* These PARTS of the problem and of all its cases and checks, or of just one of those. */
void fingerprint_problem(struct fingerprint *print, unsigned parts);
void fingerprint_case(struct fingerprint *print, const struct test_case *test, unsigned parts);
void fingerprint_check(struct fingerprint *print, const struct check *check, unsigned parts);

/* This program, since a mended judge may give another outcome, and its sandbox's tier. */
void fingerprint_judge(struct fingerprint *print);

/* Builds PROGRAM, since only that tells which files it reads. It may be absent. */
void fingerprint_program(struct fingerprint *print, const struct program *program, enum role role);

/* PATH may be null. */
void fingerprint_file(struct fingerprint *print, const char *path);
void fingerprint_number(struct fingerprint *print, double number);

void fingerprint_limits(struct hasher *hasher, const struct limits *limits);

/* What BUILD was made from, what it may load, how it is run and how its end is understood. BUILD
 * may be null. */
void fingerprint_build(struct hasher *hasher, const struct build *build);
