/* Judging a package's example submissions, and holding them against their expectations. */
#pragma once

#include "audit/timing.h"
#include "model/review.h"

/* The judging of one example. */
struct hearing {
    struct task task;
    struct examining *examining;
    const struct example *example;

    /* Cases past the stopping point, run one by one until they show that it is clearly too slow. */
    struct task probe;
    bool *probe_choice;
    size_t unprobed;      /* cases from here on have been considered */
    struct result probed; /* has just the limits and the cases */
};

/* Set the first two fields. */
struct examining {
    struct agenda *agenda;
    struct package *package;

    int64_t limit_ns;
    struct derivation derivation;
    ARRAY(struct hearing) hearings;
};

void examining_start(struct examining *examining);
void examining_release(struct examining *examining);

/* Moves the results to REVIEW. */
void examining_report(struct examining *examining, struct review *review);
