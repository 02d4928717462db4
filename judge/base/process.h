/* Starts programs that are trusted, and so need no sandbox. */
#pragma once

#include <stdbool.h>
#include <sys/types.h>

#include "base/buffer.h"
#include "base/error.h"
#include "base/strlist.h"

/* It owns nothing. */
struct process_request {
    const struct strlist *argv; /* a program without a slash is looked for on PATH */
    const char *folder;         /* to work in; null for ours */
    int input;                  /* 0 in any of these three stands for /dev/null */
    int output;
    int errors;
    bool own_session; /* so Ctrl-C at our terminal does not reach it */
};

/* Returns its id, or -1. It blocks and ignores no signal, whatever we do. */
pid_t process_start(const struct process_request *request, struct error *error);

/* Returns whether it exited with 0. */
bool process_wait(pid_t pid);

/* Runs it to its end, and appends at most LIMIT bytes of its output to TEXT. Its errors go there
 * too, unless the request has a place for them. */
MUST_CHECK int process_capture(const struct process_request *request, size_t limit,
                               struct buffer *text, bool *succeeded, struct error *error);
