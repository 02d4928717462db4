/* The confined thread that reads the judge's requests and starts programs. It passes everything
 * else on to the supervisor, as events. */
#pragma once

#include <sys/types.h>

#include "sandbox/protocol.h"

enum event_kind {
    EVENT_STARTED,
    EVENT_FORK, /* is wanted; only the supervisor can make a fork into a program */
    EVENT_FAILED,
    EVENT_STOP,
    EVENT_RESET,
    EVENT_CLOSED,
};

/* The receiver releases it. */
struct event {
    enum event_kind kind;
    struct request request;
    pid_t pid; /* also the id of its process group */
    int64_t started_ns;
    int streams[3];      /* see event_drop_streams */
    int channel;         /* to a fork server that has been started, else -1 */
    struct buffer words; /* the body of the request for a fork */
    struct error error;
};

/* For when the program has its streams. Keeps only those that the judge reads. */
void event_drop_streams(struct event *event);
void event_release(struct event *event);

struct spawner {
    int events;   /* readable when there is one */
    int listener; /* for the system calls that the filter sends to the supervisor, or -1 */
};

/* Returns once the thread is confined. RULESET is for Landlock, or -1. */
MUST_CHECK int spawner_start(struct spawner *spawner, const struct filter_policy *policy,
                             const struct buffer *filter, int ruleset, struct error *error);

/* Waits for one. */
struct event spawner_next_event(const struct spawner *spawner);
