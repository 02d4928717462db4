/* The baseline of the benchmarks: starts a program once for each input file, with no protection,
 * no limits and no comparison.
 *
 * Usage: spawn_loop PROGRAM [ARGUMENT...] -- INPUT... */
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static int run_once(char *const *command, const char *input)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, input, O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    pid_t pid;
    int status = posix_spawn(&pid, command[0], &actions, NULL, command, NULL);
    posix_spawn_file_actions_destroy(&actions);
    if (status == 0 && waitpid(pid, &status, 0) < 0)
        return -1;
    return status;
}

int main(int argc, char **argv)
{
    int separator = 2;
    while (separator < argc && strcmp(argv[separator], "--") != 0)
        separator++;
    if (separator + 1 >= argc) {
        fputs("usage: spawn_loop PROGRAM [ARGUMENT...] -- INPUT...\n", stderr);
        return EXIT_FAILURE;
    }
    argv[separator] = NULL;
    for (int i = separator + 1; i < argc; i++) {
        if (run_once(argv + 1, argv[i]) != 0) {
            fprintf(stderr, "%s failed on %s\n", argv[1], argv[i]);
            return EXIT_FAILURE;
        }
    }
    return EXIT_SUCCESS;
}
