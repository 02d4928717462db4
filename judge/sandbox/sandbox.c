/* The judge's side of a sandbox: starts its init, and talks to it. */
#include "sandbox/sandbox.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"
#include "base/tree.h"
#include "sandbox/host_internal.h"
#include "sandbox/image.h"
#include "sandbox/protocol.h"

struct sandbox {
    pid_t init;
    int channel;
    int scratch;
    char *scratch_path;
    bool scratch_used; /* it is no longer as new */
    char *reply_body;
    char *program; /* the path of the one that was started last */

    /* The request that started its fork server; empty if there is none. */
    struct buffer server_body;
    int64_t server_stack_bytes;
};

static int spawn_init(struct sandbox *sandbox, int image, struct error *error)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) < 0)
        return error_errno(error, "cannot make a socket pair");
    sandbox->channel = ends[0];
    AUTO_CLOSE int init_end = ends[1];

    AUTO(strlist) argv = {0};
    AUTO(strlist) environment = {0};
    const char *temporary = getenv("TMPDIR");
    strlist_add(&argv, "judge-init");
    strlist_addf(&environment, "TMPDIR=%s", temporary ? temporary : "");
    AUTO_FREE char *path = xasprintf("/proc/self/fd/%d", image);

    /* In a session of its own, Ctrl-C does not reach it. It sees the channel close, and cleans
     * up. */
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, init_end, CHANNEL_FD);
    int code =
        posix_spawn(&sandbox->init, path, &actions, &attributes, argv.items, environment.items);
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
    errno = code;
    return code ? error_errno(error, "cannot start the sandbox's init") : 0;
}

static int channel_error(struct error *error)
{
    if (errno == EPIPE || errno == ECONNRESET)
        return error_system(error, "the sandbox's init has died");
    if (errno == E2BIG)
        return error_system(error, "the command and its environment are longer than %d KiB",
                            CHANNEL_BODY_BYTES / 1024);
    return error_errno(error, "cannot talk to the sandbox's init");
}

static int send_request(struct sandbox *sandbox, const struct packet *packet, struct error *error)
{
    return packet_send(sandbox->channel, packet) < 0 ? channel_error(error) : 0;
}

static int receive_reply(struct sandbox *sandbox, struct reply *reply, struct error *error)
{
    struct packet packet = {
        .head = reply, .head_bytes = sizeof *reply, .body = sandbox->reply_body};
    if (packet_receive(sandbox->channel, &packet) < 0)
        return channel_error(error);
    if (packet.fd_count > 0) {
        fd_close(&sandbox->scratch);
        sandbox->scratch = packet.fds[0];
    }
    if (!reply->failed)
        return 0;
    error_set(error, ERROR_SYSTEM, "%s", packet.body);
    error->code = reply->error_code;
    return -1;
}

static int set_up(struct sandbox *sandbox, const struct sandbox_host *host,
                  const struct sandbox_options *options, struct error *error)
{
    bool forking = !host->policy.supervised && options->processes > 1;
    const struct buffer *filter = forking ? &host->forking_filter : &host->filter;
    struct setup_request request = {
        .policy = host->policy,
        .filter_bytes = filter->length,
        .scratch_bytes = options->scratch_bytes,
        .processes = options->processes,
        .cores = host->cores,
    };
    AUTO(buffer) body = {0};
    buffer_append(&body, filter->data, filter->length);
    for (const char *const *path = sandbox_system_paths; *path; path++)
        buffer_append(&body, *path, strlen(*path) + 1);
    if (options->visible)
        packet_add_strings(&body, options->visible);

    const struct packet packet = {.head = &request,
                                  .head_bytes = sizeof request,
                                  .body = body.data,
                                  .body_bytes = body.length};
    struct reply reply;
    if (send_request(sandbox, &packet, error) < 0 || receive_reply(sandbox, &reply, error) < 0)
        return -1;
    sandbox->scratch_path = xstrdup(sandbox->reply_body);
    return 0;
}

struct sandbox *sandbox_new(struct sandbox_host *host, const struct sandbox_options *options,
                            struct error *error)
{
    struct sandbox *sandbox = xmalloc(sizeof *sandbox);
    *sandbox = (struct sandbox){
        .channel = -1, .scratch = -1, .reply_body = xmalloc(CHANNEL_BODY_BYTES + 1)};
    if (spawn_init(sandbox, host->init_image, error) == 0 &&
        set_up(sandbox, host, options, error) == 0)
        return sandbox;
    sandbox_free(sandbox);
    return NULL;
}

void sandbox_dismiss(struct sandbox *sandbox)
{
    fd_close(&sandbox->scratch);
    fd_close(&sandbox->channel);
}

