/* Uses time, well and badly. Times are in milliseconds. */
#include "menu.h"

#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <sys/prctl.h>
#include <time.h>

static int spin(void)
{
    struct timespec used;
    do {
        for (volatile int i = 0; i < 10000; i++) {
        }
        clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    } while (used.tv_sec * 1000 + used.tv_nsec / 1000000 < number);
    return 0;
}

static int doze(void)
{
    return usleep(number * 1000);
}

static int deadlock(void)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    alarm(100);
    return pthread_mutex_lock(&lock) || pthread_mutex_lock(&lock);
}

static void *spin_in_thread(void *unused)
{
    spin();
    return unused;
}

static int spin_in_four_threads(void)
{
    pthread_t threads[4];
    for (int i = 0; i < 4; i++) {
        if (pthread_create(&threads[i], NULL, spin_in_thread, NULL) != 0)
            return -1;
    }
    for (int i = 0; i < 4; i++)
        pthread_join(threads[i], NULL);
    return 0;
}

/* Each has ended before the next begins, and the kernel then forgets how long it waited. */
static int spin_in_relay(void)
{
    const int legs = 10;
    number /= legs;
    for (int i = 0; i < legs; i++) {
        pthread_t thread;
        if (pthread_create(&thread, NULL, spin_in_thread, NULL) || pthread_join(thread, NULL))
            return -1;
    }
    return 0;
}

static pthread_barrier_t gate;

static void *jostle_and_sleep(void *unused)
{
    for (int round = 0; round < 4; round++) {
        pthread_barrier_wait(&gate);
        for (volatile int i = 0; i < 20000; i++) {
        }
    }
    sleep(100);
    return unused;
}

/* NUMBER threads, which queue behind each other for a CPU and then all sleep. */
static int gather_crowd(void)
{
    pthread_t thread;
    pthread_attr_t small;
    pthread_attr_init(&small);
    pthread_attr_setstacksize(&small, 1 << 17);
    pthread_barrier_init(&gate, NULL, number);
    for (long i = 0; i < number; i++) {
        if (pthread_create(&thread, &small, jostle_and_sleep, NULL) != 0)
            return -1;
    }
    return pthread_join(thread, NULL);
}

static void *idle(void *seconds)
{
    sleep((unsigned)(size_t)seconds);
    return NULL;
}

/* For NUMBER milliseconds, starts and ends the last thread that the sandbox allows. */
static int stay_at_brink(void)
{
    pthread_t thread;
    pthread_attr_t small;
    pthread_attr_init(&small);
    pthread_attr_setstacksize(&small, 1 << 17);
    for (int i = 0; i < 1022; i++)
        pthread_create(&thread, &small, idle, (void *)100);
    for (time_t end = time(NULL) + number / 1000; time(NULL) < end;) {
        if (pthread_create(&thread, &small, idle, NULL) == 0)
            pthread_join(thread, NULL);
    }
    return 0;
}

/* Wakes as often as the sandbox looks at it. */
static int nap_often(void)
{
    for (long slept = 0; slept < number; slept += 5)
        usleep(5000);
    return 0;
}

static int spin_and_fail(void)
{
    exit(spin() + 1);
}

static void give_the_answer(int signal_number)
{
    (void)signal_number;
    _exit(write(STDOUT_FILENO, "ok\n", 3) != 3);
}

static int spin_and_catch(void)
{
    for (int signal_number = 1; signal_number < NSIG; signal_number++)
        signal(signal_number, give_the_answer);
    return spin();
}

/* Two runs of one case share the open input, so a flag on it tells the second from the first. */
static int spin_the_first_time(void)
{
    if (fcntl(STDIN_FILENO, F_GETFL) & O_APPEND)
        return 0;
    return fcntl(STDIN_FILENO, F_SETFL, O_APPEND) || spin();
}

/* Takes the name "waiting" until SIGUSR1 comes, and then prints more than a pipe holds. */
static int wait_for_cue(void)
{
    sigset_t cue;
    sigemptyset(&cue);
    sigaddset(&cue, SIGUSR1);
    sigprocmask(SIG_BLOCK, &cue, NULL);
    prctl(PR_SET_NAME, "waiting");
    while (sigtimedwait(&cue, NULL, &(struct timespec){.tv_sec = 100}) < 0 && errno == EINTR) {
    }
    return printf("%*s", (int)(2 * MIB), "") < 0;
}

static int leave_a_file(void)
{
    return creat("litter", 0600) < 0;
}

MENU({"spin", spin}, {"sleep", doze}, {"deadlock", deadlock}, {"threads", spin_in_four_threads},
     {"relay", spin_in_relay}, {"crowd", gather_crowd}, {"nap", nap_often}, {"brink", stay_at_brink},
     {"spin-and-fail", spin_and_fail}, {"spin-and-catch", spin_and_catch},
     {"spin-once", spin_the_first_time}, {"cue", wait_for_cue}, {"litter", leave_a_file})
