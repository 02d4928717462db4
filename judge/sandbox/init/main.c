/* The init of a sandbox: a small program of its own, which the judge carries inside itself.
 *
 * It is apart from the judge for two reasons. A process's peak memory starts at that of the one
 * that spawned it, so the spawner must be small. And it holds no test data that could leak.
 *
 * It has two threads, because the filter, Landlock and capabilities all belong to a thread. The
 * spawner is confined once, and every program inherits that at no cost. The supervisor, which is
 * the main thread, stays free to watch and end programs and to rule on their system calls. */
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <unistd.h>

#include "base/file.h"
#include "sandbox/init/inheritance.h"
#include "sandbox/init/landlock.h"
#include "sandbox/init/mounts.h"
#include "sandbox/init/namespaces.h"
#include "sandbox/init/watch.h"

struct init_plan {
    struct setup_request request;
    struct buffer filter;
    struct strlist visible;
};

static void send_reply(struct reply *reply, char *text, int fd)
{
    const struct packet packet = {
        .head = reply,
        .head_bytes = sizeof *reply,
        .body = text,
        .body_bytes = text ? strlen(text) : 0,
        .fds = {fd},
        .fd_count = fd >= 0,
    };
    /* If the judge has gone, the spawner is about to say so. */
    packet_send(CHANNEL_FD, &packet);
}

static void send_error(const struct error *error)
{
    struct reply reply = {.failed = true, .error_code = error->code, .scratch_changed = true};
    send_reply(&reply, error->message, -1);
}

static void send_scratch(const struct scratch *scratch)
{
    send_reply(&(struct reply){0}, scratch->path, scratch->fd);
}

static int receive_plan(struct init_plan *plan, struct error *error)
{
    AUTO_FREE char *body = xmalloc(CHANNEL_BODY_BYTES + 1);
    struct packet packet = {
        .head = &plan->request, .head_bytes = sizeof plan->request, .body = body};
    if (packet_receive(CHANNEL_FD, &packet) < 0)
        return error_errno(error, "cannot receive the sandbox's plan");
    size_t filter_bytes = plan->request.filter_bytes;
    buffer_append(&plan->filter, body, filter_bytes);
    packet_read_strings(body + filter_bytes, packet.body_bytes - filter_bytes, &plan->visible);
    return 0;
}

static int open_child_signals(struct error *error)
{
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGCHLD);
    int fd = signalfd(-1, &signals, SFD_CLOEXEC | SFD_NONBLOCK);
    if (fd < 0 || prctl(PR_SET_CHILD_SUBREAPER, 1) < 0)
        return error_errno(error, "cannot watch for child processes");
    return fd;
}

static int make_writable_folders(struct supervisor *supervisor, const struct setup_request *request,
                                 struct error *error)
{
    if (request->policy.tier != TIER_NAMESPACES)
        return scratch_init(&supervisor->scratch, error);
    if (temporary_mount(&supervisor->temporary, request->scratch_bytes, error) < 0)
        return -1;
    return scratch_mount(&supervisor->scratch, SCRATCH_MOUNT_POINT, request->scratch_bytes, error);
}

static int set_up(struct supervisor *supervisor, const struct init_plan *plan, struct error *error)
{
    const struct setup_request *request = &plan->request;
    bool namespaces = request->policy.tier == TIER_NAMESPACES;
    if (namespaces && (mounts_enter_root(&plan->visible, error) < 0 ||
                       namespaces_settle(request->processes, error) < 0))
        return -1;
    if (make_writable_folders(supervisor, request, error) < 0)
        return -1;

    AUTO_CLOSE int ruleset = -1;
    if (request->policy.tier == TIER_LANDLOCK) {
        ruleset = landlock_make_ruleset(&plan->visible, supervisor->scratch.path, error);
        if (ruleset < 0)
            return -1;
    }

    /* Programs have our user id. This closes our memory and descriptors to them. */
    if (prctl(PR_SET_DUMPABLE, 0) < 0)
        return error_errno(error, "cannot protect the init");
    supervisor->processes = request->processes;
    supervisor->cores = request->cores;
    supervisor->oom_kills = census_oom_kills();
    supervisor->child_signals = open_child_signals(error);
    if (supervisor->child_signals < 0)
        return -1;
    return spawner_start(&supervisor->spawner, &request->policy, &plan->filter, ruleset, error);
}

static void serve_run(struct supervisor *supervisor, struct event *event, struct error *error)
{
    struct fork_server *server = &supervisor->server;
    struct reply reply = {0};
    if (event->request.start == START_SERVER)
        fork_server_end(server);
    if (event->kind == EVENT_FORK && !fork_server_fork(server, supervisor->spawner.listener, event))
        reply.usage = (struct sandbox_usage){.ending = ENDED_ON_REQUEST, .signal = SIGKILL};
    else if (watch_run(supervisor, event, &reply, error) < 0)
        return;
    else if (event->kind == EVENT_FORK)
        fork_server_charge(server, &reply.usage);
    reply.has_server = server->pid != 0;
    event_release(event);
    send_reply(&reply, NULL, -1);
}

static void serve_requests(struct supervisor *supervisor)
{
    while (!supervisor->abandoned) {
        AUTO(error) error = {0};
        AUTO(event) event = spawner_next_event(&supervisor->spawner);
        switch (event.kind) {
        case EVENT_STARTED:
        case EVENT_FORK:
            serve_run(supervisor, &event, &error);
            break;
        case EVENT_FAILED:
            SWAP(error, event.error);
            break;
        case EVENT_RESET:
            if (temporary_reset(&supervisor->temporary, &error) == 0 &&
                scratch_reset(&supervisor->scratch, &error) == 0)
                send_scratch(&supervisor->scratch);
            break;
        case EVENT_STOP: /* it crossed with the end of the run */
            break;
        case EVENT_CLOSED:
            supervisor->abandoned = true;
            break;
        }
        if (error.kind != ERROR_NONE)
            send_error(&error);
    }
}

static int supervise(void *plan)
{
    AUTO(error) error = {0};
    struct supervisor supervisor = {0};
    if (set_up(&supervisor, plan, &error) < 0) {
        send_error(&error);
    } else {
        send_scratch(&supervisor.scratch);
        serve_requests(&supervisor);
    }
    fork_server_end(&supervisor.server);
    scratch_release(&supervisor.scratch);
    _exit(error.kind == ERROR_NONE ? EXIT_SUCCESS : EXIT_FAILURE);
}

int main(void)
{
    prctl(PR_SET_NAME, "judge-init");
    AUTO(error) error = {0};
    struct init_plan plan = {0};
    if (receive_plan(&plan, &error) == 0 && inheritance_prepare(&error) == 0) {
        if (plan.request.policy.tier != TIER_NAMESPACES)
            return supervise(&plan);
        if (namespaces_run(supervise, &plan, &error) == 0)
            return EXIT_SUCCESS;
    }
    send_error(&error);
    return EXIT_FAILURE;
}
