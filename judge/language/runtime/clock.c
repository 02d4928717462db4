/* Gives one of many repeated runs a clock and a process id of its own, so that a program that seeds
 * its random numbers from them behaves as it would on separate occasions.
 *
 * It is built twice: as an object that the linker wraps around a static C library, and, with
 * PRELOADED, as a library for every other runtime. A time namespace would not do, since it cannot
 * move the calendar clock. That clock is set back, so that a wait for a deadline never grows. */
#include "language/runtime/clock.h"

#include <dlfcn.h>
#include <pthread.h>
#include <signal.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

/* OURS declares our stand-in for a function, and THEIRS calls the C library's. */
#ifdef PRELOADED
#define OURS(name) __typeof__(name) judge_##name __asm__(#name)
#define THEIRS(name)                            \
    ({                                          \
        static __typeof__(name) *original;      \
        if (!original)                          \
            original = dlsym(RTLD_NEXT, #name); \
        original;                               \
    })
#else
#define OURS(name)                                         \
    __typeof__(name) real_##name __asm__("__real_" #name); \
    __typeof__(name) judge_##name __asm__("__wrap_" #name)
#define THEIRS(name) real_##name
#endif

OURS(clock_gettime);
OURS(gettimeofday);
OURS(time);
OURS(timespec_get);
OURS(getpid);
OURS(kill);

static struct {
    bool known;
    long shift_seconds;
    pid_t real_pid;
    pid_t shown_pid;
} settings;

static long read_variable(const char *name, long fallback)
{
    const char *text = getenv(name);
    return text ? strtol(text, NULL, 10) : fallback;
}

/* Another constructor may need them before this one has run, so each user calls it too. */
__attribute__((constructor)) static void read_settings(void)
{
    if (settings.known)
        return;
    settings.shift_seconds = read_variable(CLOCK_SHIFT_VARIABLE, 0);
    settings.real_pid = THEIRS(getpid)();
    settings.shown_pid = (pid_t)read_variable(CLOCK_PID_VARIABLE, settings.real_pid);
    settings.known = true;
}

static long offset_seconds(clockid_t clock)
{
    read_settings();
    if (clock == CLOCK_REALTIME || clock == CLOCK_REALTIME_COARSE)
        return -settings.shift_seconds;
#ifndef PRELOADED
    /* Only here can we also correct the waits that go by this clock. */
    if (clock == CLOCK_MONOTONIC)
        return settings.shift_seconds;
#endif
    return 0;
}

int judge_clock_gettime(clockid_t clock, struct timespec *now)
{
    int status = THEIRS(clock_gettime)(clock, now);
    if (status == 0)
        now->tv_sec += offset_seconds(clock);
    return status;
}

int judge_gettimeofday(struct timeval *now, void *zone)
{
    int status = THEIRS(gettimeofday)(now, zone);
    if (status == 0)
        now->tv_sec += offset_seconds(CLOCK_REALTIME);
    return status;
}

time_t judge_time(time_t *copy)
{
    struct timespec now;
    judge_clock_gettime(CLOCK_REALTIME, &now);
    if (copy)
        *copy = now.tv_sec;
    return now.tv_sec;
}

int judge_timespec_get(struct timespec *now, int base)
{
    return base == TIME_UTC && judge_clock_gettime(CLOCK_REALTIME, now) == 0 ? base : 0;
}

pid_t judge_getpid(void)
{
    read_settings();
    pid_t pid = THEIRS(getpid)();
    return pid == settings.real_pid ? settings.shown_pid : pid;
}

int judge_kill(pid_t pid, int number)
{
    read_settings();
    return THEIRS(kill)(pid == settings.shown_pid ? settings.real_pid : pid, number);
}

#ifndef PRELOADED
OURS(syscall);
OURS(clock_nanosleep);
OURS(pthread_cond_clockwait);

/* Some builds of libstdc++ read std::chrono's clocks through syscall. */
long judge_syscall(long number, ...)
{
    long words[6];
    va_list arguments;
    va_start(arguments, number);
    for (size_t i = 0; i < sizeof words / sizeof words[0]; i++)
        words[i] = va_arg(arguments, long);
    va_end(arguments);

    if (number == SYS_getpid)
        return judge_getpid();
    if (number == SYS_clock_gettime) /* NOLINTNEXTLINE(performance-no-int-to-ptr): it is one */
        return judge_clock_gettime((clockid_t)words[0], (struct timespec *)words[1]);
    return THEIRS(syscall)(number, words[0], words[1], words[2], words[3], words[4], words[5]);
}

static struct timespec true_deadline(clockid_t clock, struct timespec deadline)
{
    deadline.tv_sec -= offset_seconds(clock);
    return deadline;
}

int judge_clock_nanosleep(clockid_t clock, int flags, const struct timespec *request,
                          struct timespec *left)
{
    struct timespec meant = flags & TIMER_ABSTIME ? true_deadline(clock, *request) : *request;
    return THEIRS(clock_nanosleep)(clock, flags, &meant, left);
}

int judge_pthread_cond_clockwait(pthread_cond_t *condition, pthread_mutex_t *mutex, clockid_t clock,
                                 const struct timespec *deadline)
{
    struct timespec meant = true_deadline(clock, *deadline);
    return THEIRS(pthread_cond_clockwait)(condition, mutex, clock, &meant);
}
#endif
