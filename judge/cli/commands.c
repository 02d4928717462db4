/* The table of commands, in the order that --help lists them. */
#include "cli/command.h"

extern const struct command command_cache;
extern const struct command command_compare;
extern const struct command command_diff;

const struct command *const commands[] = {
    &command_diff,
    &command_compare,
    &command_cache,
    NULL,
};
