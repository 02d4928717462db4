/* The entry point: finds the command, runs it, and turns an error into an exit status. */
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

#include "base/text.h"
#include "base/version.h"
#include "cli/common/completion.h"
#include "cli/common/help.h"
#include "cli/common/invocation.h"
#include "cli/common/message.h"

/* A file opened later must not land on a closed standard descriptor and receive our messages. */
static void fill_standard_descriptors(void)
{
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++) {
        if (fcntl(fd, F_GETFD) < 0 && open("/dev/null", O_RDWR) < 0)
            _exit(EXIT_JUDGE_ERROR);
    }
}

static const struct command *find_command(const char *name, struct error *error)
{
    AUTO(strlist) names = {0};
    for (const struct command *const *command = commands; *command; command++) {
        if (text_equal((*command)->name, name))
            return *command;
        strlist_add(&names, (*command)->name);
    }
    const char *nearest = strlist_nearest(&names, name);
    if (nearest)
        error_set(error, ERROR_INPUT, "unknown command \"%s\"; did you mean %s?", name, nearest);
    else
        error_set(error, ERROR_INPUT, "unknown command \"%s\"; see `judge --help`", name);
    return NULL;
}

static int dispatch(char *const *arguments, struct error *error)
{
    const char *first = arguments[0];
    if (!first) {
        help_print_overview(stderr);
        return EXIT_BAD_INPUT;
    }
    if (text_equal(first, "--version")) {
        puts("judge " JUDGE_VERSION);
        return EXIT_CLEAN;
    }
    if (text_equal(first, "--complete")) {
        completion_print(stdout, arguments + 1);
        return EXIT_CLEAN;
    }
    bool help = text_equal(first, "help") || text_equal(first, "--help") || text_equal(first, "-h");
    if (help && !arguments[1]) {
        help_print_overview(stdout);
        return EXIT_CLEAN;
    }

    const struct command *command = find_command(help ? arguments[1] : first, error);
    AUTO(invocation) invocation = {0};
    if (!command || (!help && invocation_init(&invocation, command, arguments + 1, error) < 0))
        return -1;
    if (help || flag_given(&invocation, &flag_help)) {
        help_print_command(stdout, command);
        return EXIT_CLEAN;
    }
    return command->run(&invocation, error);
}

int main(int argc, char **argv)
{
    fill_standard_descriptors();
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    signal(SIGCHLD, SIG_DFL); /* if it came to us ignored, no child could be waited for */

    AUTO(error) error = {0};
    int status = dispatch(argv + (argc > 0), &error);

    /* A reader that has gone, like `head`, has all that it wanted. A full disk loses a result. */
    if (status >= 0 && (fflush(stdout) != 0 || ferror(stdout)) && errno != EPIPE)
        status = error_errno(&error, "cannot write to standard output");
    if (status >= 0)
        return status;
    message_error("%s", error.message);
    return error.kind == ERROR_INPUT ? EXIT_BAD_INPUT : EXIT_JUDGE_ERROR;
}
