/* What verifying or generating one problem found. Its strings are not escaped. */
#pragma once

#include "model/problem.h"
#include "model/result.h"

/* From best to worst. */
enum level {
    LEVEL_PASSED,
    LEVEL_SKIPPED, /* this machine has no means to check it */
    LEVEL_WARNING,
    LEVEL_FAULT,
    LEVEL_ERROR, /* the judge, the host or a validator failed */
};

enum {
    LEVEL_COUNT = LEVEL_ERROR + 1
};

enum topic {
    TOPIC_PACKAGE,
    TOPIC_GENERATOR,
    TOPIC_INPUTS,
    TOPIC_OUTPUTS,
    TOPIC_TIMING,
};

/* "passed", "skipped" and so on; "package", "generator" and so on. */
const char *level_name(enum level level);
const char *topic_name(enum topic topic);

struct finding {
    enum topic topic;
    enum level level;
    char *message; /* one line, which begins with the file if it is about one */
};

struct findings {
    ARRAY(struct finding) list;
};

void findings_release(struct findings *findings);
void findings_add(struct findings *findings, enum topic topic, enum level level, const char *format,
                  ...) PRINTF_LIKE(4);

/* An example submission or a solution, held against what is expected of it. */
struct checked_submission {
    struct result result;          /* its verdict is VERDICT_NONE if it was not judged */
    const struct program *program; /* borrowed */
    char *expected;
    enum level level;
    struct strlist reasons; /* for any level but LEVEL_PASSED */
};

/* The run that comes nearest to the time limit from one side. */
struct margin {
    char *submission; /* null if nothing bounds the limit from that side */
    char *case_name;
    int64_t cpu_ns; /* without its language's time factor */
    bool stopped;   /* it would have taken longer */
    double wanted;  /* the factor that the package asks for between it and the limit */
};

/* Runs of submissions, validators and generators that were needed. */
struct run_count {
    size_t total;
    size_t cached;
};

struct verification {
    const struct problem *problem; /* borrowed */
    char *path;                    /* as the user named it */
    struct findings findings;      /* in the order of their topics */
    ARRAY(struct checked_submission) submissions;
    int64_t limit_ns; /* 0 if there is none */
    bool limit_derived;
    struct margin below;
    struct margin above;
    struct run_count runs;
};

void verification_release(struct verification *verification);

/* Adds the findings that it does not have yet. One that comes twice keeps the worse level. A path
 * at the start of a message is put as the user would write it. */
void verification_adopt(struct verification *verification, const struct findings *findings);

/* How many findings and submissions there are at each level. */
struct verification_totals {
    size_t checks[LEVEL_COUNT];
    size_t submissions[LEVEL_COUNT];
    struct run_count runs;
    enum level worst;
};

struct verification_totals verifications_total(const struct verification *verifications,
                                               size_t count);

/* STRICT makes a failure of a warning, and of what was skipped. */
bool level_fails(enum level level, bool strict);
