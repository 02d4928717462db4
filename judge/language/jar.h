/* What a jar file says about itself. */
#pragma once

#include "base/error.h"

/* The Implementation-Version in the manifest of the jar at PATH, or null with ERROR set. */
char *jar_version(const char *path, struct error *error);