void sandbox_free(struct sandbox *sandbox)
{
    if (!sandbox)
        return;
    sandbox_dismiss(sandbox);
    if (sandbox->init > 0)
        TEMP_FAILURE_RETRY(waitpid(sandbox->init, NULL, 0));
    free(sandbox->scratch_path);
    free(sandbox->reply_body);
    free(sandbox->program);
    buffer_release(&sandbox->server_body);
    free(sandbox);
}

const char *sandbox_scratch_path(const struct sandbox *sandbox)
{
    return sandbox->scratch_path;
}

int sandbox_scratch(struct sandbox *sandbox)
{
    sandbox->scratch_used = true;
    return sandbox->scratch;
}

int sandbox_reset(struct sandbox *sandbox, struct error *error)
{
    if (!sandbox->scratch_used)
        return 0;
    struct request request = {.kind = REQUEST_RESET};
    const struct packet packet = {.head = &request, .head_bytes = sizeof request};
    struct reply reply;
    if (send_request(sandbox, &packet, error) < 0 || receive_reply(sandbox, &reply, error) < 0)
        return -1;
    sandbox->scratch_used = false;
    return 0;
}

/* A judge that is root has put files in a scratch folder that belongs to the unprivileged user. */
static int hand_over_scratch(const struct sandbox *sandbox, struct error *error)
{
    struct stat status;
    if (fstat(sandbox->scratch, &status) < 0)
        return error_errno(error, "cannot examine the scratch folder");
    if (status.st_uid == geteuid())
        return 0;
    return tree_set_owner(sandbox->scratch, status.st_uid, status.st_gid, error);
}

static void write_body(const struct sandbox *sandbox, const struct sandbox_command *command,
                       struct buffer *body)
{
    const char *scratch = sandbox->scratch_path;
    const char *folder = command->folder ? command->folder : scratch;
    buffer_append_text(body, command->start == START_SERVER ? "/" : folder);
    buffer_append_char(body, '\0');
    if (command->start == START_FORK) {
        packet_add_strings(body, command->environment);
        buffer_append_char(body, '\0');
        packet_add_strings(body, command->argv);
        return;
    }
    packet_add_strings(body, command->argv);
    if (command->environment)
        packet_add_strings(body, command->environment);
    AUTO(strlist) folders = {0};
    strlist_addf(&folders, "HOME=%s", scratch);
    strlist_addf(&folders, "TMPDIR=%s", scratch);
    packet_add_strings(body, &folders);
}

void sandbox_keep_server(struct sandbox *sandbox, const struct sandbox_command *command)
{
    buffer_release(&sandbox->server_body);
    write_body(sandbox, command, &sandbox->server_body);
    sandbox->server_stack_bytes = sandbox_stack_bytes(&command->limits);
}

bool sandbox_has_server(const struct sandbox *sandbox, const struct sandbox_command *command)
{
    AUTO(buffer) body = {0};
    write_body(sandbox, command, &body);
    return buffers_equal(&body, &sandbox->server_body) &&
           sandbox_stack_bytes(&command->limits) == sandbox->server_stack_bytes;
}

int sandbox_start(struct sandbox *sandbox, const struct sandbox_command *command,
                  const int streams[3], struct error *error)
{
    struct request request = {.kind = REQUEST_RUN,
                              .start = command->start,
                              .argument_count = command->argv->count,
                              .limits = command->limits};
    if (sandbox->scratch_used) {
        if (hand_over_scratch(sandbox, error) < 0)
            return -1;
        request.prepared_bytes = tree_measure(sandbox->scratch).bytes;
    }

    AUTO(buffer) body = {0};
    write_body(sandbox, command, &body);
    if (command->start != START_FORK)
        replace_take(&sandbox->program, xstrdup(command->argv->items[0]));
    if (command->start == START_SERVER)
        buffer_release(&sandbox->server_body);

    const struct packet packet = {
        .head = &request,
        .head_bytes = sizeof request,
        .body = body.data,
        .body_bytes = body.length,
        .fds = {streams[0], streams[1], streams[2]},
        .fd_count = 3,
    };
    return send_request(sandbox, &packet, error);
}

int sandbox_poll_fd(const struct sandbox *sandbox)
{
    return sandbox->channel;
}

void sandbox_stop(struct sandbox *sandbox)
{
    /* If the init has gone, sandbox_wait says so. */
    struct request request = {.kind = REQUEST_STOP};
    packet_send(sandbox->channel, &(struct packet){.head = &request, .head_bytes = sizeof request});
}

int sandbox_wait(struct sandbox *sandbox, struct sandbox_usage *usage, struct error *error)
{
    struct reply reply = {.scratch_changed = true};
    int status = receive_reply(sandbox, &reply, error);
    sandbox->scratch_used |= reply.scratch_changed;
    if (!reply.has_server)
        buffer_release(&sandbox->server_body);
    *usage = reply.usage;
    if (usage->signal == SIGSEGV)
        usage->refused_bytes = image_refused_bytes(sandbox->scratch, sandbox->program);
    return status;
}
