/* Starts processes. None lives for more than 100 s, and there are never more than 256. */
#include "menu.h"

#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>

static void touch_mib(long mib)
{
    volatile char *memory = malloc(mib * MIB);
    for (long i = 0; i < mib * MIB; i += 4096)
        memory[i] = 1;
}

static int wait_for_all(void)
{
    while (wait(NULL) > 0) {
    }
    return 0;
}

static int pause_as_on_windows(void)
{
    return system("pause") == 0;
}
static int expect_refusal(void)
{
    return fork() >= 0 || errno != EAGAIN;
}

static int need_child(void)
{
    pid_t child = fork();
    if (child == 0)
        _exit(0);
    return child < 0 || wait_for_all();
}

/* Four children, one after another, use NUMBER milliseconds each. */
static int spin_in_children(void)
{
    for (int i = 0; i < 4; i++) {
        if (fork() == 0) {
            while (clock() < number * (CLOCKS_PER_SEC / 1000)) {
            }
            _exit(0);
        }
        wait_for_all();
    }
    return 0;
}

/* Three children hold NUMBER MiB each. */
static int fill_in_children(void)
{
    for (int i = 0; i < 3; i++) {
        if (fork() == 0) {
            touch_mib(number);
            _exit(sleep(100));
        }
    }
    return wait_for_all();
}

/* Three children inherit NUMBER MiB, and leave it alone. */
static int share_by_fork(void)
{
    touch_mib(number);
    for (int i = 0; i < 3; i++) {
        if (fork() == 0)
            _exit(usleep(100000));
    }
    return wait_for_all();
}

/* As system and posix_spawn do, but for long enough to be seen. */
static int share_by_vfork(void)
{
    touch_mib(number);
    if (vfork() == 0)
        _exit(usleep(100000));
    return wait_for_all();
}

static int leave_child(void)
{
    pid_t child = fork();
    if (child == 0)
        _exit(sleep(100));
    return child < 0;
}

/* Expects to get NUMBER children. */
static int count_children(void)
{
    long count = 0;
    while (count < 255 && leave_child() == 0)
        count++;
    return count != number;
}

/* All that come of it take the name "waiting". */
static int multiply(void)
{
    for (int generation = 0; generation < 8; generation++)
        fork();
    prctl(PR_SET_NAME, "waiting");
    _exit(sleep(100));
}

MENU({"pause", pause_as_on_windows}, {"refused", expect_refusal}, {"need-child", need_child},
     {"spin", spin_in_children}, {"fill", fill_in_children}, {"share-fork", share_by_fork},
     {"share-vfork", share_by_vfork}, {"leave-child", leave_child}, {"count", count_children},
     {"multiply", multiply})
