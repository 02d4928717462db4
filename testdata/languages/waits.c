/* Makes every kind of timed wait, and names each that ends at once, or in another way than by its
 * deadline. One that never ends makes this too slow. */
#define _GNU_SOURCE
#include <errno.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/timerfd.h>
#include <threads.h>
#include <time.h>
#include <unistd.h>

static clockid_t clock_id;
static struct timespec end;

static void set_deadline(void)
{
    clock_gettime(clock_id, &end);
    end.tv_nsec += 5000000;
    end.tv_sec += end.tv_nsec / 1000000000;
    end.tv_nsec %= 1000000000;
}

static int deadline_passed(void)
{
    struct timespec now;
    clock_gettime(clock_id, &now);
    return now.tv_sec > end.tv_sec || (now.tv_sec == end.tv_sec && now.tv_nsec >= end.tv_nsec);
}

#define WAIT(timed_out)                                   \
    do {                                                  \
        set_deadline();                                   \
        if (!(timed_out) || !deadline_passed())           \
            printf("clock %d: " #timed_out "\n", clock_id); \
    } while (0)

static pthread_mutex_t held = PTHREAD_MUTEX_INITIALIZER;
static pthread_rwlock_t written = PTHREAD_RWLOCK_INITIALIZER;
static mtx_t held_c11;
static sem_t empty;
static pthread_t holder;

static void *hold_locks(void *unused)
{
    pthread_mutex_lock(&held);
    pthread_rwlock_wrlock(&written);
    mtx_lock(&held_c11);
    sem_post(&empty);
    pause();
    return unused;
}

static int condition_times_out(int with_clock)
{
    pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
    pthread_condattr_t attributes;
    pthread_cond_t condition;
    pthread_condattr_init(&attributes);
    pthread_condattr_setclock(&attributes, clock_id);
    pthread_cond_init(&condition, &attributes);
    pthread_mutex_lock(&mutex);
    return (with_clock ? pthread_cond_clockwait(&condition, &mutex, clock_id, &end)
                       : pthread_cond_timedwait(&condition, &mutex, &end)) == ETIMEDOUT;
}

static int c11_condition_times_out(void)
{
    mtx_t mutex;
    cnd_t condition;
    mtx_init(&mutex, mtx_plain);
    cnd_init(&condition);
    mtx_lock(&mutex);
    return cnd_timedwait(&condition, &mutex, &end) == thrd_timedout;
}

static int descriptor_fires(void)
{
    uint64_t count;
    int fd = timerfd_create(clock_id, 0);
    timerfd_settime(fd, TFD_TIMER_ABSTIME, &(struct itimerspec){.it_value = end}, NULL);
    return read(fd, &count, sizeof count) > 0;
}

static int signal_fires(const sigset_t *alarms)
{
    timer_t timer;
    timer_create(clock_id, NULL, &timer);
    timer_settime(timer, TIMER_ABSTIME, &(struct itimerspec){.it_value = end}, NULL);
    return sigwaitinfo(alarms, NULL) == SIGALRM;
}

static void wait_by(clockid_t chosen, const sigset_t *alarms)
{
    clock_id = chosen;
    WAIT(condition_times_out(0));
    WAIT(condition_times_out(1));
    WAIT(pthread_mutex_clocklock(&held, clock_id, &end) == ETIMEDOUT);
    WAIT(pthread_rwlock_clockrdlock(&written, clock_id, &end) == ETIMEDOUT);
    WAIT(pthread_rwlock_clockwrlock(&written, clock_id, &end) == ETIMEDOUT);
    WAIT(pthread_clockjoin_np(holder, NULL, clock_id, &end) == ETIMEDOUT);
    WAIT(sem_clockwait(&empty, clock_id, &end) < 0 && errno == ETIMEDOUT);
    WAIT(clock_nanosleep(clock_id, TIMER_ABSTIME, &end, NULL) == 0);
    WAIT(descriptor_fires());
    WAIT(signal_fires(alarms));
}

int main(void)
{
    sigset_t alarms;
    sigemptyset(&alarms);
    sigaddset(&alarms, SIGALRM);
    sigprocmask(SIG_BLOCK, &alarms, NULL);
    mtx_init(&held_c11, mtx_timed);
    sem_init(&empty, 0, 0);
    pthread_create(&holder, NULL, hold_locks, NULL);
    sem_wait(&empty);

    wait_by(CLOCK_MONOTONIC, &alarms);
    wait_by(CLOCK_REALTIME, &alarms);
    WAIT(pthread_mutex_timedlock(&held, &end) == ETIMEDOUT);
    WAIT(pthread_rwlock_timedrdlock(&written, &end) == ETIMEDOUT);
    WAIT(pthread_rwlock_timedwrlock(&written, &end) == ETIMEDOUT);
    WAIT(pthread_timedjoin_np(holder, NULL, &end) == ETIMEDOUT);
    WAIT(sem_timedwait(&empty, &end) < 0 && errno == ETIMEDOUT);
    WAIT(mtx_timedlock(&held_c11, &end) == thrd_timedout);
    WAIT(c11_condition_times_out());
    puts("done");
}
