/* Whether an input holds the arguments of a function.
 *
 * The drivers run inside the submission, where any failure would count against it. So they trust
 * their input, and the judge checks it first. */
#pragma once

#include "base/error.h"
#include "model/signature.h"

/* A TEXT that does not fit SIGNATURE is a system error that names its line. */
MUST_CHECK int arguments_check(const struct signature *signature, const char *text, size_t length,
                               struct error *error);

/* The same for the whole of a regular file. */
MUST_CHECK int arguments_check_file(const struct signature *signature, int fd, struct error *error);
