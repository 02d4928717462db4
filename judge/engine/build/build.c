/* Builds through the cache.
 *
 * A stored build is a folder with the source and output folders and a few notes. A compile error is
 * stored too, if it is plainly the program's own. */
#include "engine/build/build.h"

#include <fcntl.h>
#include <string.h>

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "base/tree.h"
#include "codec/charset.h"
#include "codec/escape.h"
#include "diagnose/sanitizer.h"
#include "engine/build/checked_compile.h"
#include "engine/build/compile_fault.h"
#include "engine/build/dependencies.h"
#include "engine/build/local_imports.h"
#include "engine/build/makefile.h"
#include "engine/run/quick_start.h"
#include "language/support.h"

#define LOG_NOTE "log"
#define FAILURE_NOTE "failure"
#define ENTRY_NOTE "entry"

enum {
    MOST_NOTE_BYTES = 1 << 20
};

static int write_note(int folder, const char *name, const char *text, struct error *error)
{
    return text ? file_write_at(folder, name, text, strlen(text), 0644, error) : 0;
}

static int read_note(const struct build *build, const char *name, char **text, struct error *error)
{
    AUTO_FREE char *path = path_join(build->folder.path, name);
    AUTO(buffer) contents = {0};
    if (!path_exists(path))
        return 0;
    if (file_read(path, MOST_NOTE_BYTES, &contents, error) < 0)
        return error_blame(error, ERROR_SYSTEM);
    *text = buffer_take(&contents);
    return 0;
}

static char *escaped_log(const struct buffer *log)
{
    struct buffer text = {0};
    escape_text(&text, log->data, log->length);
    return text.data;
}

static int copy_folder(int from, const char *path, int to, struct error *error)
{
    AUTO_CLOSE int source = tree_open_at(from, path, error);
    return source < 0 ? -1 : tree_copy(source, to, error);
}

struct outcome {
    const struct compilation *compilation;
    const char *dependencies;
};

static int store_outcome(int folder, void *context, struct error *error)
{
    const struct outcome *outcome = context;
    const struct compilation *compilation = outcome->compilation;
    AUTO_FREE char *log = escaped_log(&compilation->log);
    if (write_note(folder, LOG_NOTE, log, error) < 0 ||
        write_note(folder, DEPENDENCIES_NOTE, outcome->dependencies, error) < 0 ||
        write_note(folder, FAILURE_NOTE, compilation->failure, error) < 0 ||
        write_note(folder, ENTRY_NOTE, compilation->entry, error) < 0)
        return -1;

    static const char *const parts[] = {SOURCE_FOLDER, OUTPUT_FOLDER};
    for (size_t i = 0; i < COUNT_OF(parts) && !compilation->failure; i++) {
        AUTO_CLOSE int copy = tree_create_at(folder, parts[i], 0755, error);
        if (copy < 0 || copy_folder(compilation->scratch, parts[i], copy, error) < 0)
            return error_wrap(error, "cannot store a build");
    }
    return 0;
}

static int load(struct build *build, const struct recipe *recipe, struct error *error)
{
    struct hasher *hasher = hasher_new();
    hasher_add_text(hasher, build->identity.hex);
    dependencies_hash(hasher, build->folder.path);
    build->identity = hasher_finish(hasher);

    AUTO_FREE char *sources = recipe_source_folder(recipe);
    build->source_path = path_join(build->folder.path, sources);
    build->output_path = path_join(build->folder.path, OUTPUT_FOLDER);
    if (read_note(build, LOG_NOTE, &build->log, error) < 0 ||
        read_note(build, FAILURE_NOTE, &build->failure, error) < 0)
        return -1;
    return read_note(build, ENTRY_NOTE, &build->entry, error);
}

static int follow_recipe(struct build *build, struct worker *worker, const struct recipe *recipe,
                         struct error *error)
{
    struct engine_shared *shared = worker->shared;
    build->identity = build->key = recipe_key(recipe, shared);
    build->cached = dependencies_find_folder(shared, &build->key, &build->folder);
    if (build->cached)
        return load(build, recipe, error);

    int64_t start_ns = stamp_clock_ns();
    AUTO(compilation) compilation = {0};
    if (checked_compile(&compilation, worker, recipe, error) < 0)
        return -1;
    if (!checked_compile_is_lasting(&compilation, recipe)) {
        build->failure = TAKE(compilation.failure);
        build->log = escaped_log(&compilation.log);
        build->passed_limit = compilation.passed_limit;
        return 0;
    }
    AUTO_FREE char *note = dependencies_make_note(shared, &compilation.reads, start_ns);
    struct outcome outcome = {&compilation, note};
    if (cache_store_folder(shared->cache, &build->key, store_outcome, &outcome, &build->folder,
                           error) < 0)
        return -1;
    return load(build, recipe, error);
}

