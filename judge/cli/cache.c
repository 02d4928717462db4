/* judge cache: shows or clears the stored builds and results. */
#include "cache/cache.h"

#include <inttypes.h>

#include "base/text.h"
#include "cli/invocation.h"
#include "cli/message.h"
#include "cli/output.h"
#include "codec/escape.h"
#include "record/record.h"
#include "report/quantity.h"

static const struct flag flag_clear = {.name = "clear", .help = "The same as `judge cache clear`"};

static void warn(const char *message)
{
    message_warning("%s", message);
}

static void write_record(const struct cache_usage *usage)
{
    AUTO(json_writer) record = {0};
    record_begin(&record, "cache");
    json_put_text(&record, "path", usage->path);
    json_put_integer(&record, "builds", usage->folders);
    record_put_kib(&record, "builds_kib", usage->folder_bytes);
    json_put_integer(&record, "results", usage->results);
    record_put_kib(&record, "results_kib", usage->result_bytes);
    record_put_kib(&record, "bound_kib", usage->bound_bytes);
    record_write(&record, stdout);
}

static void write_text(const struct cache_usage *usage, bool cleared)
{
    AUTO_FREE char *path = escaped_line(usage->path);
    printf("Place    %s\n", path);
    printf("Builds   %" PRId64 " (%s)%s\n", usage->folders, quantity_size(usage->folder_bytes).text,
           cleared && usage->folders > 0 ? ", in use by a running judge" : "");
    printf("Results  %" PRId64 " (%s)\n", usage->results, quantity_size(usage->result_bytes).text);
    printf("Bound    %s\n", quantity_size(usage->bound_bytes).text);
}

static int show(struct cache *cache, bool clear, bool json, struct error *error)
{
    struct cache_usage usage;
    if ((clear && cache_clear(cache, error) < 0) || cache_measure(cache, &usage, error) < 0)
        return -1;
    if (json)
        write_record(&usage);
    else
        write_text(&usage, clear);
    return EXIT_CLEAN;
}

static int run_cache(const struct invocation *invocation, struct error *error)
{
    const char *action = invocation->operands.count > 0 ? invocation->operands.items[0] : NULL;
    if (action && !text_equal(action, "clear"))
        return error_input(error, "unknown action \"%s\"; usage: judge cache [clear]", action);
    struct cache *cache = cache_new(true, warn);
    int status = show(cache, action || flag_given(invocation, &flag_clear),
                      flag_given(invocation, &flag_json), error);
    cache_free(cache);
    return status;
}

const struct command command_cache = {
    .name = "cache",
    .operands = "[clear]",
    .summary = "Show or clear the stored builds and results",
    .description = "Shows where the cache is, what it holds and its bound, which JUDGE_CACHE_MIB\n"
                   "sets. `clear` first empties it, but for what a running judge is using.\n"
                   "Clearing it loses nothing but time.\n",
    .example = "judge cache clear",
    .flags = (const struct flag *const[]){&flag_clear, &flag_json, NULL},
    .most_operands = 1,
    .run = run_cache,
};
