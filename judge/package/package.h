/* Finding problems and reading them, in every format. */
#pragma once

#include "base/error.h"
#include "base/workspace.h"
#include "model/problem.h"

/* A problem, and what else came with it. */
struct package {
    struct problem problem;
    struct workspace unpacked; /* holds the files of one that came as an archive */
};

/* Turns a PROBLEM argument, which is a path or a name, into a path. Returns null with ERROR set. */
char *package_find(const char *argument, struct error *error);

/* Reads the problem at PATH for judging. PACKAGE may be released whether or not this succeeds. */
MUST_CHECK int package_load(struct package *package, const char *path, struct error *error);
void package_release(struct package *package);
