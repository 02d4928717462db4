/* Reads --shard and --limits. */
#include "cli/common/shard_flags.h"

#include "cli/common/invocation.h"
#include "model/quantity.h"
#include "record/limit.h"

const struct flag flag_shard = {
    .name = "shard",
    .kind = FLAG_TEXT,
    .value_name = "K/N",
    .help = "Do only the Kth of N parts, counting from 1",
};
const struct flag flag_limits = {
    .name = "limits",
    .kind = FLAG_TEXT,
    .value_name = "FILE",
    .help = "Derive no time limit; take those of `judge limits`",
};

int shard_flags_read(const struct invocation *invocation, struct shard *shard, struct error *error)
{
    const char *text = flag_text(invocation, &flag_shard);
    *shard = (struct shard){0};
    if (text && !shard_parse(text, shard))
        return error_input(error, "--shard takes K/N, where 1 <= K <= N <= %d, not \"%s\"",
                           SHARD_MOST, text);
    return 0;
}

int shard_flags_fix_limit(const struct invocation *invocation, struct problem *problem,
                          struct limits *limits, struct error *error)
{
    const char *path = flag_text(invocation, &flag_limits);
    int64_t fixed_ns = 0;
    if (path && record_read_limit(path, problem->name, &fixed_ns, error) < 0)
        return -1;
    if (limits->cpu_ns > 0 || (!path && !flag_given(invocation, &flag_shard)))
        return 0;
    if (!path)
        return error_input(error,
                           "%s states no time limit, and each shard would derive another; run "
                           "`judge limits PROBLEM... -o FILE` once and give every shard --limits "
                           "FILE, or give them -t SECONDS",
                           problem->name);
    if (fixed_ns == 0)
        return error_input(error, "%s has no time limit for %s; name it to `judge limits` too",
                           path, problem->name);
    limits->cpu_ns = fixed_ns;
    strlist_addf(&problem->notes, "the time limit of %s was derived beforehand, by `judge limits`",
                 quantity_time(fixed_ns).text);
    return 0;
}
