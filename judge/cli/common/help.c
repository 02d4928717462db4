/* The help texts. */
#include "cli/common/help.h"

#include "base/buffer.h"
#include "cli/common/invocation.h"

void help_print_overview(FILE *stream)
{
    fputs("Usage: judge COMMAND [OPTION...] [ARGUMENT...]\n\n"
          "Compiles a submission, runs it in a sandbox on a problem's test cases, and gives\n"
          "a verdict.\n\nCommands:\n",
          stream);
    for (const struct command *const *command = commands; *command; command++)
        fprintf(stream, "  %-9s %s\n", (*command)->name, (*command)->summary);
    fputs("\n`judge COMMAND --help` describes one; `judge --version` prints the version.\n\n"
          "Exit status: 0 all is well, 1 the submission or the check failed, 2 bad usage or\n"
          "input, 3 the judge, the host or a validator failed.\n",
          stream);
}

static void print_flag(FILE *stream, const struct flag *flag)
{
    AUTO(buffer) spelling = {0};
    if (flag->letter)
        buffer_printf(&spelling, "-%c, --%s", flag->letter, flag->name);
    else
        buffer_printf(&spelling, "    --%s", flag->name);
    if (flag->kind != FLAG_SWITCH)
        buffer_printf(&spelling, " %s", flag->value_name);
    fprintf(stream, "  %-23s %s\n", spelling.data, flag->help);
}

void help_print_command(FILE *stream, const struct command *command)
{
    fprintf(stream, "Usage: judge %s%s%s%s\n\n%s\nOptions:\n", command->name,
            command->flags ? " [OPTION...]" : "", *command->operands ? " " : "", command->operands,
            command->description);
    for (const struct flag *const *flag = command->flags; flag && *flag; flag++)
        print_flag(stream, *flag);
    print_flag(stream, &flag_help);
    fprintf(stream, "\nExample:\n  %s\n", command->example);
}