static void forget_failure(struct build *build)
{
    cached_folder_release(&build->folder);
    free(TAKE(build->failure));
    free(TAKE(build->log));
    free(TAKE(build->source_path));
    free(TAKE(build->output_path));
}

/* The toolchain is asked what lies beside the sources before the first try if they show signs of
 * needing something, and otherwise only if they do not compile alone. */
static int follow_with_search(struct build *build, struct worker *worker, struct recipe *recipe,
                              const struct problem *problem, enum role role, struct error *error)
{
    bool likely = false;
    if (local_imports_search_is_allowed(recipe) &&
        local_imports_search_is_likely(recipe, &likely, error) < 0)
        return -1;
    if (!likely && follow_recipe(build, worker, recipe, error) < 0)
        return -1;
    if (!likely &&
        (!build->failure || build->passed_limit || !local_imports_search_is_allowed(recipe)))
        return 0;

    size_t added = 0;
    if (local_imports_search(&added, recipe, worker, problem, role, error) < 0)
        return -1;
    if (!likely && added == 0)
        return 0;
    forget_failure(build);
    return follow_recipe(build, worker, recipe, error);
}

/* The sandbox hides the problem only if no folder that it shows holds it. */
static int check_hidden(const struct problem *problem, const struct strlist *visible,
                        struct error *error)
{
    AUTO(strlist) shown = {0};
    strlist_add_all(&shown, visible);
    for (const char *const *path = sandbox_system_paths; *path; path++)
        strlist_add(&shown, *path);
    ARRAY_EACH (path, &shown) {
        bool shows_base = problem->base_path && path_within(problem->base_path, *path);
        if (shows_base || path_within(problem->path, *path))
            return error_system(error, "%s lies in %s, which submissions can read; move it",
                                shows_base ? problem->base_path : problem->path, *path);
    }
    return 0;
}

/* Java would not find the classes, nor the loader the shifted clock, and that would pass for the
 * submission's failure. */
static int check_path_lists(const struct build *build, bool shifts_clock, struct error *error)
{
    const struct language *language = build_language(build);
    const char *path = build->output_path;
    if (build->failure || !language)
        return 0;
    bool loses_classes = language->entry == ENTRY_CLASS &&
                         (strchr(path, ':') || !charset_is_utf8(path, strlen(path)));
    if (!loses_classes && !(shifts_clock && strchr(build->support_path, ':')))
        return 0;
    return error_system(error,
                        "%s cannot run from a path that has a colon or is not UTF-8; set "
                        "XDG_CACHE_HOME and TMPDIR to others than in %s",
                        language->title, path);
}

/* Fills in what follows from the recipe, once that has been followed. */
static int describe(struct build *build, struct error *error)
{
    const struct recipe *recipe = &build->recipe;
    ARRAY_EACH (file, &recipe->files) {
        if (file->found)
            strlist_add(&build->found_names, file->name);
        if (file->given_name) {
            strlist_add(&build->changed_names, path_name(file->name));
            strlist_add(&build->given_names, path_name(file->given_name));
        }
    }
    build->source_bytes = recipe_bytes(recipe);
    strlist_add_all(&build->visible, &recipe->visible);
    if (build->folder.path)
        strlist_add(&build->visible, build->folder.path);
    return check_path_lists(build, recipe->shift_clock, error);
}

/* What a library holds cannot be seen. */
static bool asks_for_plain_start(const struct recipe *recipe)
{
    ARRAY_EACH (file, &recipe->files) {
        ARRAY_EACH (word, &recipe->toolchain->language->plain_start_when) {
            if (strstr(buffer_text(&file->contents), *word))
                return true;
        }
    }
    return recipe->class_path.count > 0;
}

/* Files that were found beside it may bring a start-up hook, which looks at the working folder. A
 * function's driver uses sets, so a fork server would refuse it. */
static bool may_start_quickly(const struct build *build, const struct engine_shared *shared)
{
    const struct language *language = build_language(build);
    if (shared->plain_starts || !language || asks_for_plain_start(&build->recipe))
        return false;
    if (language->fork_server.count > 0)
        return sandbox_host_supervises(shared->host) && build->found_names.count == 0 &&
               !build->is_function;
    return language->quick_run.count > 0;
}

