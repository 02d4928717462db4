/* Finds the best tier that works, by trying. Nothing less will do: on Ubuntu 24.04 a user namespace
 * can be made, and only a later step fails. */
#include "sandbox/host_internal.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/embed.h"
#include "base/file.h"
#include "base/text.h"
#include "base/workspace.h"
#include "sandbox/capture.h"
#include "sandbox/protocol.h"

#ifndef MFD_EXEC
#define MFD_EXEC 0x10U
#endif

EMBED(init_program, "embedded/init");

/* Not all of /usr, where problems may be installed or checked out. */
const char *const sandbox_system_paths[] = {
    "/bin",
    "/lib",
    "/lib32",
    "/lib64",
    "/usr/bin",
    "/usr/lib",
    "/usr/lib32",
    "/usr/lib64",
    "/usr/libexec",
    "/usr/include",
    "/usr/local/bin",
    "/usr/local/include",
    "/usr/local/lib",
    "/usr/share/zoneinfo",
    "/etc/alternatives",
    "/etc/ld.so.cache",
    "/etc/localtime",
    NULL,
};

static const char *const tier_names[TIER_COUNT] = {"namespaces", "landlock", "limits"};

const char *sandbox_tier_name(enum sandbox_tier tier)
{
    return tier_names[tier];
}

bool sandbox_tier_from_name(const char *name, enum sandbox_tier *tier)
{
    for (int i = 0; i < TIER_COUNT; i++) {
        if (text_equal(tier_names[i], name)) {
            *tier = (enum sandbox_tier)i;
            return true;
        }
    }
    return false;
}

static int create_executable_file(struct error *error)
{
    int fd = memfd_create("judge-init", MFD_CLOEXEC | MFD_EXEC);
    if (fd < 0 && errno == EINVAL) /* the flag is new in Linux 6.3 */
        fd = memfd_create("judge-init", MFD_CLOEXEC);
    return fd >= 0 ? fd : workspace_anonymous_file(error); /* vm.memfd_noexec may forbid it */
}

static int write_init_image(struct error *error)
{
    AUTO_CLOSE int writer = create_executable_file(error);
    if (writer < 0 || fd_write_all(writer, init_program, EMBED_SIZE(init_program), error) < 0)
        return error_wrap(error, "cannot store the sandbox's init");

    /* A file that is open for writing cannot be run, and the init's channel takes descriptor 3. */
    AUTO_FREE char *path = xasprintf("/proc/self/fd/%d", writer);
    AUTO_CLOSE int reader = fchmod(writer, 0500) < 0 ? -1 : open(path, O_RDONLY | O_CLOEXEC);
    int image = reader < 0 ? -1 : fcntl(reader, F_DUPFD_CLOEXEC, CHANNEL_FD + 1);
    return image < 0 ? error_errno(error, "cannot open %s (is /proc mounted?)", path) : image;
}

static int run_trivial_program(struct sandbox *sandbox, struct error *error)
{
    AUTO(strlist) argv = {0};
    strlist_split(&argv, "/bin/sh -c :", " ");
    const struct sandbox_command command = {
        .argv = &argv,
        .limits = {.cpu_ns = 10 * NS_PER_SECOND,
                   .wall_ns = 60 * NS_PER_SECOND,
                   .memory_bytes = 256 * MIB},
    };
    AUTO(capture) capture = {.input = -1, .cancel = -1, .output_limit = KIB};
    if (capture_run(sandbox, &command, &capture, error) < 0)
        return -1;
    if (capture.usage.signal != 0 || capture.usage.exit_code != 0)
        return error_system(error, "/bin/sh does not run in it: %s", buffer_text(&capture.errors));
    return 0;
}

static int try_policy(struct sandbox_host *host, struct error *error)
{
    buffer_release(&host->filter);
    buffer_release(&host->forking_filter);
    if (filter_compile(&host->policy, false, &host->filter, error) < 0)
        return -1;
    if (!host->policy.supervised &&
        filter_compile(&host->policy, true, &host->forking_filter, error) < 0)
        return -1;

    const struct sandbox_options options = {.scratch_bytes = MIB, .processes = 1};
    struct sandbox *sandbox = sandbox_new(host, &options, error);
    if (!sandbox || run_trivial_program(sandbox, error) < 0) {
        sandbox_free(sandbox);
        return -1;
    }
    sandbox_dismiss(sandbox);
    host->probe = sandbox;
    return 0;
}

static int try_tier(struct sandbox_host *host, enum sandbox_tier tier, struct error *error)
{
    host->policy.tier = tier;
    host->policy.supervised = true;
    if (try_policy(host, error) == 0)
        return 0;

    /* A process can have one supervisor only, and WSL and some container managers are one. The
     * landlock tier cannot do without. */
    if (tier == TIER_LANDLOCK || (error->code != EBUSY && error->code != EINVAL))
        return -1;
    host->policy.supervised = false;
    return try_policy(host, error);
}

struct sandbox_host *sandbox_host_try(enum sandbox_tier tier, struct error *error)
{
    struct sandbox_host *host = xcalloc(1, sizeof *host);
    sched_getaffinity(0, sizeof host->cores, &host->cores);
    host->first_core = (size_t)MAX(sched_getcpu(), 0);
    host->init_image = write_init_image(error);
    int status = host->init_image;
    if (status >= 0 && getrandom(&host->policy.password, sizeof host->policy.password, 0) < 0)
        status = error_errno(error, "cannot get random bytes");
    if (status >= 0 && try_tier(host, tier, error) == 0)
        return host;
    sandbox_host_free(host);
    return NULL;
}

struct sandbox_host *sandbox_host_new(enum sandbox_tier best, enum sandbox_tier worst,
                                      struct error *error)
{
    workspace_sweep(NULL);
    for (enum sandbox_tier tier = best; tier <= worst; tier++) {
        struct sandbox_host *host = sandbox_host_try(tier, error);
        if (host) {
            error_release(error);
            return host;
        }
    }
    error_add_context(error, "the %s sandbox does not work here (see `judge doctor`)",
                      tier_names[worst]);
    return NULL;
}

void sandbox_host_free(struct sandbox_host *host)
{
    if (!host)
        return;
    sandbox_free(host->probe);
    fd_close(&host->init_image);
    buffer_release(&host->filter);
    buffer_release(&host->forking_filter);
    free(host);
}

enum sandbox_tier sandbox_host_tier(const struct sandbox_host *host)
{
    return host->policy.tier;
}

bool sandbox_host_supervises(const struct sandbox_host *host)
{
    return host->policy.supervised;
}
