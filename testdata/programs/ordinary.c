/* Harmless things that pass close to what a sandbox forbids, and that must work in every tier. */
#include "menu.h"

#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/time.h>

static volatile sig_atomic_t caught;

static void count_signal(int signal_number)
{
    (void)signal_number;
    caught++;
}

static int signal_itself(void)
{
    signal(SIGUSR1, count_signal);
    return raise(SIGUSR1) || kill(getpid(), SIGUSR1) ||
           sigqueue(getpid(), SIGUSR1, (union sigval){0}) || caught != 3;
}

static int wait_for_timer(void)
{
    signal(SIGALRM, count_signal);
    if (setitimer(ITIMER_REAL, &(struct itimerval){.it_value = {.tv_usec = 1000}}, NULL) < 0)
        return -1;
    while (!caught)
        usleep(1000);
    return 0;
}

static void *signal_own_thread(void *unused)
{
    (void)unused;
    return pthread_kill(pthread_self(), SIGURG) == 0 ? argument : NULL;
}

/* NUMBER of them, one after another. */
static int start_threads(void)
{
    for (long i = 0; i < number; i++) {
        pthread_t thread;
        void *result;
        if (pthread_create(&thread, NULL, signal_own_thread, NULL) ||
            pthread_join(thread, &result) || !result)
            return -1;
    }
    return 0;
}

static int reopen_streams(void)
{
    char word[8] = "";
    FILE *input = fopen("/dev/stdin", "r");
    return !input || fscanf(input, "%6s", word) != 1 || strcmp(word, "reopen") != 0 ||
           !freopen("/dev/stdout", "w", stdout) || !fopen("/dev/stderr", "w");
}

static int map_input_as(int sharing)
{
    struct stat status;
    if (fstat(STDIN_FILENO, &status) < 0)
        return -1;
    const char *text = mmap(NULL, status.st_size, PROT_READ, sharing, STDIN_FILENO, 0);
    return text == MAP_FAILED || memcmp(text, "map", 3) != 0;
}

static int map_input(void)
{
    return map_input_as(MAP_PRIVATE) || map_input_as(MAP_SHARED);
}
static int rewind_input(void)
{
    return fseek(stdin, 0, SEEK_SET) || getchar() != 'r';
}

static int use_devices(void)
{
    char byte;
    return read(open("/dev/urandom", O_RDONLY), &byte, 1) != 1 ||
           write(open("/dev/null", O_WRONLY | O_TRUNC), &byte, 1) != 1;
}

static int has_mode(const char *path, mode_t mode)
{
    struct stat status;
    return stat(path, &status) == 0 && (status.st_mode & 0777) == mode;
}

static int change_own_file(void)
{
    const struct timespec times[2] = {{.tv_sec = 1}, {.tv_sec = 2}};
    struct stat status;
    int fd = mkdir("folder", 0755) < 0 ? -1 : creat("folder/file", 0644);
    return chmod("folder/file", 0600) || !has_mode("folder/file", 0600) || fchmod(fd, 0640) ||
           !has_mode("folder/file", 0640) || utimensat(AT_FDCWD, "folder/file", times, 0) ||
           fstat(fd, &status) || status.st_mtime != 2 || futimens(fd, NULL) || ftruncate(fd, 9) ||
           rename("folder/file", "folder/other") || unlink("folder/other") || rmdir("folder");
}

/* The C library does this through /proc/self/fd, and archivers do it to every file. */
static int change_mode_without_following(void)
{
    return creat("file", 0644) < 0 || fchmodat(AT_FDCWD, "file", 0600, AT_SYMLINK_NOFOLLOW) ||
           !has_mode("file", 0600);
}

/* As `tar` and `cp -a` do to the folder that they unpack into. */
static int change_own_folder(void)
{
    return chmod(".", 0755) || utimensat(AT_FDCWD, ".", NULL, 0);
}

static int cut_own_file(void)
{
    struct stat status;
    return write(creat("file", 0644), "abc", 3) != 3 || stat("file", &status) ||
           ftruncate(open("file", O_WRONLY), 1) || open("file", O_WRONLY | O_TRUNC) < 0;
}

static int use_temporary_file(void)
{
    char path[4096];
    snprintf(path, sizeof path, "%s/XXXXXX", getenv("TMPDIR"));
    return write(mkstemp(path), "!", 1) != 1;
}

static int raise_stack_limit(void)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_STACK, &limit) < 0)
        return -1;
    limit.rlim_cur = limit.rlim_max;
    return setrlimit(RLIMIT_STACK, &limit);
}

static int run_shell(void)
{
    return system(argument);
}
static int call_abort(void)
{
    abort();
}

MENU({"signal", signal_itself}, {"timer", wait_for_timer}, {"threads", start_threads},
     {"reopen", reopen_streams}, {"map", map_input}, {"rewind", rewind_input},
     {"devices", use_devices}, {"own-file", change_own_file},
     {"lchmod", change_mode_without_following}, {"own-folder", change_own_folder},
     {"cut", cut_own_file}, {"temporary", use_temporary_file}, {"setrlimit", raise_stack_limit},
     {"shell", run_shell}, {"abort", call_abort})
