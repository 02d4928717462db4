/* Error values. */
#include "base/error.h"

#include <errno.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

void error_release(struct error *error)
{
    free(error->message);
    *error = (struct error){0};
}

void error_set(struct error *error, enum error_kind kind, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    replace_take(&error->message, xvasprintf(format, arguments));
    va_end(arguments);
    error->kind = kind;
    error->code = 0;
}

void error_set_errno(struct error *error, enum error_kind kind, const char *format, ...)
{
    int code = errno;
    va_list arguments;
    va_start(arguments, format);
    AUTO_FREE char *action = xvasprintf(format, arguments);
    va_end(arguments);

    char storage[128];
    error_set(error, ERROR_SYSTEM, "%s: %s", action, strerror_r(code, storage, sizeof storage));
    error->code = code;
    error_set_kind(error, kind);
}

static bool is_fault_of_host(int code)
{
    return code == ENOSPC || code == EDQUOT || code == EIO || code == ENOMEM || code == EMFILE ||
           code == ENFILE;
}

void error_set_kind(struct error *error, enum error_kind kind)
{
    error->kind = is_fault_of_host(error->code) ? ERROR_SYSTEM : kind;
}

void error_add_context(struct error *error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    AUTO_FREE char *context = xvasprintf(format, arguments);
    va_end(arguments);
    replace_take(&error->message, xasprintf("%s: %s", context, error->message));
}