int build_init(struct build *build, struct worker *worker, const struct problem *problem,
               const struct program *program, enum role role, enum variant variant,
               struct error *error)
{
    *build = (struct build){.support_path = worker->shared->support.path,
                            .derived = xmalloc(sizeof *build->derived)};
    *build->derived = NO_MEMOS;
    struct recipe *recipe = &build->recipe;
    if (recipe_init(recipe, worker->shared, problem, program, role, error) < 0)
        return -1;
    recipe->variant = variant;
    build->toolchain = recipe->toolchain;
    build->scripted = recipe->scripted;
    build->is_function = recipe->wrapping != WRAPPING_NONE;
    build->has_data = recipe_has_data(recipe);
    if (check_hidden(problem, &recipe->visible, error) < 0)
        return -1;
    build->failure = TAKE(recipe->objection);
    if (!build->failure && follow_with_search(build, worker, recipe, problem, role, error) < 0)
        return -1;
    build->remark = TAKE(recipe->remark);
    if (describe(build, error) < 0)
        return -1;
    if (may_start_quickly(build, worker->shared))
        build->starts = xcalloc(1, sizeof *build->starts);
    return 0;
}

int build_init_trivial(struct build *build, struct worker *worker,
                       const struct toolchain *toolchain, struct limits limits, struct error *error)
{
    *build = (struct build){.toolchain = toolchain};
    AUTO(recipe) model = {.toolchain = toolchain, .limits = limits};
    strlist_add(&model.visible, worker->shared->support.path);
    strlist_add_all(&model.visible, &toolchain->visible);
    AUTO(recipe) recipe = {0};
    recipe_init_trivial(&recipe, &model);
    if (follow_recipe(build, worker, &recipe, error) < 0)
        return -1;
    strlist_add_all(&build->visible, &recipe.visible);
    if (build->folder.path)
        strlist_add_unique(&build->visible, build->folder.path);
    return 0;
}

void build_release(struct build *build)
{
    if (build->derived)
        memos_release(build->derived);
    free(build->derived);
    free(build->starts);
    recipe_release(&build->recipe);
    cached_folder_release(&build->folder);
    strlist_release(&build->visible);
    strlist_release(&build->changed_names);
    strlist_release(&build->given_names);
    strlist_release(&build->found_names);
    free(build->failure);
    free(build->log);
    free(build->remark);
    free(build->source_path);
    free(build->output_path);
    free(build->entry);
    *build = (struct build){0};
}

struct build_request {
    struct worker *worker;
    const struct problem *problem;
    const struct program *program;
    enum role role;
};

static int make_shared(void *thing, void *context, struct error *error)
{
    struct build *build = thing;
    const struct build_request *request = context;
    AUTO(cancel_shield) shield = worker_shield(request->worker);
    if (build_init(build, request->worker, request->problem, request->program, request->role,
                   VARIANT_RELEASE, error) < 0) {
        error->kind = ERROR_SYSTEM; /* the package is at fault, not the submission */
        return error_wrap(error, "cannot build %s", request->program->name);
    }
    if (build->failure)
        return error_system(error, "%s does not compile: %s", request->program->name,
                            build->failure);
    return 0;
}

static void release_shared(void *thing)
{
    build_release(thing);
}

const struct build *build_shared(struct worker *worker, const struct problem *problem,
                                 const struct program *program, enum role role, struct error *error)
{
    static const struct memo_kind kind = {sizeof(struct build), make_shared, release_shared};
    struct build_request request = {worker, problem, program, role};
    AUTO_FREE char *name = xasprintf("%d %s", role, memo_name_of_program(program).hex);
    return memos_get(engine_shared_memos_of(worker->shared, problem), &kind, name, &request, error);
}

struct derive_request {
    struct worker *worker;
    const struct build *original;
    const struct build_change *change;
};

static void add_tracer(struct recipe *recipe, enum tracing tracing, const char *support)
{
    strlist_add(&recipe->last_flags, "-fsanitize-coverage=trace-pc,trace-cmp");
    strlist_add(&recipe->last_flags, "-fsanitize-recover=address");
    strlist_add(&recipe->last_flags,
                "-gdwarf-4"); /* with 5, addr2line 2.40 can name the wrong file */
    if (tracing != TRACING_UNFILLED)
        strlist_addf(&recipe->last_flags, "-ftrivial-auto-var-init=%s",
                     tracing == TRACING_ZEROS ? "zero" : "pattern");

    /* Or the linker reads every library that the sanitizers need, which takes most of its time. */
    strlist_add(&recipe->last_flags, "-Wl,--allow-shlib-undefined");
    support_link(support, SUPPORT_TRACE, &recipe->last_flags); /* these reach a Makefile too */
}

