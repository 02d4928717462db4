/* Lines for the user on stderr. */
#include "cli/common/message.h"

#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>

#include "codec/escape.h"

static atomic_bool progress_expected;

void message_expect_progress(void)
{
    progress_expected = true;
}

void message_erase_progress(void)
{
    if (progress_expected)
        fputs("\r\x1b[K", stderr);
}

static VPRINTF_LIKE(2) void print(const char *label, const char *format, va_list arguments)
{
    AUTO_FREE char *text = xvasprintf(format, arguments);
    AUTO_FREE char *line = escaped_line(text);
    fprintf(stderr, "judge: %s%s\n", label, line);
}

void message_error(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print("", format, arguments);
    va_end(arguments);
}

void message_note(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print("", format, arguments);
    va_end(arguments);
}

void message_warning(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    flockfile(stderr); /* the line must not be drawn again in between */
    message_erase_progress();
    print("warning: ", format, arguments);
    funlockfile(stderr);
    va_end(arguments);
}

void message_warn_of(const char *message)
{
    message_warning("%s", message);
}
