/* The record of `judge mutate`. */
#pragma once

#include <stdio.h>

#include "model/mutation.h"

void record_write_mutation(FILE *stream, const struct mutation *mutation);
