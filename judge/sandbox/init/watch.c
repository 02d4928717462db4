/* Enforces the limits by looking at a run every few milliseconds.
 *
 * The looks only decide when to end a run. The figures that are reported come from the kernel's own
 * account at the end, so a run that ends before the first look costs nothing to watch.
 *
 * The wall clock stands still while a run waits for a CPU. The kernel's own figure for that will
 * not do: it is kept for each thread, goes when the thread does, and adds up when threads wait side
 * by side. So we sample whether any thread could run. That time, less the CPU time that came of it,
 * is the wait. What is left on the clock is the run's CPU time, and the time when all of it
 * slept. */
#include "sandbox/init/watch.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <sys/param.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/file.h"
#include "sandbox/init/calls.h"
#include "sandbox/init/shortage.h"

#define LOOK_INTERVAL_NS (5 * NS_PER_MS)
#define CALM_LOOK_INTERVAL_NS (15 * NS_PER_MS)
#define SLOW_LOOK_INTERVAL_NS (50 * NS_PER_MS) /* for what costs more to find out */

/* To wake this late means that we were not running, nor perhaps the machine. */
#define STALL_NS (100 * NS_PER_MS)

enum {
    LAST_WORDS_MS = 50
};

/* However starved a run is, it ends at this multiple of the wall limit. */
enum {
    MOST_WALL_LIMITS = 20
};

struct watched_run {
    struct supervisor *supervisor;
    struct event *start;
    const struct sandbox_limits *limits;
    struct calls calls;
    struct sandbox_usage usage;
    int64_t reaped_cpu_ns;
    int64_t last_look_ns;
    int64_t last_slow_look_ns;
    int64_t held_up_ns; /* by a judge that did not read its output */
    int64_t stalled_ns;
    int64_t runnable_ns;
    int64_t peer_wait_ns;
    bool has_all_cores;
    bool disk_was_full;
};

static void raise_to(int64_t *peak, int64_t value)
{
    if (value > *peak)
        *peak = value;
}

static int64_t timeval_to_ns(struct timeval time)
{
    return time.tv_sec * NS_PER_SECOND + time.tv_usec * NS_PER_US;
}

/* Waits for PID, which may name a group as in wait4(2). Returns false if there is none. */
static bool reap(struct watched_run *watch, pid_t pid)
{
    int status;
    struct rusage used;
    pid = wait4(pid, &status, __WALL, &used);
    if (pid < 0)
        return false;
    watch->reaped_cpu_ns += timeval_to_ns(used.ru_utime) + timeval_to_ns(used.ru_stime);
    raise_to(&watch->usage.memory_bytes, used.ru_maxrss * KIB);
    if (pid == watch->start->pid) {
        watch->usage.exit_code = WIFEXITED(status) ? WEXITSTATUS(status) : 0;
        watch->usage.signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    }
    return true;
}

/* Reaps the orphans that have exited. The leader is left a zombie, which keeps its id, and so the
 * id of its group, from being given to a stranger before we signal the group. */
static bool leader_has_exited(struct watched_run *watch)
{
    struct signalfd_siginfo signal;
    if (read(watch->supervisor->child_signals, &signal, sizeof signal) < 0)
        return false;
    for (;;) {
        siginfo_t child = {0};
        waitid(P_PGID, (id_t)watch->start->pid, &child, WEXITED | WNOHANG | WNOWAIT | __WALL);
        if (child.si_pid == 0 || child.si_pid == watch->start->pid)
            return child.si_pid != 0;
        reap(watch, child.si_pid);
    }
}

static void take_census(const struct watched_run *watch, struct census *census)
{
    bool unsupervised = watch->supervisor->spawner.listener < 0;
    bool forked = watch->calls.forked || (unsupervised && watch->calls.processes > 1);
    census_take(census, watch->start->pid, forked);
}

static bool output_is_full(const struct watched_run *watch)
{
    struct pollfd outputs[] = {{.fd = watch->start->streams[STDOUT_FILENO], .events = POLLOUT},
                               {.fd = watch->start->streams[STDERR_FILENO], .events = POLLOUT}};
    return outputs[0].fd >= 0 && poll(outputs, COUNT_OF(outputs), 0) < (int)COUNT_OF(outputs);
}