static int make_derived(void *thing, void *context, struct error *error)
{
    struct build *build = thing;
    const struct derive_request *request = context;
    const struct build *original = request->original;
    const struct build_change *change = request->change;
    AUTO(cancel_shield) shield = worker_shield(request->worker);
    *build = (struct build){.toolchain = original->toolchain,
                            .is_function = original->is_function && !change->has_driver,
                            .has_driver = change->has_driver,
                            .tracing = change->tracing,
                            .has_data = original->has_data,
                            .support_path = original->support_path,
                            .original = original};
    struct recipe *recipe = &build->recipe;
    recipe_copy(recipe, &original->recipe);
    recipe->variant = change->variant;
    if (change->has_driver) {
        recipe->may_lack_main = false;
        if (makefile_bypass(recipe, original->output_path, error) < 0)
            return -1;
    }
    if (change->adapt && change->adapt(recipe, build->support_path, change->context, error) < 0)
        return -1;
    if (change->tracing != TRACING_OFF)
        add_tracer(recipe, change->tracing, build->support_path);
    return follow_recipe(build, request->worker, recipe, error) < 0 ? -1 : describe(build, error);
}

const struct build *build_original(const struct build *build)
{
    return build->original ? build->original : build;
}

const struct build *build_derive(struct worker *worker, const struct build *build,
                                 const struct build_change *change, struct error *error)
{
    static const struct memo_kind kind = {sizeof(struct build), make_derived, release_shared};
    struct derive_request request = {worker, build_original(build), change};
    AUTO_FREE char *name = xasprintf("%d %d %s", change->variant, change->tracing, change->name);
    return memos_get(request.original->derived, &kind, name, &request, error);
}

const struct language *build_language(const struct build *build)
{
    return build->scripted ? NULL : build->toolchain->language;
}

struct start_history *build_start_history(const struct build *build, bool allows_quick_run)
{
    bool forks = build->toolchain->language->fork_server.count > 0;
    return forks || allows_quick_run ? build->starts : NULL;
}

const struct named_files *build_named_files(const struct build *build,
                                            const struct problem *problem)
{
    static const struct named_files streams = {0};
    return build->is_function || build->has_driver ? &streams : &problem->named_files;
}

static char *output_with_jars(const struct build *build)
{
    struct buffer path = {0};
    buffer_append_text(&path, build->output_path);
    ARRAY_EACH (jar, &build->recipe.class_path) {
        if (**jar == '/')
            buffer_printf(&path, ":%s", *jar);
        else
            buffer_printf(&path, ":%s/%s", build->source_path, *jar);
    }
    return buffer_take(&path);
}

void build_launch(const struct build *build, const struct sandbox *sandbox, int64_t memory_bytes,
                  struct launch *launch)
{
    const struct language *language = build->toolchain->language;
    const char *file = build->scripted                 ? "run"
                       : language->entry == ENTRY_FILE ? build->entry
                                                       : NULL;
    AUTO_FREE char *entry = file ? path_join(build->source_path, file) : xstrdup(build->entry);
    AUTO_FREE char *output = output_with_jars(build);
    const struct template_values values = {
        .toolchain = build->toolchain,
        .output = output,
        .scratch = sandbox_scratch_path(sandbox),
        .support = build->support_path,
        .entry = entry,
        .flags = build->recipe.assignment_flags,
        .memory_bytes = memory_bytes,
    };
    launch_init(launch, &values);
    if (build->found_names.count > 0)
        template_expand(&language->search_environment, &values, &launch->environment);
    /* An assignment's flags or a Makefile may have asked for the sanitizers. */
    if (build->recipe.variant == VARIANT_SANITIZED || build->recipe.assignment_flags ||
        build->recipe.built_by_make)
        sanitizer_add_environment(&launch->environment);
    if (build->scripted)
        launch_script(launch, entry);
    else
        template_expand(&language->run, &values, &launch->argv);
    launch->first_argument = launch->argv.count;
    template_expand(&language->fork_server, &values, &launch->fork_server);
    template_expand(&language->quick_run, &values, &launch->quick_run);
}

void build_restore_names(const struct build *build, struct buffer *text)
{
    AUTO_FREE char *prefix = xasprintf("%s/", build->source_path);
    buffer_replace(text, prefix, "");
    for (size_t i = 0; i < build->changed_names.count; i++)
        buffer_replace(text, build->changed_names.items[i], build->given_names.items[i]);
}

int build_copy_files(const struct build *build, bool compiled, int folder, struct error *error)
{
    if (copy_folder(AT_FDCWD, build->source_path, folder, error) < 0)
        return -1;
    return compiled ? copy_folder(AT_FDCWD, build->output_path, folder, error) : 0;
}
