/* Why the judge could not do something. A verdict is never an error.
 *
 * A function that can fail returns 0 or -1 and takes a `struct error *` last. Every setter here
 * returns -1, so that `return error_input(error, ...)` both records and reports a failure. */
#pragma once

#include "base/memory.h"

enum error_kind {
    ERROR_NONE,
    ERROR_INPUT,  /* the user can mend it: bad usage or a bad file */
    ERROR_SYSTEM, /* the judge, the host or a validator failed */
};

struct error {
    enum error_kind kind;
    int code;      /* the errno behind it, or 0 */
    char *message; /* one line with no full stop; may hold users' text, so escape it for display */
};

/* Leaves ERROR empty and fit for reuse. */
void error_release(struct error *error);

void error_set(struct error *error, enum error_kind kind, const char *format, ...) PRINTF_LIKE(3);

/* Like error_set, and appends the description of errno. */
void error_set_errno(struct error *error, enum error_kind kind, const char *format, ...)
    PRINTF_LIKE(3);

/* Lays the blame elsewhere: a file that cannot be read is the user's fault if the user named it.
 * A full or failing disk, or a lack of memory or descriptors, is never the fault of the input. */
void error_set_kind(struct error *error, enum error_kind kind);

/* Puts "CONTEXT: " before the message. */
void error_add_context(struct error *error, const char *format, ...) PRINTF_LIKE(2);

/* Macros, so that the compiler and the analyser can see the -1. */
#define error_input(error, ...) (error_set(error, ERROR_INPUT, __VA_ARGS__), -1)
#define error_system(error, ...) (error_set(error, ERROR_SYSTEM, __VA_ARGS__), -1)
#define error_input_errno(error, ...) (error_set_errno(error, ERROR_INPUT, __VA_ARGS__), -1)
#define error_errno(error, ...) (error_set_errno(error, ERROR_SYSTEM, __VA_ARGS__), -1)
#define error_wrap(error, ...) (error_add_context(error, __VA_ARGS__), -1)
#define error_blame(error, kind) (error_set_kind(error, kind), -1)

static inline int error_copy(struct error *error, const struct error *original)
{
    error_set(error, original->kind, "%s", original->message);
    error->code = original->code;
    return -1;
}
