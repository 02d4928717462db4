/* Lines for the user on stderr. */
#include "cli/message.h"

#include <stdio.h>

#include "codec/escape.h"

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

void message_warning(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print("warning: ", format, arguments);
    va_end(arguments);
}
