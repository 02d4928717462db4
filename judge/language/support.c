/* Installs the run-time support, and says how to use it. */
#include "language/support.h"

#include <inttypes.h>

#include "base/embed.h"
#include "base/file.h"
#include "language/runtime/clock.h"

EMBED(crash_object, "embedded/crash.o");
EMBED(clock_library, "embedded/clock.so");
EMBED(function_object, "embedded/function.o");
EMBED(call_object, "embedded/call.o");
EMBED(leaks_object, "embedded/leaks.o");
EMBED(trace_object, "embedded/trace.o");
EMBED(python_tracer, "language/runtime/judge_trace.py");
EMBED(fork_server, "language/runtime/judge_fork.py");
EMBED(java_tracer, "language/runtime/JudgeTrace.java");
EMBED(no_main_object, "embedded/no_main.o");
EMBED(find_imports, "language/search/find_imports.py");
EMBED(site_hook, "language/search/sitecustomize.py");
EMBED(find_requires, "language/search/find_requires.cjs");

enum {
    SECONDS_APART = 251 /* the clocks of all runs span 33 years */
};

struct support_file {
    const char *name;
    const char *bytes;
    size_t size;
};

static int write_files(int folder, void *context, struct error *error)
{
    for (const struct support_file *file = context; file->name; file++) {
        if (file_write_at(folder, file->name, file->bytes, file->size, 0644, error) < 0)
            return -1;
    }
    return 0;
}

int support_install(struct cache *cache, struct cached_folder *folder, struct digest *key,
                    struct error *error)
{
    struct support_file files[] = {
        {"crash.o", crash_object, EMBED_SIZE(crash_object)},
        {"clock.so", clock_library, EMBED_SIZE(clock_library)},
        {"function.o", function_object, EMBED_SIZE(function_object)},
        {"call.o", call_object, EMBED_SIZE(call_object)},
        {"leaks.o", leaks_object, EMBED_SIZE(leaks_object)},
        {"trace.o", trace_object, EMBED_SIZE(trace_object)},
        {SUPPORT_PYTHON_TRACER, python_tracer, EMBED_SIZE(python_tracer)},
        {SUPPORT_JAVA_TRACER, java_tracer, EMBED_SIZE(java_tracer)},
        {"judge_fork.py", fork_server, EMBED_SIZE(fork_server)},
        {"no_main.o", no_main_object, EMBED_SIZE(no_main_object)},
        {"find_imports.py", find_imports, EMBED_SIZE(find_imports)},
        {"sitecustomize.py", site_hook, EMBED_SIZE(site_hook)},
        {"find_requires.cjs", find_requires, EMBED_SIZE(find_requires)},
        {0},
    };
    struct hasher *hasher = hasher_new();
    for (const struct support_file *file = files; file->name; file++)
        hasher_add(hasher, file->bytes, file->size);
    *key = hasher_finish(hasher);
    if (cache_find_folder(cache, key, folder))
        return 0;
    return cache_store_folder(cache, key, write_files, files, folder, error);
}

void support_link(const char *folder, enum support_part part, struct strlist *words)
{
    static const char *const names[] = {
        [SUPPORT_CRASH] = "crash",       [SUPPORT_LEAKS] = "leaks", [SUPPORT_TRACE] = "trace",
        [SUPPORT_FUNCTION] = "function", [SUPPORT_CALL] = "call",   [SUPPORT_NO_MAIN] = "no_main"};
    strlist_add(words, "-Xlinker");
    strlist_addf(words, "%s/%s.o", folder, names[part]);
    if (part == SUPPORT_LEAKS)
        strlist_add(words, "-Wl,--wrap=exit");
    if (part == SUPPORT_TRACE)
        strlist_add(words,
                    "-Wl,--wrap=feof,--wrap=freopen,--wrap=_ZNSt8ios_base15sync_with_stdioEb");
}

/* Scatters the numbers below 2^22, the range of process ids, without mapping two to one. Evenly
 * spaced values would not do: time ^ pid would repeat, and weak generators would show a pattern. */
static uint32_t scatter(uint32_t number)
{
    const uint32_t mask = (1U << 22) - 1;
    for (int round = 0; round < 3; round++) {
        number = (number * 0x2c9277U + 0x1b873U) & mask;
        number ^= number >> 11;
    }
    return number;
}

void support_shift_clock(const char *folder, const struct language *language, int run,
                         struct strlist *environment)
{
    strlist_addf(environment, CLOCK_SHIFT_VARIABLE "=%" PRIu32,
                 scatter(~(uint32_t)run) * SECONDS_APART);
    strlist_addf(environment, CLOCK_PID_VARIABLE "=%" PRIu32, scatter((uint32_t)run) + 2);

    /* LD_PRELOAD is split at spaces, which the path of a cache may hold. */
    if (language->clock == CLOCK_PRELOADED) {
        strlist_addf(environment, "LD_LIBRARY_PATH=%s", folder);
        strlist_add(environment, "LD_PRELOAD=clock.so");
    }
}
