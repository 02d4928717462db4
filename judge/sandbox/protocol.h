/* What the judge and a sandbox's init say to each other.
 *
 * Each message is one packet: a fixed head, a body, and perhaps descriptors. The judge sends a
 * request and gets one reply, except that REQUEST_STOP gets none. When the channel closes, for
 * whatever reason, the init ends what is running, cleans up and exits. */
#pragma once

#include <sched.h>

#include "base/buffer.h"
#include "sandbox/filter.h"
#include "sandbox/sandbox.h"

enum {
    CHANNEL_FD = 3, /* in the init, and in a fork server */
    CHANNEL_BODY_BYTES = 128 * 1024,
    CHANNEL_MOST_FDS = 4,
    UNPRIVILEGED_ID = 65534,
};

#ifdef __s390__
enum {
    CLONE_FLAGS_ARGUMENT = 1
};
#else
enum {
    CLONE_FLAGS_ARGUMENT = 0
};
#endif

#define CLONE_FORBIDDEN_FLAGS                                                                  \
    (CLONE_NEWUSER | CLONE_NEWNS | CLONE_NEWPID | CLONE_NEWNET | CLONE_NEWIPC | CLONE_NEWUTS | \
     CLONE_NEWCGROUP | CLONE_PARENT)

/* The first request. Its body is the filter, then the visible paths as strings. The reply has the
 * scratch folder's descriptor, and its path as the body. */
struct setup_request {
    struct filter_policy policy;
    size_t filter_bytes;
    int64_t scratch_bytes;
    int processes;
    cpu_set_t cores; /* for programs; the init itself may have been given just one */
};

enum request_kind {
    /* The body is the working folder, the arguments and the environment as strings, or for a fork
     * what its server is to be sent. The descriptors are the streams. */
    REQUEST_RUN,
    REQUEST_STOP,
    REQUEST_RESET, /* the reply has the scratch folder's descriptor */
};

struct request {
    enum request_kind kind;
    enum sandbox_start start;
    size_t argument_count;
    struct sandbox_limits limits;
    int64_t prepared_bytes; /* what is in the scratch folder at the start */
};

struct reply {
    bool failed; /* then the body is the message */
    int error_code;
    bool scratch_changed;
    bool has_server;
    struct sandbox_usage usage;
};

struct packet {
    void *head;
    size_t head_bytes;
    char *body; /* for receiving, CHANNEL_BODY_BYTES + 1 of room; a NUL is added */
    size_t body_bytes;
    int fds[CHANNEL_MOST_FDS];
    size_t fd_count;
};

/* These return -1 with errno set; to EPIPE if the other end has gone. */
int packet_send(int channel, const struct packet *packet);
int packet_receive(int channel, struct packet *packet);

/* Appends each string with its NUL. */
void packet_add_strings(struct buffer *body, const struct strlist *strings);
void packet_read_strings(const char *body, size_t body_bytes, struct strlist *strings);
