/* Lines for the user on stderr. The text is escaped, so it may hold anything. */
#pragma once

#include "base/memory.h"

void message_error(const char *format, ...) PRINTF_LIKE(1);
void message_warning(const char *format, ...) PRINTF_LIKE(1);
