/* Running any command as a submission would be run, with no problem and no build. */
#pragma once

#include "model/result.h"
#include "sandbox/capture.h"
#include "sandbox/host.h"

struct exec_command {
    /* The command is looked up on PATH. A word that is the relative path of a file below the
     * current folder is copied into the working folder, which is otherwise empty. */
    const struct strlist *argv;
    const struct strlist *readable; /* more paths to show, read-only */
    struct limits limits;

    int input; /* its stdin is fed from this */
    capture_sink *output_sink;
    capture_sink *error_sink;
    void *context;
};

/* Fills in a zeroed RESULT as run_program does. The streams cannot be replayed, so there is only
 * one attempt, and a shortage of the host is named in its message. A command that is not found is
 * an input error. */
MUST_CHECK int exec_command_run(struct sandbox_host *host, const struct exec_command *exec,
                                struct case_result *result, struct error *error);
