/* Commands and their limits. */
#include "engine/run/launch.h"

#include <sys/param.h>

#include "base/clock.h"

enum {
    NEAR_PERCENT = 15,
    PERSON_SECONDS = 24 * 3600,
};

static int64_t margin_ns(int64_t limit_ns)
{
    return limit_ns / 100 * NEAR_PERCENT;
}

struct allowance allowance_for_language(struct limits limits, const struct language *language)
{
    limits.cpu_ns = (int64_t)((double)limits.cpu_ns * language->time_factor);
    return (struct allowance){.limits = limits, .language = language};
}

int64_t allowance_memory_bytes(const struct allowance *allowance)
{
    const struct language *language = allowance->language;
    return allowance->limits.memory_bytes + (language ? language->memory_allowance_mib * MIB : 0);
}

int64_t allowance_wall_ns(const struct allowance *allowance)
{
    if (allowance->waits_for_person)
        return PERSON_SECONDS * NS_PER_SECOND;
    return 2 * allowance->limits.cpu_ns + NS_PER_SECOND;
}

/* A run may go on past the limit, to tell one that is near it from one that is clearly slow. */
static int64_t usual_stop_ns(const struct allowance *allowance)
{
    return allowance->limits.cpu_ns + margin_ns(allowance->limits.cpu_ns);
}

static struct sandbox_limits allowance_for_sandbox(const struct allowance *allowance)
{
    return (struct sandbox_limits){
        .cpu_ns = MAX(usual_stop_ns(allowance), allowance->overrun_ns),
        .wall_ns = allowance_wall_ns(allowance),
        .memory_bytes = allowance_memory_bytes(allowance),
        .stack_bytes = allowance->stack_bytes,
        .written_bytes = allowance->limits.output_bytes,
        .abort_first = allowance->language && allowance->language->ask_for_traceback,
    };
}

bool allowance_is_near(const struct allowance *allowance, int64_t cpu_ns)
{
    return llabs(cpu_ns - allowance->limits.cpu_ns) <= margin_ns(allowance->limits.cpu_ns);
}

bool allowance_was_overrun(const struct allowance *allowance, int64_t cpu_ns)
{
    return allowance->overrun_ns > usual_stop_ns(allowance) && cpu_ns > usual_stop_ns(allowance);
}

void launch_init(struct launch *launch, const struct template_values *values)
{
    *launch = (struct launch){0};

    /* Of two settings of one variable, programs take the first. */
    template_expand(&values->toolchain->language->environment, values, &launch->environment);
    strlist_add(&launch->environment, values->toolchain->search_path);
    strlist_add(&launch->environment, "LANG=C.UTF-8");
}

void launch_release(struct launch *launch)
{
    strlist_release(&launch->argv);
    strlist_release(&launch->environment);
    strlist_release(&launch->fork_server);
    strlist_release(&launch->quick_run);
    free(launch->folder);
}

void launch_script(struct launch *launch, const char *path)
{
    strlist_split(&launch->argv, "/bin/sh|-c|exec \"$0\" \"$@\"", "|");
    strlist_add(&launch->argv, path);
}

struct sandbox_command launch_command(const struct launch *launch,
                                      const struct allowance *allowance)
{
    return (struct sandbox_command){
        .argv = &launch->argv,
        .environment = &launch->environment,
        .folder = launch->folder,
        .limits = allowance_for_sandbox(allowance),
    };
}
