/* The help texts, made from the table of commands. */
#pragma once

#include <stdio.h>

#include "cli/command.h"

void help_print_overview(FILE *stream);
void help_print_command(FILE *stream, const struct command *command);
