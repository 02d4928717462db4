/* The spawner thread. */
#include "sandbox/init/spawner.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <pthread.h>
#include <signal.h>
#include <sys/prctl.h>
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

    /* RLIMIT_CPU can fire early, so it is only a distant backstop for the supervisor. */
    rlim_t cpu_seconds = (rlim_t)(2 * limits->cpu_ns / NS_PER_SECOND + 10);
    rlim_t file_bytes = (rlim_t)(launch->request->prepared_bytes + limits->written_bytes + 1);
    if (inheritance_limit(RLIMIT_STACK, stack_bytes, false) < 0 ||
        inheritance_limit(RLIMIT_CPU, cpu_seconds, true) < 0)
        return -1;
    return inheritance_limit(RLIMIT_FSIZE, file_bytes, true);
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
    struct child_setup launch = {
        .thread = thread,
        .request = &event->request,
        .streams = packet->fds,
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

static struct event serve_request(const struct thread *thread)
{
    static char body[CHANNEL_BODY_BYTES + 1];
    struct event event = {.outputs = {-1, -1}};
    struct packet packet = {
        .head = &event.request, .head_bytes = sizeof event.request, .body = body};
    if (packet_receive(CHANNEL_FD, &packet) < 0)
        return (struct event){.kind = EVENT_CLOSED};
    if (event.request.kind != REQUEST_RUN)
        return (struct event){.kind =
                                  event.request.kind == REQUEST_STOP ? EVENT_STOP : EVENT_RESET};

    event.kind = start_program(thread, &packet, &event) < 0 ? EVENT_FAILED : EVENT_STARTED;
    if (event.kind == EVENT_STARTED && event.request.limits.peer_wait_ns == 0) {
        event.outputs[0] = fd_take(&packet.fds[STDOUT_FILENO]);
        event.outputs[1] = fd_take(&packet.fds[STDERR_FILENO]);
    }
    for (size_t i = 0; i < packet.fd_count; i++)
        fd_close(&packet.fds[i]);
    return event;
}

static bool post(const struct thread *thread, const struct event *event)
{
    return write(thread->events, event, sizeof *event) == sizeof *event;
}

static void *run_thread(void *argument)
{
    struct thread *thread = argument;
    struct event event = {0};
    event.kind = confine(thread, &event.error) < 0 ? EVENT_FAILED : EVENT_STARTED;
    if (!post(thread, &event) || event.kind == EVENT_FAILED)
        return NULL;
    do
        event = serve_request(thread);
    while (post(thread, &event) && event.kind != EVENT_CLOSED);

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
