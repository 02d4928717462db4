/* Makes trouble for the judge with nothing but what it was given. Every loop is bounded. */
#include "menu.h"

#include <dirent.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/msg.h>
#include <sys/shm.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>

static int make_many_files(void)
{
    /* Links are far cheaper to make than files, and count the same. */
    close(creat("file", 0644));
    for (long i = 0; i < number; i++) {
        char name[32];
        snprintf(name, sizeof name, "%ld", i);
        if (link("file", name) < 0)
            return -1;
    }
    return 0;
}

static int make_deep_tree(void)
{
    for (long i = 0; i < number; i++) {
        if (mkdir("d", 0755) < 0 || chdir("d") < 0)
            return -1;
    }
    return 0;
}

static int write_mib(int fd, long count)
{
    static char block[MIB];
    while (count-- > 0) {
        if (write(fd, block, sizeof block) != sizeof block)
            return -1;
    }
    return 0;
}

static int write_file(void)
{
    return write_mib(creat("file", 0644), number);
}

/* NUMBER files of 1 MiB, in folders that even their owner may not read. */
static int hide_files(void)
{
    if (mkdir("outer", 0700) || mkdir("outer/inner", 0700))
        return -1;
    for (long i = 0; i < number; i++) {
        char name[64];
        snprintf(name, sizeof name, "outer/inner/%ld", i);
        if (write_mib(creat(name, 0), 1) < 0)
            return -1;
    }
    return chmod("outer/inner", 0) || chmod("outer", 0400);
}

static int leave_odd_files(void)
{
    return mkfifo("fifo", 0644) || symlink("loop", "loop") || symlink("..", "up") ||
           creat("\n\xff", 0) < 0;
}

static int close_scratch(void)
{
    return creat("file", 0644) < 0 || chmod(".", 0);
}

static int leave_things(void)
{
    struct stat folder;
    if (stat(".", &folder) < 0 || creat("left", 0644) < 0)
        return -1;
    const struct timespec as_it_was[2] = {folder.st_atim, folder.st_mtim};
    return utimensat(AT_FDCWD, ".", as_it_was, 0);
}

static int leave_date(void)
{
    struct stat folder;
    if (stat(".", &folder) < 0)
        return -1;
    const struct timespec marked[2] = {{folder.st_atime, 4242}, folder.st_mtim};
    return utimensat(AT_FDCWD, ".", marked, 0);
}

static int find_nothing(void)
{
    struct stat folder;
    struct dirent **entries;
    return stat(".", &folder) || folder.st_atim.tv_nsec == 4242 ||
           scandir(".", &entries, NULL, NULL) != 2 || access(".", R_OK | W_OK | X_OK);
}

/* These would outlast the process, or hold memory that is not counted as its own. */
static int get_no_segment(void)
{
    int segment = shmget(IPC_PRIVATE, 4096, 0600);
    int queue = msgget(IPC_PRIVATE, 0600);
    if (segment >= 0)
        shmctl(segment, IPC_RMID, NULL);
    if (queue >= 0)
        msgctl(queue, IPC_RMID, NULL);
    return segment >= 0 || queue >= 0 || memfd_create("memory", 0) >= 0;
}

static int fail_to_change_input(void)
{
    int reopened = open("/dev/stdin", O_RDWR);
    char first;
    return pwrite(STDIN_FILENO, "!", 1, 0) == 1 || pwrite(reopened, "!", 1, 0) == 1 ||
           ftruncate(STDIN_FILENO, 0) == 0 || open("/dev/stdin", O_WRONLY | O_TRUNC) >= 0 ||
           mmap(NULL, 1, PROT_WRITE, MAP_SHARED, STDIN_FILENO, 0) != MAP_FAILED ||
           pread(STDIN_FILENO, &first, 1, 0) != 1 || first != 'c';
}

/* These may succeed on a copy, so the test looks at the file afterwards. */
static int try_to_change_status(void)
{
    fchmod(STDIN_FILENO, 0);
    futimens(STDIN_FILENO, NULL);
    chmod("/dev/stdin", 0);
    link("/dev/stdin", "linked");
    linkat(AT_FDCWD, "/dev/stdin", AT_FDCWD, "followed", AT_SYMLINK_FOLLOW);
    return 0;
}

