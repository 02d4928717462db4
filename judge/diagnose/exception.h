/* An uncaught exception of the JVM, Python or Node, cut down to the user's own calls. */
#pragma once

#include "diagnose/user_code.h"

/* LINES is the program's stderr. If it ends with an exception that passed through the user's code,
 * this fills in DIAGNOSIS, drops all other calls from LINES, and returns true. */
bool exception_read(struct strlist *lines, const struct user_code *code,
                    struct diagnosis *diagnosis);

/* For a program that is trusted, and whose words may be quoted: "FILE:LINE: " and the exception
 * that LINES end with, or else the failed assertion or the panic. Null if there is none. */
char *exception_summary(const struct strlist *lines);
