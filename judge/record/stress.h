/* The record of `judge stress`: a result, with its search and its counterexample. */
#pragma once

#include <stdio.h>

#include "model/stress.h"

void record_write_stress(FILE *stream, const struct stress *stress);
