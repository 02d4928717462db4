/* The spawner thread. */
#include "sandbox/init/spawner.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <pthread.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/sysinfo.h>
#include <sys/wait.h>

#include "base/clock.h"
#include "base/file.h"
#include "sandbox/init/capabilities.h"
#include "sandbox/init/inheritance.h"
#include "sandbox/init/landlock.h"

enum {
    THREAD_STACK_BYTES = 256 * 1024,
    CHILD_STACK_BYTES = 32 * 1024
};

#define NO_EVENT ((struct event){.streams = {-1, -1, -1}, .channel = -1})

struct thread {
    struct filter_policy policy;
    const struct buffer *filter;
    int ruleset;
    int events;
    int listener;
    rlim_t largest_stack_bytes;
};

/* What the child needs. It shares our memory until it calls exec, so it can answer in `failure`. */
struct child_setup {
    const struct thread *thread;
    const struct request *request;
    const int *streams;
    int channel; /* for a fork server, or -1 */
    const char *folder;
    char *const *argv;
    char *const *environment;
    int failure;
};

static int confine(struct thread *thread, struct error *error)
{
    if (capabilities_keep(0) < 0 || prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) < 0)
        return error_errno(error, "cannot give up privileges");
    if (thread->ruleset >= 0 && landlock_enforce(thread->ruleset, error) < 0)
        return -1;

    const struct sock_fprog program = {
        .len = (unsigned short)(thread->filter->length / sizeof(struct sock_filter)),
        .filter = (struct sock_filter *)(void *)thread->filter->data,
    };
    /* Without the first flag, older kernels slow a filtered program down to guard it against
     * speculation, and its time would differ from a bare run's. */
    unsigned long flags = SECCOMP_FILTER_FLAG_SPEC_ALLOW |
                          (thread->policy.supervised ? SECCOMP_FILTER_FLAG_NEW_LISTENER : 0);
    long result = syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags, &program);
    if (result < 0)
        return error_errno(error, "cannot install the system call filter");
    thread->listener = thread->policy.supervised ? (int)result : -1;
    return 0;
}

static int apply_limits(const struct child_setup *launch)
{
    const struct sandbox_limits *limits = &launch->request->limits;

    /* A program may raise this limit, as contest code often does. */
    rlim_t stack_bytes = (rlim_t)sandbox_stack_bytes(limits);
    if (stack_bytes > launch->thread->largest_stack_bytes)
        stack_bytes = launch->thread->largest_stack_bytes;
    if (inheritance_limit(RLIMIT_STACK, stack_bytes, false) < 0)
        return -1;

    /* Those of a server would bind all of its forks. */
    return launch->request->start == START_SERVER ? 0 : inheritance_limit_run(0, launch->request);
}

/* Between clone and exec. It may make only async-signal-safe calls, and none that the filter sends
 * to the supervisor, which does not know of it yet. */
static int become_program(void *argument)
{
    struct child_setup *launch = argument;
    sigset_t none;
    sigemptyset(&none);

    bool ready = syscall(SYS_setpgid, 0, 0, launch->thread->policy.password) == 0 &&
                 prctl(PR_SET_PDEATHSIG, (unsigned long)SIGKILL) == 0 &&
                 chdir(launch->folder) == 0 && apply_limits(launch) == 0;
    for (int fd = STDIN_FILENO; ready && fd <= STDERR_FILENO; fd++)
        ready = dup2(launch->streams[fd], fd) == fd;
    if (ready && launch->channel >= 0)
        ready = dup2(launch->channel, CHANNEL_FD) == CHANNEL_FD;
    if (ready && sigprocmask(SIG_SETMASK, &none, NULL) == 0)
        execve(launch->argv[0], launch->argv, launch->environment);
    launch->failure = errno;
    _exit(EXIT_FAILURE);
}

