/* One of several programs that run at once and talk to each other, as the caller watches it. */
#pragma once

#include "base/clock.h"
#include "model/result.h"
#include "sandbox/sandbox.h"
#include "sandbox/stream.h"

/* How long one side has to end by itself, once the other's end has all but decided the case. */
#define GRACE_NS (250 * NS_PER_MS)
#define NEVER INT64_MAX

enum {
    PATIENCE_IN_DOUBT = 10, /* times the wall-clock limit */
};

struct interaction_side {
    struct sandbox *sandbox;
    struct pipe input;
    struct pipe errors;
    struct buffer error_text;
    int64_t error_bytes;
    int64_t error_limit;
    struct sandbox_usage usage;
    bool ended;
    int64_t stop_at_ns;
};

#define IDLE_SIDE \
    ((struct interaction_side){.input = NO_PIPE, .errors = NO_PIPE, .stop_at_ns = NEVER})

void interaction_side_release(struct interaction_side *side);

void interaction_side_stop(struct interaction_side *side);

/* Stops it if that is due at NOW_NS. Returns the earlier of NEXT_NS and when it will be. */
int64_t interaction_side_keep_deadline(struct interaction_side *side, int64_t now_ns,
                                       int64_t next_ns);

/* Returns whether there was anything to read. */
bool interaction_side_read_errors(struct interaction_side *side);

MUST_CHECK int interaction_side_await_end(struct interaction_side *side, struct error *error);

/* Whether it has ended because we had no more use for it, which says nothing against it. */
bool interaction_side_was_stopped(const struct interaction_side *side);

/* Moves the validator's messages from OPINION to the submission's RUN, and perhaps its verdict. */
void interaction_adopt_opinion(struct case_result *run, struct case_result *opinion,
                               bool with_verdict);

/* Whether RUN failed for a limit, which nothing that the other side did can be the cause of. */
bool interaction_passed_limit(const struct case_result *run);
