/* judge cache: shows or clears the stored builds and results, or prepares for builds. */
#include "cache/cache.h"

#include <inttypes.h>

#include "base/text.h"
#include "cli/common/background.h"
#include "cli/common/invocation.h"
#include "cli/common/judge_flags.h"
#include "cli/common/message.h"
#include "cli/common/output.h"
#include "codec/escape.h"
#include "engine/build/precompiled.h"
#include "model/quantity.h"
#include "record/record.h"

#define OPERANDS "[clear | prepare [LANGUAGE...]]"
#define USAGE "usage: judge cache " OPERANDS

static const struct flag flag_background = {
    .name = "background",
    .help = "Prepare quietly at a low priority; return at once",
};
static const struct flag flag_clear = {.name = "clear", .help = "The same as `judge cache clear`"};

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

/* With no NAMES, all that have something to prepare. */
static int choose_languages(const struct languages *languages, char *const *names,
                            struct strlist *chosen, struct error *error)
{
    ARRAY_EACH (language, &languages->all) {
        if (!*names && language->prepare.count > 0)
            strlist_add(chosen, language->name);
    }
    for (; *names; names++) {
        const struct language *language = languages_find(languages, *names, error);
        if (!language)
            return -1;
        strlist_add_unique(chosen, language->name);
    }
    return 0;
}

static int prepare_languages(struct engine *engine, char *const *names, bool json,
                             struct error *error)
{
    AUTO(strlist) chosen = {0};
    if (choose_languages(engine_languages(engine), names, &chosen, error) < 0)
        return -1;
    int status = EXIT_CLEAN;
    ARRAY_EACH (name, &chosen) {
        const struct language *language = languages_lookup(engine_languages(engine), *name);
        AUTO(error) fault = {0};
        bool any = false;
        if (precompiled_lay(engine, language, &any, &fault) == 0) {
            if (!json)
                printf("%s: %s\n", language->title, any ? "prepared" : "nothing to prepare");
        } else if (*names || fault.code != TOOLCHAIN_MISSING) {
            message_error("cannot prepare for %s: %s", language->title, fault.message);
            status = EXIT_JUDGE_ERROR;
        }
    }
    return status;
}

static int prepare(const struct invocation *invocation, struct error *error)
{
    if (flag_given(invocation, &flag_background) && background_detach(error) < 0)
        return -1;
    struct engine_options options = {.workers = 1, .use_cache = true, .warn = message_warn_of};
    if (judge_flags_tiers(invocation, &options.best_tier, &options.worst_tier, error) < 0)
        return -1;
    struct engine *engine = engine_new(&options, error);
    if (!engine)
        return -1;
    int status = prepare_languages(engine, invocation->operands.items + 1,
                                   flag_given(invocation, &flag_json), error);
    engine_free(engine);
    return status;
}

static int run_cache(const struct invocation *invocation, struct error *error)
{
    const struct strlist *operands = &invocation->operands;
    const char *action = operands->count > 0 ? operands->items[0] : NULL;
    bool clear = text_equal(action, "clear") || flag_given(invocation, &flag_clear);
    bool preparing = text_equal(action, "prepare");
    bool background = flag_given(invocation, &flag_background);
    if (action && !preparing && !text_equal(action, "clear"))
        return error_input(error, "unknown action \"%s\"; " USAGE, action);
    if (!preparing && operands->count > 1)
        return error_input(error, "unexpected argument \"%s\"; " USAGE, operands->items[1]);
    if (preparing && clear)
        return error_input(error, "--clear does not go with `prepare`");
    if (!preparing && (background || flag_given(invocation, &flag_sandbox)))
        return error_input(error, "--background and --sandbox go with `prepare` only");

    int status = preparing ? prepare(invocation, error) : EXIT_CLEAN;
    if (status != EXIT_CLEAN || background)
        return status;
    struct cache *cache = cache_new(true, message_warn_of);
    status = show(cache, clear, flag_given(invocation, &flag_json), error);
    cache_free(cache);
    return status;
}

const struct command command_cache = {
    .name = "cache",
    .operands = OPERANDS,
    .summary = "Show, clear or prepare the stored builds and results",
    .description =
        "Shows where the cache is, what it holds and its bound, which JUDGE_CACHE_MIB\n"
        "sets. `clear` first empties it, but for what a running judge is using.\n"
        "Clearing it loses nothing but time.\n"
        "\n"
        "`prepare` first makes what speeds up a language's builds, such as the\n"
        "precompiled bits/stdc++.h. The first build that could use it starts that in the\n"
        "background anyway, unless JUDGE_PREPARE is 0.\n",
    .example = "judge cache clear",
    .flags = (const struct flag *const[]){&flag_clear, &flag_background, &flag_sandbox, &flag_json,
                                          NULL},
    .most_operands = ANY_NUMBER,
    .run = run_cache,
};
