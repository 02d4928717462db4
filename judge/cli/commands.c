/* The table of commands, in the order that --help lists them. */
#include "cli/command.h"

const struct command *const commands[] = {
    NULL,
};
