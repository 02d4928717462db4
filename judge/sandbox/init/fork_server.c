/* Turns a fork of the server into a program like any other: our own child, in a process group of
 * its own, and under its own limits. The fork waits at a gate until that is done. */
#include "sandbox/init/fork_server.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/param.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/text.h"
#include "sandbox/init/calls.h"
#include "sandbox/init/census.h"
#include "sandbox/init/inheritance.h"

enum {
    ANSWER_MS = 5000,
    FORKING_PROCESSES = 3, /* the server, the one in the middle, and the program */
};

/* Returns -1 unless a number is waiting. */
static int64_t receive_number(int channel)
{
    char text[32] = "";
    int64_t number;
    bool received = recv(channel, text, sizeof text - 1, MSG_DONTWAIT) > 0;
    return received && text_to_integer(text, &number) ? number : -1;
}

/* It was given all the cores as it started, and its forks would inherit them. See
 * sandbox_host_settle. */
static void bring_home(pid_t pid)
{
    cpu_set_t home;
    if (sched_getaffinity(0, sizeof home, &home) == 0)
        sched_setaffinity(pid, sizeof home, &home);
}

bool fork_server_adopt(struct fork_server *server, struct event *start)
{
    int64_t start_cpu_ns = receive_number(start->channel);
    AUTO(census) census = {0};
    census_take(&census, start->pid, true);
    if (start_cpu_ns < 0 || census.threads != 1)
        return false;
    bring_home(start->pid);
    *server = (struct fork_server){
        .pid = start->pid,
        .channel = fd_take(&start->channel),
        .start_cpu_ns = start_cpu_ns,
        .start_memory_bytes = census.resident_bytes,
    };
    return true;
}

static int64_t await_number(const struct fork_server *server, int listener, struct calls *calls)
{
    struct pollfd sources[] = {{.fd = server->channel, .events = POLLIN},
                               {.fd = listener, .events = POLLIN}};
    while (poll(sources, COUNT_OF(sources), ANSWER_MS) > 0 && !sources[0].revents)
        calls_answer(calls, listener);
    return receive_number(server->channel);
}

/* Returns the id of a fork that waits at GATE and has become our child, or -1. */
static pid_t request_fork(const struct fork_server *server, int listener, const struct event *event,
                          int gate)
{
    const struct packet packet = {
        .body = event->words.data,
        .body_bytes = event->words.length,
        .fds = {event->streams[0], event->streams[1], event->streams[2], gate},
        .fd_count = 4,
    };
    struct calls calls = {
        .leader = server->pid, .processes = FORKING_PROCESSES, .overlooks_shortage = true};
    if (packet_send(server->channel, &packet) < 0)
        return -1;
    pid_t pid = (pid_t)await_number(server, listener, &calls);
    if (pid <= 0 || await_number(server, listener, &calls) != 0)
        return -1;
    return pid != server->pid && getpgid(pid) == server->pid ? pid : -1;
}

static bool start_fork(const struct fork_server *server, int listener, struct event *event)
{
    int gate[2];
    if (server->pid == 0 || pipe2(gate, O_CLOEXEC) < 0)
        return false;
    AUTO_CLOSE int waiting_end = gate[0];
    AUTO_CLOSE int opening_end = gate[1];
    event->started_ns = clock_now_ns();
    event->pid = request_fork(server, listener, event, waiting_end);
    if (event->pid < 0 || inheritance_limit_run(event->pid, &event->request) < 0 ||
        setpgid(event->pid, event->pid) < 0)
        return false;

    /* Without the byte it exits at once, which is a failure like any other. */
    ssize_t written = write(opening_end, "", 1);
    (void)written;
    return true;
}

bool fork_server_fork(struct fork_server *server, int listener, struct event *event)
{
    bool started = start_fork(server, listener, event);
    if (!started)
        fork_server_end(server);
    return started;
}

void fork_server_charge(const struct fork_server *server, struct sandbox_usage *usage)
{
    usage->cpu_ns += server->start_cpu_ns;
    usage->wall_ns += server->start_cpu_ns;
    usage->memory_bytes = MAX(usage->memory_bytes, server->start_memory_bytes);
}

void fork_server_end(struct fork_server *server)
{
    if (server->pid == 0)
        return;
    kill(-server->pid, SIGKILL);
    while (waitpid(-server->pid, NULL, __WALL) > 0) {
    }
    fd_close(&server->channel);
    server->pid = 0;
}
