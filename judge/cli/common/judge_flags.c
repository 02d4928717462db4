/* The flags for limits, the sandbox and the choice of cases. */
#include "cli/common/judge_flags.h"

#include "base/clock.h"
#include "cli/common/background.h"
#include "cli/common/invocation.h"
#include "cli/common/message.h"
#include "model/case_patterns.h"

enum {
    MOST_JOBS = 1024,
    MOST_TOLERANCE = 1000000,
};

const struct flag flag_time = {
    .name = "time",
    .letter = 't',
    .kind = FLAG_NUMBER,
    .value_name = "SECONDS",
    .minimum = 0.001,
    .maximum = LIMIT_MOST_SECONDS,
    .help = "Limit the CPU time of a run",
};
const struct flag flag_memory = {
    .name = "memory",
    .letter = 'm',
    .kind = FLAG_INTEGER,
    .value_name = "MIB",
    .minimum = 1,
    .maximum = LIMIT_MOST_MIB,
    .help = "Limit its resident memory",
};
const struct flag flag_output_limit = {
    .name = "output-limit",
    .kind = FLAG_INTEGER,
    .value_name = "MIB",
    .minimum = 1,
    .maximum = LIMIT_MOST_MIB,
    .help = "Limit its stdout, stderr and files together",
};
const struct flag flag_processes = {
    .name = "processes",
    .kind = FLAG_INTEGER,
    .value_name = "N",
    .minimum = 1,
    .maximum = LIMIT_MOST_PROCESSES,
    .help = "Allow it N processes, counting itself",
};
const struct flag flag_jobs = {
    .name = "jobs",
    .letter = 'j',
    .kind = FLAG_INTEGER,
    .value_name = "N",
    .minimum = 1,
    .maximum = MOST_JOBS,
    .help = "Use N workers (default: what the machine allows)",
};
const struct flag flag_sandbox = {
    .name = "sandbox",
    .kind = FLAG_TEXT,
    .value_name = "TIER",
    .help = "Demand a tier: namespaces, landlock or limits",
};
const struct flag flag_no_cache = {.name = "no-cache", .help = "Neither read nor write the cache"};
const struct flag flag_no_quick_start = {
    .name = "no-quick-start", .help = "Start Python and Java in the plain way every time"};
const struct flag flag_no_diagnose = {
    .name = "no-diagnose",
    .help = "Do not look into why the first failing case failed",
};
const struct flag flag_samples = {.name = "samples", .help = "Judge the samples only"};
const struct flag flag_case = {
    .name = "case",
    .kind = FLAG_TEXT,
    .value_name = "GLOB",
    .help = "Judge the matching cases or groups; may be repeated",
};
const struct flag flag_checker = {
    .name = "checker",
    .kind = FLAG_TEXT,
    .value_name = "FILE",
    .help = "Check outputs with this testlib or Kattis program",
};
const struct flag flag_match = {
    .name = "match",
    .kind = FLAG_TEXT,
    .value_name = "MODE",
    .help = "Match tokens, lines, exact, contains, regex or numbers",
};
const struct flag flag_tolerance = {
    .name = "tolerance",
    .kind = FLAG_NUMBER,
    .value_name = "X",
    .minimum = 0,
    .maximum = MOST_TOLERANCE,
    .help = "Accept numbers within X, absolute or relative",
};

int judge_flags_override_checking(const struct invocation *invocation, struct package *package,
                                  struct error *error)
{
    const char *checker = flag_text(invocation, &flag_checker);
    const char *match = flag_text(invocation, &flag_match);
    if ((checker && package_use_checker(package, checker, error) < 0) ||
        (match && package_use_match(package, match, error) < 0))
        return -1;
    if (!flag_given(invocation, &flag_tolerance))
        return 0;
    return package_use_tolerance(package, flag_number(invocation, &flag_tolerance, 0), error);
}

struct limits judge_flags_limits(const struct invocation *invocation, struct limits limits)
{
    if (flag_given(invocation, &flag_time))
        limits.cpu_ns = seconds_to_ns(flag_number(invocation, &flag_time, 0));
    if (flag_given(invocation, &flag_memory))
        limits.memory_bytes = (int64_t)flag_number(invocation, &flag_memory, 0) * MIB;
    if (flag_given(invocation, &flag_output_limit))
        limits.output_bytes = (int64_t)flag_number(invocation, &flag_output_limit, 0) * MIB;
    limits.processes = (int)flag_number(invocation, &flag_processes, limits.processes);
    return limits;
}

int judge_flags_tiers(const struct invocation *invocation, enum sandbox_tier *best,
                      enum sandbox_tier *worst, struct error *error)
{
    const char *name = flag_text(invocation, &flag_sandbox);
    *best = TIER_NAMESPACES;
    *worst = TIER_LIMITS;
    if (!name)
        return 0;
    if (!sandbox_tier_from_name(name, best))
        return error_input(error, "--sandbox takes namespaces, landlock or limits, not \"%s\"",
                           name);
    *worst = *best;
    return 0;
}

void judge_flags_warn_of_tier(const struct invocation *invocation, const struct sandbox_host *host)
{
    if (sandbox_host_tier(host) == TIER_LIMITS && !flag_given(invocation, &flag_sandbox))
        message_warning("only the limits sandbox works here, so programs can read and change your "
                        "files; see `judge doctor`");
}

struct engine *judge_flags_start_engine(const struct invocation *invocation, int64_t memory_bytes,
                                        struct error *error)
{
    struct engine_options options = {
        .workers = (int)flag_number(invocation, &flag_jobs, 0),
        .memory_bytes = memory_bytes,
        .use_cache = !flag_given(invocation, &flag_no_cache),
        .plain_starts = flag_given(invocation, &flag_no_quick_start),
        .warn = message_warn_of,
        .order_precompiled = background_orderer(),
    };
    if (judge_flags_tiers(invocation, &options.best_tier, &options.worst_tier, error) < 0)
        return NULL;
    struct engine *engine = engine_new(&options, error);
    if (engine)
        judge_flags_warn_of_tier(invocation, engine_host(engine));
    return engine;
}

int judge_flags_choose_cases(const struct invocation *invocation, const struct problem *problem,
                             bool **chosen, struct error *error)
{
    AUTO(strlist) patterns = {0};
    flag_texts(invocation, &flag_case, &patterns);
    return case_patterns_choose(problem, &patterns, flag_given(invocation, &flag_samples), chosen,
                                error);
}
