/* The flag of the commands that read a class or its tables. Its value is for charset_assume. */
#pragma once

#include "cli/command.h"

extern const struct flag flag_encoding;
