/* The table of commands, in the order that --help lists them. */
#include "cli/command.h"

extern const struct command command_compare;

const struct command *const commands[] = {
    &command_compare,
    NULL,
};
