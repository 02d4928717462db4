/* Keeps a worker's sandboxes alive from one task to the next. */
#include "engine/pool/worker.h"

#include <poll.h>
#include <string.h>
#include <sys/stat.h>

static void discard(struct worker *worker, struct kept_sandbox *kept)
{
    if (kept->sandbox)
        sandbox_dismiss(kept->sandbox);
    sandbox_free(worker->dismissed);
    worker->dismissed = kept->sandbox;
    strlist_release(&kept->visible);
    *kept = (struct kept_sandbox){0};
}

static bool serves(const struct kept_sandbox *kept, const struct sandbox_options *options)
{
    return kept->sandbox && kept->scratch_bytes == options->scratch_bytes &&
           kept->processes == options->processes && strlist_equal(&kept->visible, options->visible);
}

static struct digest digest_inodes(const struct strlist *paths)
{
    struct hasher *hasher = hasher_new();
    ARRAY_EACH (path, paths) {
        struct stat status;
        hasher_add_integer(hasher, stat(*path, &status) == 0 ? (int64_t)status.st_ino : 0);
    }
    return hasher_finish(hasher);
}

/* A build that was evicted and made again has its old path, but the sandbox shows the old
 * folder. */
static bool is_current(struct kept_sandbox *kept, unsigned folder_lookups)
{
    if (kept->folder_lookups == folder_lookups)
        return true;
    kept->folder_lookups = folder_lookups;
    return strcmp(digest_inodes(&kept->visible).hex, kept->inodes.hex) == 0;
}

struct sandbox *worker_sandbox(struct worker *worker, const struct sandbox_options *options,
                               struct error *error)
{
    struct kept_sandbox *kept = worker->sandboxes;
    size_t index = 0;
    while (index < WORKER_SANDBOXES + worker->extra_sandboxes - 1 && !serves(&kept[index], options))
        index++;
    struct kept_sandbox chosen = kept[index];
    memmove(kept + 1, kept, index * sizeof *kept);
    *kept = chosen;

    unsigned folder_lookups = worker->shared->folder_lookups;
    if (serves(kept, options) && is_current(kept, folder_lookups))
        return sandbox_reset(kept->sandbox, error) < 0 ? NULL : kept->sandbox;
    discard(worker, kept);
    kept->inodes = digest_inodes(options->visible);
    kept->folder_lookups = folder_lookups;
    kept->sandbox = sandbox_new(worker->shared->host, options, error);
    strlist_add_all(&kept->visible, options->visible);
    kept->scratch_bytes = options->scratch_bytes;
    kept->processes = options->processes;
    return kept->sandbox;
}

void worker_make_room(struct worker *worker, size_t extra_sandboxes)
{
    if (extra_sandboxes > worker->extra_sandboxes)
        worker->extra_sandboxes = extra_sandboxes;
}

struct sandbox *worker_tool_sandbox(struct worker *worker, const struct strlist *visible,
                                    struct error *error)
{
    const struct sandbox_options options = {
        .visible = visible, .scratch_bytes = TOOL_SCRATCH_BYTES, .processes = TOOL_PROCESSES};
    return worker_sandbox(worker, &options, error);
}

void worker_drop_sandboxes(struct worker *worker)
{
    for (size_t i = 0; i < WORKER_SANDBOX_PLACES; i++)
        discard(worker, &worker->sandboxes[i]);
    sandbox_free(TAKE(worker->dismissed));
    workspace_release(&worker->fifos);
}

bool worker_is_cancelled(const struct worker *worker)
{
    return poll(&(struct pollfd){.fd = worker->cancel, .events = POLLIN}, 1, 0) > 0;
}

struct cancel_shield worker_shield(struct worker *worker)
{
    const struct cancel_shield shield = {worker, worker->cancel};
    worker->cancel = -1;
    return shield;
}

void cancel_shield_release(struct cancel_shield *shield)
{
    shield->worker->cancel = shield->cancel;
}

void worker_begin_alone(struct worker *worker)
{
    pthread_rwlock_unlock(&worker->shared->quiet);
    pthread_rwlock_wrlock(&worker->shared->quiet);
}

void worker_end_alone(struct worker *worker)
{
    pthread_rwlock_unlock(&worker->shared->quiet);
    pthread_rwlock_rdlock(&worker->shared->quiet);
}
