/* Carrying out a recipe in a sandbox. */
#pragma once

#include "engine/build/recipe.h"
#include "engine/pool/worker.h"

struct compilation {
    int scratch;       /* holds the build's folders, until the worker uses that sandbox again */
    struct buffer log; /* the compiler's messages */
    char *failure;     /* one line, or null if it compiled */
    bool passed_limit; /* another try might not fail */
    bool crashed;      /* the same; and the toolchain may be at fault */
    bool was_short;    /* the host denied it something, which may or may not have mattered */
    char *host_fault;  /* how the host made it fail, or null */
    bool compiled;     /* the compiler succeeded, so any failure is a finding of ours */
    char *entry;
    struct strlist reads;          /* see engine/build/dependencies.h */
    struct buffer cross_reference; /* the linker's table, after a static link */
};

/* What makes a build or its runs quicker. Each folder may be null. */
struct shortcuts {
    const char *precompiled;
    bool quick_link; /* which is static for a release */
    const char *prelinked;
};

/* A fault of the host is an error. COMPILATION may be released whether or not this succeeds. */
MUST_CHECK int compilation_run(struct compilation *compilation, struct worker *worker,
                               const struct recipe *recipe, const struct shortcuts *shortcuts,
                               struct error *error);
void compilation_release(struct compilation *compilation);

/* Whether it got as far as the linker, and failed there. */
bool compilation_failed_to_link(const struct compilation *compilation);

/* Carries out the recipe of one of the shortcuts, and returns a descriptor of its output folder.
 * It is an error if that does not compile, or leaves no FILE there. */
int compile_shortcut(struct worker *worker, const struct recipe *recipe, const char *file,
                     struct error *error);
