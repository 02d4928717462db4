/* The command line, the environment and the limits with which a program is started. */
#pragma once

#include "language/template.h"
#include "model/limits.h"
#include "sandbox/sandbox.h"

/* Limits, and the language whose allowance is added to them. */
struct allowance {
    struct limits limits;
    const struct language *language; /* may be null */
    int64_t stack_bytes;             /* 0 lets the stack fill the memory */
    int64_t overrun_ns;    /* the CPU time that a run which is too slow may go on to; or 0 */
    bool waits_for_person; /* so the wall clock means nothing */
};

/* That of a submission in LANGUAGE: the CPU time of LIMITS is scaled by its time factor. */
struct allowance allowance_for_language(struct limits limits, const struct language *language);

/* The most resident memory that is no MLE. */
int64_t allowance_memory_bytes(const struct allowance *allowance);

int64_t allowance_wall_ns(const struct allowance *allowance);

/* Whether a run that took CPU_NS might get another verdict on a quieter machine. */
bool allowance_is_near(const struct allowance *allowance, int64_t cpu_ns);

/* Whether a run that took CPU_NS would have been stopped but for the overrun. */
bool allowance_was_overrun(const struct allowance *allowance, int64_t cpu_ns);

struct launch {
    struct strlist argv;
    struct strlist environment;
    char *folder; /* null for the scratch folder */

    /* For engine/run/quick_start.h. The two commands may be empty. */
    size_t first_argument; /* in argv, after the words that start the program */
    struct strlist fork_server;
    struct strlist quick_run;
};

/* Gives it the environment of a toolchain, and no arguments yet. */
void launch_init(struct launch *launch, const struct template_values *values);
void launch_release(struct launch *launch);

/* Adds the arguments that run a file which may be a shell script without a "#!" line. */
void launch_script(struct launch *launch, const char *path);

/* It borrows from LAUNCH. */
struct sandbox_command launch_command(const struct launch *launch,
                                      const struct allowance *allowance);
