/* What one command used, as text for a person. */
#pragma once

#include <stdio.h>

#include "model/result.h"

void usage_write(FILE *stream, const struct case_result *run, const struct limits *limits,
                 const char *tier);
