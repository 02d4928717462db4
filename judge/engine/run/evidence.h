/* Collecting what a person needs in order to see why a case failed. */
#pragma once

#include "engine/run/case_run.h"

enum {
    EVIDENCE_BYTES = 4096
};

/* Replaces SAMPLE with the start of the file FD, which may be -1. */
void sample_read(struct sample *sample, int fd);

/* Keeps the start of an output on its way to a sink. */
struct output_tap {
    struct sample sample;
    size_t most_bytes;
    capture_sink *sink;
    capture_sink *error_sink; /* may be null */
    void *context;
};

/* Their context is the tap. */
capture_sink output_tap_feed;
capture_sink output_tap_feed_errors;
void output_tap_release(struct output_tap *tap);

/* Completes the evidence of a case that failed, and drops that of one that was accepted. */
void evidence_settle(const struct case_run *case_run, struct case_result *result);
