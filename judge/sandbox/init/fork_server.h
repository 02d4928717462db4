/* The init's side of a fork server. sandbox/sandbox.h says what one is. */
#pragma once

#include "sandbox/init/spawner.h"

struct fork_server {
    pid_t pid; /* also the id of its process group; 0 if there is none */
    int channel;
    int64_t start_cpu_ns;
    int64_t start_memory_bytes;
};

/* Takes the program that START announced for SERVER, if it has just said that it is ready. */
bool fork_server_adopt(struct fork_server *server, struct event *start);

/* Has it fork a program for an EVENT_FORK, and completes that event as if the program had been
 * spawned. LISTENER is the spawner's. If this fails, the server has been ended. */
bool fork_server_fork(struct fork_server *server, int listener, struct event *event);

/* Adds what a fresh start would have cost to the figures of a fork. */
void fork_server_charge(const struct fork_server *server, struct sandbox_usage *usage);

/* Waits until it has gone. There need not be one. */
void fork_server_end(struct fork_server *server);
