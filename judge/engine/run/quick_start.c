/* Decides from a program's own runs whether a quick start is safe for it, and worth a try. */
#include "engine/run/quick_start.h"

#include <sys/param.h>

#include "base/clock.h"
#include "base/text.h"
#include "sandbox/capture.h"

enum {
    /* These show that the program starts in the plain way, and that more small cases may come. */
    EASY_RUNS_FIRST = 4
};

/* A start is a small part of a longer run, and this is the most that a repeat wastes. */
#define EASY_CPU_NS (250 * NS_PER_MS)
#define SERVER_CPU_NS (2 * EASY_CPU_NS)

static int64_t easy_cpu_ns(int64_t limit_ns)
{
    return MIN(limit_ns / 4, EASY_CPU_NS);
}

/* The judge's own variables differ from run to run, and no interpreter reads them as it starts. */
static void pick_variables(const struct launch *launch, bool judges, struct strlist *picked)
{
    ARRAY_EACH (variable, &launch->environment) {
        if (text_starts_with(*variable, "JUDGE_") == judges)
            strlist_add(picked, *variable);
    }
}

static int start_server(struct sandbox *sandbox, const struct launch *launch,
                        struct sandbox_limits limits, bool *ready, struct error *error)
{
    AUTO(strlist) environment = {0};
    pick_variables(launch, false, &environment);
    limits.cpu_ns = SERVER_CPU_NS;
    limits.wall_ns = 2 * SERVER_CPU_NS;
    const struct sandbox_command server = {.start = START_SERVER,
                                           .argv = &launch->fork_server,
                                           .environment = &environment,
                                           .limits = limits};
    return capture_start_server(sandbox, &server, ready, error);
}

int quick_start_prepare(struct start_history *history, struct sandbox *sandbox,
                        const struct launch *launch, struct sandbox_command *command,
                        struct launch *room, struct error *error)
{
    if (history->given_up || history->easy_runs < EASY_RUNS_FIRST)
        return 0;
    bool forks = launch->fork_server.count > 0;
    bool ready = true;
    if (forks && start_server(sandbox, launch, command->limits, &ready, error) < 0)
        return -1;
    if (!ready) {
        quick_start_give_up(history);
        return 0;
    }
    if (forks) {
        pick_variables(launch, true, &room->environment);
        command->start = START_FORK;
        command->environment = &room->environment;
    } else {
        strlist_add_all(&room->argv, &launch->quick_run);
    }
    for (size_t i = launch->first_argument; i < launch->argv.count; i++)
        strlist_add(&room->argv, launch->argv.items[i]);
    command->argv = &room->argv;
    command->limits.cpu_ns = easy_cpu_ns(command->limits.cpu_ns);
    command->limits.wall_ns = 2 * command->limits.cpu_ns;
    command->limits.overlooks_shortage = true;
    return 0;
}

bool quick_start_note_run(struct start_history *history, const struct limits *limits,
                          const struct case_result *result)
{
    bool easy = result->verdict == VERDICT_AC && !result->stray_exit &&
                result->cpu_ns <= easy_cpu_ns(limits->cpu_ns) &&
                result->memory_bytes <= limits->memory_bytes / 2;
    if (!easy)
        history->easy_runs = 0;
    else if (history->easy_runs < EASY_RUNS_FIRST)
        history->easy_runs++;
    return easy;
}

/* If it passed, the program is slow, or minds the quick start, or fails at random. One that fails
 * at random must not get a second chance in every case. */
void quick_start_note_repeat(struct start_history *history, bool passed)
{
    history->easy_runs = 0;
    if (passed)
        quick_start_give_up(history);
}

void quick_start_give_up(struct start_history *history)
{
    history->given_up = true;
}
