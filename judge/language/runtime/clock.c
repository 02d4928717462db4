/* Preloaded into one of many repeated runs, to give it clocks and a process id of its own. A
 * program that seeds its random numbers from them then behaves as it would on separate occasions. A
 * time namespace would not do, since it cannot move the calendar clock.
 *
 * The kernel keeps the true time, so each function that takes a deadline has it shifted back.
 *
 * A program may define any name of the C library for its own ends, and its definition comes before
 * ours and the library's. So nothing here is called by its name, but through THEIRS. */
#include "language/runtime/clock.h"

#include <dlfcn.h>
#include <linux/futex.h>
#include <mqueue.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <sys/timerfd.h>
#include <threads.h>
#include <time.h>
#include <unistd.h>

enum {
    DAY_SECONDS = 24 * 60 * 60,
    UPTIME_SHIFTS = 1 << 22,
    SYSCALL_WORDS = 6,
};

/* OURS declares our stand-in for a function, and THEIRS is the C library's. */
#define OURS(name) __typeof__(name) judge_##name __asm__(#name)
#define THEIRS(name) THEIRS_SINCE(name, NULL)
#define THEIRS_SINCE(name, version)                   \
    ({                                                \
        static __typeof__(name) *original;            \
        if (!original)                                \
            original = find_original(#name, version); \
        original;                                     \
    })

/* Before glibc 2.36, dlsym finds the oldest version of a function, which may take other types. */
static void *find_original(const char *name, const char *version)
{
    void *found = version ? dlvsym(RTLD_NEXT, name, version) : NULL;
    return found ? found : dlsym(RTLD_NEXT, name);
}

static struct {
    bool known;
    time_t calendar_shift; /* back, by up to 33 years */
    time_t uptime_shift;   /* forward, by 2 to 51 days */
    time_t least_date;     /* far above any uptime, and far below the shifted calendar clock */
    pid_t real_pid;
    pid_t shown_pid;
} settings;

static long read_variable(const char *name, long fallback)
{
    const char *text = THEIRS(getenv)(name);
    return text ? THEIRS(strtol)(text, NULL, 10) : fallback;
}

/* Another constructor may need them before this one has run, so each user calls it too. */
__attribute__((constructor)) static void read_settings(void)
{
    if (settings.known)
        return;
    struct timespec now;
    THEIRS(clock_gettime)(CLOCK_REALTIME, &now);
    settings.calendar_shift = read_variable(CLOCK_SHIFT_VARIABLE, 0);
    settings.uptime_shift = 2L * DAY_SECONDS + settings.calendar_shift % UPTIME_SHIFTS;
    settings.least_date = (now.tv_sec - settings.calendar_shift) / 2;
    settings.real_pid = THEIRS(getpid)();
    settings.shown_pid = (pid_t)read_variable(CLOCK_PID_VARIABLE, settings.real_pid);
    settings.known = true;
}

static time_t offset_seconds(clockid_t clock)
{
    read_settings();
    switch (clock) {
    case CLOCK_REALTIME:
    case CLOCK_REALTIME_COARSE:
    case CLOCK_TAI:
        return -settings.calendar_shift;
    case CLOCK_MONOTONIC:
    case CLOCK_MONOTONIC_COARSE:
    case CLOCK_MONOTONIC_RAW:
    case CLOCK_BOOTTIME:
        return settings.uptime_shift;
    default:
        return 0;
    }
}

static int read_clock(clockid_t clock, struct timespec *now)
{
    int status = THEIRS(clock_gettime)(clock, now);
    if (status == 0)
        now->tv_sec += offset_seconds(clock);
    return status;
}

OURS(clock_gettime);
int judge_clock_gettime(clockid_t clock, struct timespec *now)
{
    return read_clock(clock, now);
}

OURS(gettimeofday);
int judge_gettimeofday(struct timeval *now, void *zone)
{
    int status = THEIRS(gettimeofday)(now, zone);
    if (status == 0)
        now->tv_sec += offset_seconds(CLOCK_REALTIME);
    return status;
}

OURS(time);
time_t judge_time(time_t *copy)
{
    struct timespec now;
    read_clock(CLOCK_REALTIME, &now);
    if (copy)
        *copy = now.tv_sec;
    return now.tv_sec;
}

OURS(timespec_get);
int judge_timespec_get(struct timespec *now, int base)
{
    return base == TIME_UTC && read_clock(CLOCK_REALTIME, now) == 0 ? base : 0;
}

static pid_t shown_pid(void)
{
    read_settings();
    pid_t pid = THEIRS(getpid)();

    /* A copy of a fork server has been given variables of its own, and then asks for its id. */
    if (pid != settings.real_pid &&
        read_variable(CLOCK_PID_VARIABLE, settings.shown_pid) != settings.shown_pid) {
        settings.known = false;
        read_settings();
    }
    return pid == settings.real_pid ? settings.shown_pid : pid;
}

OURS(getpid);
pid_t judge_getpid(void)
{
    return shown_pid();
}

OURS(kill);
int judge_kill(pid_t pid, int number)
{
    read_settings();
    return THEIRS(kill)(pid == settings.shown_pid ? settings.real_pid : pid, number);
}

/* A condition variable or a timer does not tell which clock it goes by, but the size of a deadline
 * does. One that is taken for another clock's is either long past or years away, and stays so. */
static time_t true_seconds(time_t seconds)
{
    read_settings();
    time_t date;
    if (seconds >= settings.least_date)
        return __builtin_add_overflow(seconds, settings.calendar_shift, &date) ? seconds : date;
    if (seconds < DAY_SECONDS) /* as on a clock of CPU time, which is not shifted */
        return seconds;
    return seconds > settings.uptime_shift ? seconds - settings.uptime_shift : 0;
}

/* These two return COPY, or null for null. */
static const struct timespec *true_deadline(const struct timespec *deadline, struct timespec *copy)
{
    if (!deadline)
        return NULL;
    *copy = (struct timespec){true_seconds(deadline->tv_sec), deadline->tv_nsec};
    return copy;
}

static const struct itimerspec *true_timer(const struct itimerspec *timer, struct itimerspec *copy)
{
    if (!timer)
        return NULL;
    copy->it_interval = timer->it_interval;
    true_deadline(&timer->it_value, &copy->it_value);
    return copy;
}

#define TRUE_DEADLINE(deadline) true_deadline(deadline, &(struct timespec){0})
#define TRUE_TIMER(timer) true_timer(timer, &(struct itimerspec){0})

/* These define the stand-in for a wait for an object of TYPE, without and with a choice of
 * clock. */
#define TIMED_WAIT(name, type)                                             \
    OURS(name);                                                            \
    int judge_##name(__typeof__(type) *object, const struct timespec *end) \
    {                                                                      \
        return THEIRS(name)(object, TRUE_DEADLINE(end));                   \
    }
#define CLOCKED_WAIT(name, type)                                                            \
    OURS(name);                                                                             \
    int judge_##name(__typeof__(type) *object, clockid_t clock, const struct timespec *end) \
    {                                                                                       \
        return THEIRS(name)(object, clock, TRUE_DEADLINE(end));                             \
    }

TIMED_WAIT(mtx_timedlock, mtx_t)
TIMED_WAIT(pthread_mutex_timedlock, pthread_mutex_t)
TIMED_WAIT(pthread_rwlock_timedrdlock, pthread_rwlock_t)
TIMED_WAIT(pthread_rwlock_timedwrlock, pthread_rwlock_t)
TIMED_WAIT(sem_timedwait, sem_t)
CLOCKED_WAIT(pthread_mutex_clocklock, pthread_mutex_t)
CLOCKED_WAIT(pthread_rwlock_clockrdlock, pthread_rwlock_t)
CLOCKED_WAIT(pthread_rwlock_clockwrlock, pthread_rwlock_t)
CLOCKED_WAIT(sem_clockwait, sem_t)

OURS(cnd_timedwait);
int judge_cnd_timedwait(cnd_t *condition, mtx_t *mutex, const struct timespec *end)
{
    return THEIRS(cnd_timedwait)(condition, mutex, TRUE_DEADLINE(end));
}

OURS(pthread_cond_timedwait);
int judge_pthread_cond_timedwait(pthread_cond_t *condition, pthread_mutex_t *mutex,
                                 const struct timespec *end)
{
    return THEIRS_SINCE(pthread_cond_timedwait, "GLIBC_2.3.2")(condition, mutex,
                                                               TRUE_DEADLINE(end));
}

OURS(pthread_cond_clockwait);
int judge_pthread_cond_clockwait(pthread_cond_t *condition, pthread_mutex_t *mutex, clockid_t clock,
                                 const struct timespec *end)
{
    return THEIRS(pthread_cond_clockwait)(condition, mutex, clock, TRUE_DEADLINE(end));
}

OURS(pthread_timedjoin_np);
int judge_pthread_timedjoin_np(pthread_t thread, void **result, const struct timespec *end)
{
    return THEIRS(pthread_timedjoin_np)(thread, result, TRUE_DEADLINE(end));
}

OURS(pthread_clockjoin_np);
int judge_pthread_clockjoin_np(pthread_t thread, void **result, clockid_t clock,
                               const struct timespec *end)
{
    return THEIRS(pthread_clockjoin_np)(thread, result, clock, TRUE_DEADLINE(end));
}

OURS(mq_timedsend);
int judge_mq_timedsend(mqd_t queue, const char *message, size_t length, unsigned priority,
                       const struct timespec *end)
{
    return THEIRS(mq_timedsend)(queue, message, length, priority, TRUE_DEADLINE(end));
}

OURS(mq_timedreceive);
ssize_t judge_mq_timedreceive(mqd_t queue, char *message, size_t length, unsigned *priority,
                              const struct timespec *end)
{
    return THEIRS(mq_timedreceive)(queue, message, length, priority, TRUE_DEADLINE(end));
}

OURS(clock_nanosleep);
int judge_clock_nanosleep(clockid_t clock, int flags, const struct timespec *end,
                          struct timespec *left)
{
    return THEIRS(clock_nanosleep)(clock, flags, flags & TIMER_ABSTIME ? TRUE_DEADLINE(end) : end,
                                   left);
}

OURS(timer_settime);
int judge_timer_settime(timer_t id, int flags, const struct itimerspec *timer,
                        struct itimerspec *old)
{
    return THEIRS_SINCE(timer_settime, "GLIBC_2.3.3")(
        id, flags, flags & TIMER_ABSTIME ? TRUE_TIMER(timer) : timer, old);
}

OURS(timerfd_settime);
int judge_timerfd_settime(int fd, int flags, const struct itimerspec *timer, struct itimerspec *old)
{
    return THEIRS(timerfd_settime)(fd, flags, flags & TFD_TIMER_ABSTIME ? TRUE_TIMER(timer) : timer,
                                   old);
}

/* Which of the WORDS of a system call points at a deadline, or -1. */
static int deadline_index(long number, const long *words)
{
    if (number == SYS_clock_nanosleep && (words[1] & TIMER_ABSTIME))
        return 2;
    int command = (int)words[1] & FUTEX_CMD_MASK;
    bool is_absolute = command == FUTEX_WAIT_BITSET || command == FUTEX_LOCK_PI ||
                       command == FUTEX_WAIT_REQUEUE_PI;
    return number == SYS_futex && is_absolute ? 3 : -1;
}

/* The libraries of C++ and Rust wait on futexes through this, and some read the clock with it.
 * NOLINTBEGIN(performance-no-int-to-ptr): the words are pointers */
OURS(syscall);
long judge_syscall(long number, ...)
{
    long words[SYSCALL_WORDS];
    va_list arguments;
    va_start(arguments, number);
    for (size_t i = 0; i < SYSCALL_WORDS; i++)
        words[i] = va_arg(arguments, long);
    va_end(arguments);

    if (number == SYS_getpid)
        return shown_pid();
    if (number == SYS_clock_gettime)
        return read_clock((clockid_t)words[0], (struct timespec *)words[1]);
    struct timespec copy;
    int index = deadline_index(number, words);
    if (index >= 0)
        words[index] = (long)true_deadline((const struct timespec *)words[index], &copy);
    return THEIRS(syscall)(number, words[0], words[1], words[2], words[3], words[4], words[5]);
}
/* NOLINTEND(performance-no-int-to-ptr) */