static int start_program(const struct thread *thread, const struct packet *packet,
                         struct event *event)
{
    static char stack[CHILD_STACK_BYTES] __attribute__((aligned(64)));
    AUTO(strlist) strings = {0};
    AUTO(strlist) argv = {0};
    packet_read_strings(packet->body, packet->body_bytes, &strings);
    for (size_t i = 1; i <= event->request.argument_count; i++)
        strlist_add(&argv, strings.items[i]);
    int ends[2] = {-1, -1};
    if (event->request.start == START_SERVER &&
        socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) < 0)
        return error_errno(&event->error, "cannot make a socket pair");
    event->channel = ends[0];
    AUTO_CLOSE int server_end = ends[1];
    struct child_setup launch = {
        .thread = thread,
        .request = &event->request,
        .streams = event->streams,
        .channel = server_end,
        .folder = strings.items[0],
        .argv = argv.items,
        .environment = strings.items + 1 + argv.count,
    };

    event->started_ns = clock_now_ns();
    event->pid = clone(become_program, stack + sizeof stack, CLONE_VM | CLONE_VFORK | SIGCHLD,
                       &launch, thread->policy.password, NULL, NULL);
    if (event->pid < 0)
        return error_errno(&event->error, "cannot start a process");
    if (launch.failure == 0)
        return 0;
    waitpid(event->pid, NULL, 0);
    errno = launch.failure;
    return error_errno(&event->error, "cannot run %s", strings.items[1]);
}

void event_drop_streams(struct event *event)
{
    fd_close(&event->streams[STDIN_FILENO]);
    if (event->request.limits.peer_wait_ns == 0)
        return;
    fd_close(&event->streams[STDOUT_FILENO]);
    fd_close(&event->streams[STDERR_FILENO]);
}

void event_release(struct event *event)
{
    for (size_t i = 0; i < COUNT_OF(event->streams); i++)
        fd_close(&event->streams[i]);
    fd_close(&event->channel);
    buffer_release(&event->words);
    error_release(&event->error);
}

static enum event_kind serve_request(const struct thread *thread, struct event *event)
{
    static char body[CHANNEL_BODY_BYTES + 1];
    struct packet packet = {
        .head = &event->request, .head_bytes = sizeof event->request, .body = body};
    if (packet_receive(CHANNEL_FD, &packet) < 0)
        return EVENT_CLOSED;
    if (event->request.kind != REQUEST_RUN)
        return event->request.kind == REQUEST_STOP ? EVENT_STOP : EVENT_RESET;

    memcpy(event->streams, packet.fds, sizeof event->streams);
    if (event->request.start != START_FORK)
        return start_program(thread, &packet, event) < 0 ? EVENT_FAILED : EVENT_STARTED;
    buffer_append(&event->words, body, packet.body_bytes);
    return EVENT_FORK;
}

static bool post(const struct thread *thread, const struct event *event)
{
    return write(thread->events, event, sizeof *event) == sizeof *event;
}

static void *run_thread(void *argument)
{
    struct thread *thread = argument;
    struct event event = NO_EVENT;
    event.kind = confine(thread, &event.error) < 0 ? EVENT_FAILED : EVENT_STARTED;
    if (!post(thread, &event) || event.kind == EVENT_FAILED)
        return NULL;
    do {
        event = NO_EVENT;
        event.kind = serve_request(thread, &event);
    } while (post(thread, &event) && event.kind != EVENT_CLOSED);

    /* The end of this thread would kill the program, before the supervisor has dealt with it. */
    for (;;)
        pause();
}

/* A thread's stack is as large as the limit too, and the kernel refuses a mapping that is larger
 * than the machine's memory. */
static rlim_t largest_stack_bytes(void)
{
    struct sysinfo machine;
    return sysinfo(&machine) < 0 ? RLIM_INFINITY : (rlim_t)machine.totalram * machine.mem_unit / 2;
}

int spawner_start(struct spawner *spawner, const struct filter_policy *policy,
                  const struct buffer *filter, int ruleset, struct error *error)
{
    static struct thread thread;
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) < 0)
        return error_errno(error, "cannot make a pipe");
    spawner->events = ends[0];
    thread = (struct thread){
        .policy = *policy,
        .filter = filter,
        .ruleset = ruleset,
        .events = ends[1],
        .largest_stack_bytes = largest_stack_bytes(),
    };

    pthread_t id;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, THREAD_STACK_BYTES);
    errno = pthread_create(&id, &attributes, run_thread, &thread);
    if (errno != 0)
        return error_errno(error, "cannot start a thread");

    struct event confined = spawner_next_event(spawner);
    spawner->listener = thread.listener;
    *error = confined.error;
    return confined.kind == EVENT_STARTED ? 0 : -1;
}

struct event spawner_next_event(const struct spawner *spawner)
{
    struct event event;
    if (fd_read_full(spawner->events, &event, sizeof event) != sizeof event)
        abort();
    return event;
}
