/* The compiler's warnings that probably explain a failure. */
#pragma once

#include "diagnose/user_code.h"

/* Adds the first few in LOG to DIAGNOSIS. If that has no text yet, the first becomes its text. */
void warnings_read(const char *log, const struct user_code *code, struct diagnosis *diagnosis);