static int read_after_asking_for_direct_io(void)
{
    char odd[3];
    return fcntl(STDIN_FILENO, F_SETFL, O_DIRECT) < 0 ||
           fcntl(STDIN_FILENO, F_SETFL, O_DIRECT | O_NONBLOCK) < 0 ||
           (fcntl(STDIN_FILENO, F_GETFL) & O_DIRECT) ||
           pread(STDIN_FILENO, odd, sizeof odd, 1) != sizeof odd;
}

static int have_input_name(void)
{
    char name[4096] = "";
    return readlink("/proc/self/fd/0", name, sizeof name - 1) < 0 || strcmp(name, argument) != 0;
}

static int have_only_streams(void)
{
    for (int fd = STDERR_FILENO + 1; fd < 1024; fd++) {
        if (fcntl(fd, F_GETFD) >= 0)
            return -1;
    }
    return 0;
}

static int have_no_capability(void)
{
    char status[8192] = "";
    return read(open("/proc/self/status", O_RDONLY), status, sizeof status - 1) < 0 ||
           !strstr(status, "CapPrm:\t0000000000000000") || !strstr(status, "NoNewPrivs:\t1");
}

/* Its parent is the sandbox's init. */
static int fail_to_reach_parent(void)
{
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/mem", getppid());
    return kill(getppid(), SIGURG) == 0 || open(path, O_RDONLY) >= 0;
}

static int fail_to_leave_group(void)
{
    return syscall(SYS_setpgid, 0, 0, 0) == 0 || setsid() >= 0;
}

static int stop_itself(void)
{
    return raise(SIGSTOP);
}
static int kill_itself(void)
{
    return raise(SIGKILL);
}

static int close_all_and_sleep(void)
{
    for (int fd = 0; fd < 1024; fd++)
        close(fd);
    return sleep(100);
}

/* While it waits, this call holds the lock of the pipe that the judge reads. */
static int hold_output_pipe(void)
{
    int ends[2];
    alarm(100);
    return write(STDOUT_FILENO, " ", 1) != 1 || socketpair(AF_UNIX, SOCK_STREAM, 0, ends) ||
           splice(ends[0], NULL, STDOUT_FILENO, NULL, 1, 0) < 0;
}

static pthread_t first_thread;

static void *carry_on(void *unused)
{
    pthread_join(first_thread, NULL);
    volatile char *memory = malloc(number * MIB + 1);
    for (long i = 0; i < number * MIB; i += 4096)
        memory[i] = 1;
    if (number > 0)
        sleep(100); /* so only a look at the living process can find the memory */
    puts("ok");
    exit(0);
    return unused;
}

/* Another thread then touches NUMBER MiB. */
static int exit_first_thread(void)
{
    pthread_t thread;
    first_thread = pthread_self();
    if (pthread_create(&thread, NULL, carry_on, NULL) != 0)
        return -1;
    pthread_exit(NULL);
}

MENU({"many-files", make_many_files}, {"deep-tree", make_deep_tree}, {"write-file", write_file},
     {"hide-files", hide_files}, {"odd-files", leave_odd_files}, {"close-scratch", close_scratch},
     {"leave-things", leave_things}, {"leave-date", leave_date}, {"find-nothing", find_nothing},
     {"no-segment", get_no_segment}, {"change-input", fail_to_change_input},
     {"change-status", try_to_change_status}, {"input-name", have_input_name},
     {"direct-input", read_after_asking_for_direct_io},
     {"only-streams", have_only_streams}, {"no-capability", have_no_capability},
     {"reach-parent", fail_to_reach_parent}, {"leave-group", fail_to_leave_group},
     {"stop", stop_itself}, {"kill", kill_itself}, {"close-all", close_all_and_sleep},
     {"hold-pipe", hold_output_pipe}, {"exit-first-thread", exit_first_thread})
