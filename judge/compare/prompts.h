/* Takes what a program says to a person, such as "Enter n: ", out of its output.
 *
 * The answer plays no part in this. So what is left is one output like any other, and printing
 * several answers gains nothing. docs/grading.md gives the rules. */
#pragma once

#include <stdbool.h>

#include "base/buffer.h"

/* Appends the rest of OUTPUT to REST, and returns whether anything was taken out. */
bool prompts_remove(const struct buffer *output, struct buffer *rest);