static void look_at_disk(struct watched_run *watch)
{
    watch->disk_was_full |= shortage_disk_is_full(&watch->supervisor->scratch, watch->limits);
}

static void measure_writing(struct watched_run *watch, int64_t unnamed_bytes)
{
    const struct scratch *scratch = &watch->supervisor->scratch;
    int64_t bytes = scratch_changed(scratch) ? scratch_bytes(scratch) : 0;
    if (__builtin_add_overflow(bytes, unnamed_bytes, &bytes) ||
        __builtin_add_overflow(bytes, temporary_bytes(&watch->supervisor->temporary), &bytes))
        bytes = INT64_MAX;
    int64_t added = bytes - watch->start->request.prepared_bytes;
    int64_t most = 2 * watch->limits->written_bytes + 1; /* callers add to this figure */
    watch->usage.written_bytes = added < 0 ? 0 : added < most ? added : most;
    watch->usage.too_many_files = bytes == INT64_MAX;
}

static bool slow_look_is_due(const struct watched_run *watch)
{
    return watch->last_look_ns - watch->last_slow_look_ns >= SLOW_LOOK_INTERVAL_NS;
}

static bool memory_passed(struct watched_run *watch, const struct census *census)
{
    /* After a fork, two processes each show the pages that they still share. */
    int64_t bytes = census->resident_bytes;
    if (census->members.count > 1 && bytes > watch->usage.memory_bytes) {
        if (bytes <= watch->limits->memory_bytes && !slow_look_is_due(watch))
            return false;
        bytes = census_unshared_bytes(census);
    }
    raise_to(&watch->usage.memory_bytes, bytes);
    if (bytes <= watch->limits->memory_bytes)
        return false;
    watch->usage.stack_bytes = census_stack_bytes(census);
    return true;
}

static int64_t waited_ns(const struct watched_run *watch)
{
    return watch->stalled_ns + MAX(watch->runnable_ns - watch->usage.cpu_ns, 0);
}

static bool wall_passed(const struct watched_run *watch)
{
    int64_t limit_ns = watch->limits->wall_ns;
    int64_t elapsed_ns = watch->last_look_ns - watch->start->started_ns - watch->held_up_ns;
    return elapsed_ns - waited_ns(watch) > limit_ns || elapsed_ns > MOST_WALL_LIMITS * limit_ns;
}

static enum sandbox_ending look_slowly(struct watched_run *watch, const struct census *census)
{
    if (!slow_look_is_due(watch))
        return ENDED_BY_ITSELF;
    int64_t interval_ns = watch->last_look_ns - watch->last_slow_look_ns;
    watch->last_slow_look_ns = watch->last_look_ns;

    /* A program that has just had a ruling is runnable, though it slept while it waited for
     * that. */
    if (census_is_runnable(census))
        watch->runnable_ns += MAX(interval_ns - watch->calls.recounting_ns, 0);
    watch->calls.recounting_ns = 0;

    dev_t device = watch->supervisor->scratch.when_new.st_dev;
    measure_writing(watch, census_unnamed_bytes(census, device));
    if (watch->usage.written_bytes > watch->limits->written_bytes)
        return ENDED_FOR_WRITING;
    if (watch->limits->peer_wait_ns > 0 && census_waits_on_stream(census))
        watch->peer_wait_ns += interval_ns < STALL_NS ? interval_ns : STALL_NS;
    return watch->peer_wait_ns > watch->limits->peer_wait_ns ? ENDED_FOR_PEER_WAIT
                                                             : ENDED_BY_ITSELF;
}

/* Returns the reason to end the run, or ENDED_BY_ITSELF if there is none. */
static enum sandbox_ending look(struct watched_run *watch, int64_t now_ns)
{
    int64_t interval_ns = now_ns - watch->last_look_ns;
    watch->last_look_ns = now_ns;
    if (output_is_full(watch))
        watch->held_up_ns += interval_ns;
    look_at_disk(watch);

