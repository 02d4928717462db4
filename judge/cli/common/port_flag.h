/* The flag of the commands that run a server. */
#pragma once

#include "cli/command.h"

extern const struct flag flag_port;
