/* A function's input and output, written as a call and a value for a person to read. */
#pragma once

#include "base/buffer.h"
#include "model/signature.h"

/* Whether an input stands for one call, and an output for all that it returns. */
bool call_text_is_one_call(const struct signature *signature);

/* Each of these is escaped, and ends with dots if it is long. Each is null if the text does not fit
 * SIGNATURE, or that is not for one call. */

/* `evens([1, 2, 4])` */
char *call_text_of_input(const struct signature *signature, const struct buffer *input);

/* `[2, 4]`, from an output or an answer. */
char *call_text_of_result(const struct signature *signature, const struct buffer *output);
