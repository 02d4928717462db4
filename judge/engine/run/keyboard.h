/* Passes what the user types on to a program. The program gets a pipe or a terminal of its own, and
 * never the user's. */
#pragma once

#include <pthread.h>

#include "sandbox/stream.h"

/* It must not be moved once it is set up. */
struct keyboard {
    int input;            /* the program's stdin */
    struct pipe terminal; /* the program's, if it has one */
    struct buffer typed;  /* read it only after keyboard_stop */

    int source;
    int sink;
    struct pipe pipe;
    struct pipe stop; /* a byte in it ends the thread */
    pthread_t thread;
    bool is_running;
};

/* SOURCE is the user's terminal. KEYBOARD may be released whether or not this succeeds. */
MUST_CHECK int keyboard_init(struct keyboard *keyboard, int source, bool as_terminal,
                             struct error *error);
void keyboard_stop(struct keyboard *keyboard);
void keyboard_release(struct keyboard *keyboard);
