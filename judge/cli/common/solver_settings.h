/* A solver's own flags for the compiler, from the command line and from the solver.yaml of a folder
 * and of those above it. docs/contests.md describes that file. */
#pragma once

#include "cli/command.h"

extern const struct flag flag_include;
extern const struct flag flag_define;
extern const struct flag flag_std;

struct solver_settings {
    struct strlist flags; /* as in struct program */
    char *template_path;  /* or null */
};

/* The files are read from the top down to FOLDER, unless that is null, and the command line last.
 * SETTINGS must start zeroed, and may be released whether or not this succeeds. */
MUST_CHECK int solver_settings_read(struct solver_settings *settings,
                                    const struct invocation *invocation, const char *folder,
                                    struct error *error);
void solver_settings_release(struct solver_settings *settings);