    AUTO(census) census = {0};
    take_census(watch, &census);
    raise_to(&watch->usage.cpu_ns, watch->reaped_cpu_ns + census.cpu_ns);
    watch->usage.catches_timers |= census.catches_timers;
    if (memory_passed(watch, &census))
        return ENDED_FOR_MEMORY;
    if (watch->usage.cpu_ns > watch->limits->cpu_ns)
        return ENDED_FOR_CPU;

    /* Where calls are not supervised, this is all that bounds the number of tasks. */
    if (census.threads > 2 * (SANDBOX_MOST_THREADS + watch->calls.processes))
        kill(-watch->start->pid, SIGKILL);
    enum sandbox_ending ending = look_slowly(watch, &census);
    return ending == ENDED_BY_ITSELF && wall_passed(watch) ? ENDED_FOR_WALL : ending;
}

/* Frequent looks would add a twentieth to the cost of a compiler or a long run. They are needed
 * only near the memory limit, and early enough to see what signals a short run catches. */
static int64_t look_interval_ns(const struct watched_run *watch)
{
    bool is_early = watch->last_look_ns - watch->start->started_ns < SLOW_LOOK_INTERVAL_NS;
    bool is_large = watch->usage.memory_bytes > watch->limits->memory_bytes / 2;
    return is_large || (is_early && !watch->calls.forked) ? LOOK_INTERVAL_NS
                                                          : CALM_LOOK_INTERVAL_NS;
}

/* Waits for SOURCES until the next look is due. */
static int await_look(struct watched_run *watch, struct pollfd *sources, size_t count)
{
    int64_t now_ns = clock_now_ns();
    int64_t due_ns = MAX(watch->last_look_ns + look_interval_ns(watch), now_ns);
    const struct timespec timeout = ns_to_timespec(due_ns - now_ns);
    int ready = ppoll(sources, count, &timeout, NULL);

    int64_t late_ns = clock_now_ns() - due_ns;
    if (late_ns > STALL_NS) {
        watch->stalled_ns += late_ns;
        watch->last_slow_look_ns += late_ns; /* so that no sample counts it again */
    }
    return ready;
}

/* See sandbox_host_settle. It comes before any ruling, so the leader is still the only thread. */
static void give_all_cores(struct watched_run *watch)
{
    const struct supervisor *supervisor = watch->supervisor;
    if (!watch->has_all_cores && supervisor->spawner.listener >= 0)
        sched_setaffinity(watch->start->pid, sizeof supervisor->cores, &supervisor->cores);
    watch->has_all_cores = true;
}

static enum sandbox_ending await_ending(struct watched_run *watch)
{
    struct supervisor *supervisor = watch->supervisor;
    enum {
        CHILDREN,
        CALLS,
        EVENTS,
        SERVER
    };
    struct pollfd sources[] = {
        [CHILDREN] = {.fd = supervisor->child_signals, .events = POLLIN},
        [CALLS] = {.fd = supervisor->spawner.listener, .events = POLLIN},
        [EVENTS] = {.fd = supervisor->spawner.events, .events = POLLIN},
        [SERVER] = {.fd = watch->start->channel, .events = POLLIN},
    };
    for (;;) {
        if (await_look(watch, sources, COUNT_OF(sources)) < 0)
            continue;
        if (sources[CHILDREN].revents && leader_has_exited(watch))
            return ENDED_BY_ITSELF;
        if (sources[EVENTS].revents) {
            supervisor->abandoned = spawner_next_event(&supervisor->spawner).kind == EVENT_CLOSED;
            return ENDED_ON_REQUEST;
        }
        if (sources[SERVER].revents && fork_server_adopt(&supervisor->server, watch->start))
            return ENDED_AS_READY;
        if (sources[SERVER].revents)
            sources[SERVER].fd = -1; /* it may yet say why not */
        give_all_cores(watch);
        if (sources[CALLS].revents & POLLIN)
            calls_answer(&watch->calls, supervisor->spawner.listener);

        int64_t now_ns = clock_now_ns();
        enum sandbox_ending ending = now_ns - watch->last_look_ns < look_interval_ns(watch)
                                         ? ENDED_BY_ITSELF
                                         : look(watch, now_ns);
        if (ending != ENDED_BY_ITSELF)
            return ending;
    }
}

