/* Problems that come as archives. */
#pragma once

#include <stdbool.h>

#include "base/workspace.h"

/* Whether PATH is a file with an archive's extension. */
bool archived_is_archive(const char *path);

/* Whether that archive holds a package, at its top or in its one folder. */
bool archived_holds_package(const char *path);

/* Unpacks it into a new WORKSPACE. Returns the problem's folder there, or null with ERROR set. */
char *archived_unpack(const char *path, struct workspace *workspace, struct error *error);

/* The name of the problem at PATH, which is that of its folder or archive. */
char *archived_problem_name(const char *path);
