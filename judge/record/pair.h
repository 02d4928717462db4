/* The `pair` record. */
#pragma once

#include <stdio.h>

#include "model/pair.h"

/* A failure shows in ferror(STREAM). */
void record_write_pair(FILE *stream, const struct pair *pair);