static void hear_last_words(const struct watched_run *watch)
{
    kill(watch->start->pid, SIGABRT);

    /* A handler ends by raising the signal again, which comes to us as a call. */
    struct pollfd sources[] = {{.fd = watch->supervisor->child_signals, .events = POLLIN},
                               {.fd = watch->supervisor->spawner.listener, .events = POLLIN}};
    poll(sources, COUNT_OF(sources), LAST_WORDS_MS);
}

static enum sandbox_shortage find_shortage(const struct watched_run *watch, bool wrote)
{
    /* These limits are the run's own, and it has passed them whatever else it lacked. */
    const struct sandbox_usage *usage = &watch->usage;
    if (usage->written_bytes > watch->limits->written_bytes || usage->ending == ENDED_FOR_MEMORY)
        return SHORTAGE_NONE;
    if (watch->calls.shortage != SHORTAGE_NONE)
        return watch->calls.shortage;
    if (wrote && watch->disk_was_full)
        return SHORTAGE_OF_DISK;
    const struct run_activity activity = {.made_files = wrote,
                                          .made_tasks = watch->calls.last_grant_ns > 0};
    return shortage_of_rlimit(watch->limits, usage, activity);
}

/* Whether the machine ran out of memory and killed a program that kept within its limit. */
static bool was_killed_by_host(const struct watched_run *watch)
{
    const struct sandbox_usage *usage = &watch->usage;
    if (usage->ending != ENDED_BY_ITSELF || usage->signal != SIGKILL)
        return false;
    int64_t before = watch->supervisor->oom_kills;
    watch->supervisor->oom_kills = census_oom_kills();
    return watch->supervisor->oom_kills != before &&
           usage->memory_bytes <= watch->limits->memory_bytes;
}

int watch_run(struct supervisor *supervisor, struct event *start, struct reply *reply,
              struct error *error)
{
    struct watched_run watch = {
        .supervisor = supervisor,
        .start = start,
        .limits = &start->request.limits,
        .calls = {.leader = start->pid,
                  .processes = supervisor->processes,
                  .scratch = &supervisor->scratch,
                  .alarms_restart = start->request.limits.alarms_restart,
                  .overlooks_shortage = start->request.limits.overlooks_shortage},
        .last_look_ns = start->started_ns,
        .last_slow_look_ns = start->started_ns,
    };
    struct sandbox_usage *usage = &watch.usage;
    event_drop_streams(start);
    usage->ending = await_ending(&watch);
    if (usage->ending == ENDED_AS_READY) {
        reply->usage = *usage;
        return 0;
    }
    usage->wall_ns = clock_now_ns() - start->started_ns;
    if (usage->ending == ENDED_FOR_MEMORY && watch.limits->abort_first)
        hear_last_words(&watch);

    /* No process can leave the group, and every orphan becomes our child. */
    kill(-start->pid, SIGKILL);
    while (reap(&watch, -start->pid)) {
    }

    raise_to(&usage->cpu_ns, watch.reaped_cpu_ns);
    usage->waited_ns = waited_ns(&watch);
    usage->starved = usage->waited_ns > usage->wall_ns / 4;
    usage->process_denied = watch.calls.process_denied;
    usage->sought_output = watch.calls.sought_output;
    usage->alarm_met_rulings =
        watch.calls.alarm_interrupts && (watch.calls.made_files || watch.calls.last_grant_ns > 0);
    reply->scratch_changed =
        scratch_changed(&supervisor->scratch) || temporary_changed(&supervisor->temporary);
    bool wrote = reply->scratch_changed || watch.calls.made_files;
    if (wrote && usage->ending != ENDED_FOR_WRITING) {
        measure_writing(&watch, 0);
        look_at_disk(&watch);
    }
    usage->stack_was_cut = shortage_cuts_stack(watch.limits);
    usage->shortage = find_shortage(&watch, wrote);
    reply->usage = *usage;
    if (was_killed_by_host(&watch))
        return error_system(error, "the machine ran out of memory and killed the program");
    return 0;
}
