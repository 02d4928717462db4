/* An interpreter or a JVM is started as ever, but on the tracer, which then starts the program. */
#include "engine/run/tracer.h"

#include <inttypes.h>

#include "base/clock.h"
#include "base/path.h"
#include "base/text.h"
#include "diagnose/sanitizer.h"
#include "language/support.h"
#include "model/trace_events.h"

enum {
    PATTERN_BYTE = 0xfe
};

/* A user's settings may start it in a way that leaves no room for the tracer. */
static bool ends_with_entry(const struct language *language)
{
    return language->run.count > 1 && text_equal(*ARRAY_LAST(&language->run), "{entry}");
}

enum tracer_kind tracer_kind_of(const struct build *build)
{
    const struct language *language = build_language(build);
    if (!language)
        return TRACER_NONE;
    if (language_is_c_like(language) && language->sanitize_flags.count > 0)
        return TRACER_COMPILED;
    if (text_equal(language->counts_as, "python3") && ends_with_entry(language))
        return TRACER_PYTHON;
    if (text_equal(language->counts_as, "java") && ends_with_entry(language) &&
        strlist_contains(&language->run, "-cp"))
        return TRACER_JAVA;
    return TRACER_NONE;
}

int tracer_prepare(struct tracer *tracer, struct worker *worker, const struct problem *problem,
                   const struct build *submission, struct error *error)
{
    if (tracer_kind_of(submission) != TRACER_JAVA)
        return 0;
    AUTO(program) program = {.name = xstrdup(SUPPORT_JAVA_TRACER),
                             .language = xstrdup(submission->toolchain->language->name)};
    AUTO_FREE char *path = path_join(submission->support_path, SUPPORT_JAVA_TRACER);
    program_add_file(&program, SUPPORT_JAVA_TRACER, path);
    tracer->java_tracer = build_shared(worker, problem, &program, ROLE_TOOL, error);
    return tracer->java_tracer ? 0 : -1;
}

const struct strlist *tracer_visible(const struct tracer *tracer, const struct build *build,
                                     struct strlist *room)
{
    if (!tracer || !tracer->java_tracer)
        return &build->visible;
    strlist_add_all(room, &build->visible);
    strlist_add(room, tracer->java_tracer->folder.path);
    return room;
}

static void put_before_entry(struct strlist *argv, const char *word)
{
    strlist_add(argv, word);
    SWAP(argv->items[argv->count - 2], argv->items[argv->count - 1]);
}

static void adapt_python(const struct build *build, struct launch *launch)
{
    AUTO(buffer) files = {0};
    ARRAY_EACH (file, &build->recipe.files) {
        if (!file->supplied && language_owns(build->toolchain->language, file->name))
            buffer_printf(&files, "%s/%s\n", build->source_path, file->name);
    }
    strlist_addf(&launch->environment, TRACE_FILES_VARIABLE "=%s", buffer_text(&files));
    AUTO_FREE char *script = path_join(build->support_path, SUPPORT_PYTHON_TRACER);
    put_before_entry(&launch->argv, script);
}

static void adapt_java(const struct build *tracer, struct launch *launch)
{
    char **argv = launch->argv.items;
    for (size_t i = 1; i < launch->argv.count; i++) {
        if (text_equal(argv[i - 1], "-cp"))
            replace_take(&argv[i], xasprintf("%s:%s", argv[i], tracer->output_path));
    }
    /* Without this, a thread in a compiled loop over an int cannot be asked for its stack. */
    put_before_entry(&launch->argv, "-XX:+UseCountedLoopSafepoints");
    put_before_entry(&launch->argv, tracer->entry);
}

void tracer_adapt_launch(const struct tracer *tracer, const struct build *build,
                         struct launch *launch)
{
    const struct limits *bounds = &tracer->bounds;
    strlist_addf(&launch->environment,
                 TRACE_VARIABLE "=%" PRId64 " %d %" PRId64 " %" PRId64 " %" PRId64, tracer->byte,
                 tracer->wants_return, (int64_t)(bounds->cpu_ns / NS_PER_MS), bounds->output_bytes,
                 bounds->memory_bytes);
    if (build->tracing != TRACING_OFF)
        sanitizer_adjust_environment(&launch->environment,
                                     build->tracing == TRACING_PATTERN ? PATTERN_BYTE : 0,
                                     tracer->outlives_finding);
    else if (tracer->java_tracer)
        adapt_java(tracer->java_tracer, launch);
    else if (tracer_kind_of(build) == TRACER_PYTHON)
        adapt_python(build, launch);
}
