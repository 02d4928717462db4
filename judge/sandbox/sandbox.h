/* Running untrusted programs under limits.
 *
 * A sandbox is set up once and then runs one program after another. Each sees the same read-only
 * paths, and one writable scratch folder; where the tier allows, also a /tmp and a /dev/shm of
 * its own. A visible path that is a FIFO can be written to. Only one thread may use a sandbox at a
 * time.
 *
 * An error means that the sandbox failed. What the program did is in struct sandbox_usage.
 *
 * A sandbox may also keep one fork server: a trusted program, such as an interpreter, that has done
 * its start and makes copies of itself. It begins in "/", with a packet socket as descriptor 3.
 * When it is ready, it sends the CPU time that a start costs, in nanoseconds and in decimal. A
 * request then has the working folder, further variables, an empty word and the arguments, each
 * with a NUL, and four descriptors: the streams and a gate. The server forks twice, so that the
 * copy becomes the init's child, and sends the copy's id, and "0" once the process between them has
 * gone. The copy reads one byte from the gate, and closes that and the socket, before it runs
 * anything untrusted. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/error.h"
#include "base/strlist.h"
#include "sandbox/shortage.h"

/* From the best to the worst. */
enum sandbox_tier {
    TIER_NAMESPACES,
    TIER_LANDLOCK,
    TIER_LIMITS,
};

enum {
    TIER_COUNT = TIER_LIMITS + 1,
    SANDBOX_MOST_THREADS = 1024,
    SANDBOX_MOST_FILES = 16384, /* in each writable folder */
    SANDBOX_MOST_OPEN_FILES = 256,
};

struct sandbox_options {
    const struct strlist *visible; /* absolute paths, beyond the system's; may be null */
    int64_t scratch_bytes;         /* the most that any run, with what is put there for it, needs */
    int processes;                 /* at one time, counting the program itself */
};

struct sandbox_limits {
    int64_t cpu_ns;
    int64_t wall_ns; /* time spent waiting for a CPU or for the judge is not counted */
    int64_t memory_bytes;
    int64_t stack_bytes;   /* 0 lets the stack fill the memory */
    int64_t written_bytes; /* added to the writable folders */

    /* For a program whose streams lead to another: how long it may wait on them in all. If this is
     * 0, the caller is taken to be the reader of its output. */
    int64_t peer_wait_ns;

    /* A program that passes the memory limit gets SIGABRT, and a moment to say where it was. */
    bool abort_first;

    /* A call that SIGALRM interrupts goes on afterwards, whatever the program asks for. */
    bool alarms_restart;

    /* No time is spent on finding out whether the host refuses it a process or a thread. */
    bool overlooks_shortage;
};

static inline int64_t sandbox_stack_bytes(const struct sandbox_limits *limits)
{
    return limits->stack_bytes ? limits->stack_bytes : limits->memory_bytes;
}

enum sandbox_start {
    START_PROGRAM,
    START_SERVER, /* in place of any other; this needs a host that supervises */

    /* The argv is only the arguments, and the environment is added to the server's. The stack's
     * limit is the server's, and the figures include the server's start. If there is no fork to be
     * had, it ends by SIGKILL. */
    START_FORK,
};

struct sandbox_command {
    enum sandbox_start start;
    const struct strlist *argv;        /* the first is a path */
    const struct strlist *environment; /* HOME and TMPDIR are added; may be null */
    const char *folder;                /* the working folder, or null for the scratch folder */
    struct sandbox_limits limits;
};

/* Why a run ended. A program may also pass a limit and exit before that is noticed. */
enum sandbox_ending {
    ENDED_BY_ITSELF,
    ENDED_ON_REQUEST,
    ENDED_FOR_CPU,
    ENDED_FOR_WALL,
    ENDED_FOR_MEMORY,
    ENDED_FOR_WRITING,
    ENDED_FOR_PEER_WAIT,
    ENDED_AS_READY, /* a fork server, which lives on */
};

struct sandbox_usage {
    enum sandbox_ending ending;
    int exit_code;
    int signal; /* 0 if the program exited */
    int64_t cpu_ns;
    int64_t wall_ns;
    int64_t waited_ns;     /* the part of wall_ns in which it waited for a CPU, as sampled */
    int64_t memory_bytes;  /* the resident peak */
    int64_t stack_bytes;   /* known only with ENDED_FOR_MEMORY */
    int64_t refused_bytes; /* the size of its variables, if the kernel would not load them */
    int64_t written_bytes;
    bool too_many_files; /* or too deep a tree; then written_bytes is above the limit */
    bool starved;        /* much of its time went in waiting for a CPU */
    bool process_denied;
    bool sought_output;     /* it moved about in its stdout, as only a file allows */
    bool catches_timers;    /* so a signal may interrupt a write that has to wait */
    bool alarm_met_rulings; /* so a signal may have interrupted a call that waited for the init */
    bool stack_was_cut;     /* it could not be given the stack that its limits allow */
    enum sandbox_shortage shortage; /* if the program failed, this may be why */
};

struct sandbox_host;

struct sandbox *sandbox_new(struct sandbox_host *host, const struct sandbox_options *options,
                            struct error *error);

/* Has it wind itself up, which takes the kernel a while. All that can follow is sandbox_free. */
void sandbox_dismiss(struct sandbox *sandbox);

/* Ends whatever is running, and waits until it has gone. SANDBOX may be null. */
void sandbox_free(struct sandbox *sandbox);

/* The scratch folder's path, as programs see it. */
const char *sandbox_scratch_path(const struct sandbox *sandbox);

/* Its descriptor, which is borrowed until the next reset. What a program left there is not to be
 * trusted. */
int sandbox_scratch(struct sandbox *sandbox);

/* Makes the writable folders as new. This costs nothing if they were not touched. */
MUST_CHECK int sandbox_reset(struct sandbox *sandbox, struct error *error);

/* Starts a program with STREAMS, which are borrowed, as its descriptors 0, 1 and 2. */
MUST_CHECK int sandbox_start(struct sandbox *sandbox, const struct sandbox_command *command,
                             const int streams[3], struct error *error);

/* Notes that COMMAND, which has just ended as ready, is the fork server to use. */
void sandbox_keep_server(struct sandbox *sandbox, const struct sandbox_command *command);

/* Whether that server is still there, and was started as COMMAND would be. */
bool sandbox_has_server(const struct sandbox *sandbox, const struct sandbox_command *command);

/* A descriptor that is readable once sandbox_wait would not block. */
int sandbox_poll_fd(const struct sandbox *sandbox);

/* Asks for the program to be killed. It must still be waited for. */
void sandbox_stop(struct sandbox *sandbox);

/* When this returns, no process of the run is left. */
MUST_CHECK int sandbox_wait(struct sandbox *sandbox, struct sandbox_usage *usage,
                            struct error *error);
