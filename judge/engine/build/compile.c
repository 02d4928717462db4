/* Runs a compiler or a build script, and says how that went. */
#include "engine/build/compile.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "base/tree.h"
#include "codec/compiler_log.h"
#include "engine/build/build_options.h"
#include "engine/build/compile_fault.h"
#include "engine/build/dependencies.h"
#include "engine/build/entry_class.h"
#include "engine/build/makefile.h"
#include "engine/build/static_link.h"
#include "engine/run/launch.h"
#include "engine/run/run_verdict.h"
#include "function/driver.h"
#include "language/cross_reference.h"
#include "language/support.h"
#include "sandbox/capture.h"

#define MOST_WRITTEN_BYTES (1024 * MIB)
#define MOST_LOG_BYTES (64 * MIB)
#define NEARLY_FULL_BYTES (64 * MIB)
#define PROBE_NAME "room"

/* Where and how a build is attempted. */
struct compile_setup {
    const struct recipe *recipe;
    struct sandbox *sandbox;
    int cancel;
    const char *support;
    const struct shortcuts *shortcuts;
    const char *standard; /* null for the language's own */
    bool lenient;
};

static int stage(int scratch, const struct recipe *recipe, struct error *error)
{
    AUTO_FREE char *folder = recipe_source_folder(recipe);
    ARRAY_EACH (file, &recipe->files) {
        AUTO_FREE char *path = path_join(folder, file->name);
        if (file_write_at(scratch, path, file->contents.data, file->contents.length,
                          file->executable ? 0755 : 0644, error) < 0)
            return -1;
    }
    const char *prepared = recipe->toolchain->language->prepared_file;
    AUTO_FREE char *within = recipe->product == PRODUCT_PRECOMPILED ? path_parent(prepared) : NULL;
    AUTO_FREE char *output = within ? path_join(OUTPUT_FOLDER, within) : xstrdup(OUTPUT_FOLDER);
    return tree_make_folders_at(scratch, output, 0755, error);
}

/* The way to the output folder from FOLDER. Being relative, it keeps the messages and the compiled
 * files the same in every sandbox. */
static char *way_to_output(const char *folder)
{
    struct buffer way = {0};
    for (const char *part = folder; part; part = strchr(part + 1, '/'))
        buffer_append_text(&way, "../");
    buffer_append_text(&way, OUTPUT_FOLDER);
    return buffer_take(&way);
}

static void add_runtime(struct strlist *words, const struct compile_setup *setup, unsigned options)
{
    const struct recipe *recipe = setup->recipe;
    if (recipe->variant == VARIANT_RELEASE) /* the others have their own way to report a crash */
        support_link(setup->support, SUPPORT_CRASH, words);
    if (recipe->variant == VARIANT_SANITIZED)
        support_link(setup->support, SUPPORT_LEAKS, words);
    if (recipe->wrapping == WRAPPING_AROUND)
        support_link(setup->support, SUPPORT_FUNCTION, words);
    if (recipe->may_lack_main)
        support_link(setup->support, SUPPORT_NO_MAIN, words);
    if (recipe->bypasses_main)
        strlist_add(words, DRIVER_BYPASS_FLAG);
    if ((options & BUILD_OPTION_STATIC_LINK) && setup->shortcuts->prelinked)
        strlist_add_take(words, path_join(setup->shortcuts->prelinked, PRELINKED_FILE));
    strlist_add_all(words, &recipe->link_words);
    ARRAY_EACH (flag, recipe_flags(recipe)) {
        if (text_starts_with(*flag, "-l")) /* a library counts only after what uses it */
            strlist_add(words, *flag);
    }
}

static void plan_command(struct launch *launch, const struct compile_setup *setup, unsigned options)
{
    const struct recipe *recipe = setup->recipe;
    const struct language *language = recipe->toolchain->language;
    AUTO(strlist) sources = {0};
    AUTO(strlist) runtime = {0};
    AUTO(strlist) prepared = {0};
    ARRAY_EACH (name, &recipe->sources)
        strlist_add_take(&sources, recipe_argument(*name));
    add_runtime(&runtime, setup, options);
    AUTO_FREE char *entry = recipe->entry ? recipe_argument(recipe->entry) : NULL;
    struct template_values values = {
        .toolchain = recipe->toolchain,
        .variant = recipe->variant,
        .standard = setup->standard,
        .lenient = setup->lenient,
        .output = setup->shortcuts->precompiled,
        .scratch = sandbox_scratch_path(setup->sandbox),
        .entry = entry,
        .flags = recipe_flags(recipe),
        .last_flags = &recipe->last_flags,
        .sources = &sources,
        .runtime = &runtime,
        .memory_bytes = recipe->limits.memory_bytes,
    };
    if (options & BUILD_OPTION_PRECOMPILED)
        template_expand(&language->prepared_flags, &values, &prepared);
    values.prepared = &prepared;
    AUTO_FREE char *folder = recipe_source_folder(recipe);
    AUTO_FREE char *output = way_to_output(folder);
    values.output = output;

    launch_init(launch, &values);
    launch->folder = path_join(values.scratch, folder);
    if (recipe->built_by_make) {
        makefile_plan(launch, values.scratch);
        return;
    }
    if (!recipe->scripted) {
        template_expand(recipe_command(recipe), &values, &launch->argv);
        template_expand(&language->compile_environment, &values, &launch->environment);
    }
    if (options & BUILD_OPTION_LINKER_LIST)
        strlist_addf(&launch->argv, "-Wl," LINKER_LIST_FLAG "=%s/../libraries.d", output);
    ARRAY_EACH (file, &recipe->files) {
        if (recipe->scripted && text_equal(file->name, "build"))
            launch_script(launch, "./build");
    }
    if (launch->argv.count > 0)
        build_options_adjust_command(options, recipe, &launch->argv);
}

static void restore_names(struct buffer *log, const struct recipe *recipe, const char *folder)
{
    AUTO_FREE char *prefix = xasprintf("%s/", folder);
    buffer_replace(log, prefix, "");
    if (recipe->wrapping == WRAPPING_IMPORTS)
        driver_hide_imports(log);
    ARRAY_EACH (file, &recipe->files) {
        if (file->given_name)
            buffer_replace(log, file->name, file->given_name);
    }
}

static char *first_complaint(const struct buffer *log)
{
    AUTO(compile_error) first = compile_error_read(buffer_text(log));
    return first.summary ? message_first_line(first.summary)
                         : xstrdup("the compiler failed, and said nothing");
}

/* The log may only be quoting the source, so the disk is put to the test. */
static bool disk_is_full(int scratch, const struct buffer *log)
{
    if (!strstr(buffer_text(log), "Disk quota exceeded") &&
        !strstr(buffer_text(log), "No space left on device"))
        return false;
    AUTO_CLOSE int probe =
        openat(scratch, PROBE_NAME, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    int code = probe < 0 ? errno : posix_fallocate(probe, 0, NEARLY_FULL_BYTES);
    unlinkat(scratch, PROBE_NAME, 0);
    return code == ENOSPC || code == EDQUOT;
}

/* What came on stdout before the linker's table belongs in the log. */
static void take_cross_reference(struct compilation *compilation, const struct buffer *output)
{
    const char *text = buffer_text(output);
    const char *table = strstr(text, CROSS_REFERENCE_HEADING);
    buffer_append(&compilation->log, text, table ? (size_t)(table - text) : output->length);
    if (table)
        buffer_append_text(&compilation->cross_reference, table);
}

static int run_command(struct compilation *compilation, const struct compile_setup *setup,
                       const struct launch *launch, unsigned options, struct error *error)
{
    const struct recipe *recipe = setup->recipe;
    struct allowance allowance = {.limits = recipe->limits,
                                  .language = recipe->toolchain->language};
    allowance.limits.output_bytes = MOST_WRITTEN_BYTES;
    const struct sandbox_command command = launch_command(launch, &allowance);
    bool prints_table = options & BUILD_OPTION_STATIC_LINK;
    AUTO(buffer) output = {0};
    AUTO(capture) capture = {
        .input = -1,
        .cancel = setup->cancel,
        .output_limit = MOST_LOG_BYTES,
        .output_sink = prints_table ? capture_to_buffer : NULL,
        .context = &output,
        .to_file = prints_table, /* or each 4 KiB of it would wake us */
    };
    if (capture_run(setup->sandbox, &command, &capture, error) < 0)
        return -1;
    if (capture.cancelled)
        return error_cancelled(error);
    buffer_append(&compilation->log, capture.errors.data, capture.errors.length);
    take_cross_reference(compilation, &output);
    restore_names(&compilation->log, recipe, launch->folder);

    /* The compiler quotes the source, so the signs of a program's own troubles mean nothing. */
    AUTO(case_result) outcome = {0};
    run_verdict_classify(&outcome, &capture.usage, 0, &(struct buffer){0}, &allowance);
    if (outcome.verdict == VERDICT_AC)
        return 0;
    if (outcome.verdict == VERDICT_RTE && disk_is_full(compilation->scratch, &compilation->log))
        return error_system(error, "cannot compile: the disk that holds %s is full",
                            sandbox_scratch_path(setup->sandbox));
    if (outcome.wall_clock && capture.usage.starved)
        return error_system(error, "cannot compile: the machine is too busy");
    if (outcome.verdict == VERDICT_RTE && (outcome.signal == SIGKILL || outcome.signal == SIGTERM))
        return error_system(error, "cannot compile: something killed the compiler");
    compilation->was_short = capture.usage.shortage != SHORTAGE_NONE;
    if (outcome.verdict == VERDICT_RTE || compilation->was_short)
        compilation->host_fault =
            compile_fault_of_host(&compilation->log, capture.usage.shortage, recipe);
    compilation->passed_limit = outcome.verdict != VERDICT_RTE;
    compilation->crashed = outcome.verdict == VERDICT_RTE && outcome.signal != 0;
    if (capture.output_bytes > MOST_LOG_BYTES ||
        !(compilation->passed_limit || compilation->crashed))
        compilation->failure = first_complaint(&compilation->log);
    else
        compilation->failure = xasprintf("the compiler %s", outcome.message);
    return 0;
}

/* Compiles with OPTIONS, and then without each that may be to blame for the outcome. */
static int attempt(struct compilation *compilation, const struct compile_setup *setup,
                   unsigned options, struct error *error)
{
    AUTO(launch) launch = {0};
    plan_command(&launch, setup, options);
    if (launch.argv.count == 0)
        return 0;
    if (run_command(compilation, setup, &launch, options, error) < 0)
        return -1;
    enum build_option suspect = build_options_suspect(options, setup->recipe, compilation);
    if (compilation->host_fault &&
        !(suspect != BUILD_OPTION_NONE && build_option_is_shortcut(suspect)))
        return error_system(error, "cannot compile: %s", compilation->host_fault);
    if (suspect == BUILD_OPTION_NONE)
        return 0;

    AUTO(compilation) other = {.scratch = compilation->scratch};
    if (attempt(&other, setup, options & ~(unsigned)suspect, error) < 0)
        return -1;
    if (build_option_is_shortcut(suspect) || !other.failure)
        SWAP(*compilation, other);
    return 0;
}

/* If the compiler refused the source, tries again as SETUP says. Unless that helps, the first
 * messages stand. */
static int retry(struct compilation *compilation, const struct compile_setup *setup,
                 struct error *error)
{
    if (!compilation->failure || compilation->passed_limit || compilation->crashed ||
        compilation_failed_to_link(compilation))
        return 0;

    /* The precompiled part was made for the usual flags. */
    unsigned options =
        build_options_choose(setup->recipe, setup->shortcuts) & ~(unsigned)BUILD_OPTION_PRECOMPILED;
    AUTO(compilation) other = {.scratch = compilation->scratch};
    if (attempt(&other, setup, options, error) < 0)
        return -1;
    if (!other.failure)
        SWAP(*compilation, other);
    return 0;
}

/* Compilers differ in what they take by default, so a program may be written for any of these. */
static int try_other_dialects(struct compilation *compilation, const struct compile_setup *usual,
                              struct error *error)
{
    const struct language *language = usual->recipe->toolchain->language;
    if (usual->recipe->scripted || usual->recipe->built_by_make ||
        usual->recipe->product != PRODUCT_PROGRAM)
        return 0;
    struct compile_setup setup = *usual;
    setup.lenient = true;
    if (language_may_be_lenient(language, recipe_flags(usual->recipe)) &&
        retry(compilation, &setup, error) < 0)
        return -1;
    setup.lenient = false;
    if (usual->recipe->standard)
        return 0;
    ARRAY_EACH (standard, &language->other_standards) {
        setup.standard = *standard;
        if (retry(compilation, &setup, error) < 0)
            return -1;
    }
    return 0;
}

/* What a shortcut was made from counts, but its place in the cache does not. */
static int list_reads(struct compilation *compilation, const struct compile_setup *setup,
                      struct error *error)
{
    const char *const ours[] = {sandbox_scratch_path(setup->sandbox), setup->support,
                                setup->shortcuts->precompiled, setup->shortcuts->prelinked};
    AUTO(strlist) listed = {0};
    if (dependencies_read_lists(compilation->scratch, &listed, error) < 0)
        return -1;
    ARRAY_EACH (path, &listed) {
        bool is_outside = **path == '/';
        for (size_t i = 0; i < COUNT_OF(ours); i++)
            is_outside &= !ours[i] || !path_within(*path, ours[i]);
        if (is_outside && path_is_file(*path))
            strlist_add(&compilation->reads, *path);
    }
    dependencies_read_note(setup->shortcuts->precompiled, &compilation->reads);
    dependencies_read_note(setup->shortcuts->prelinked, &compilation->reads);
    return 0;
}

int compilation_run(struct compilation *compilation, struct worker *worker,
                    const struct recipe *recipe, const struct shortcuts *shortcuts,
                    struct error *error)
{
    *compilation = (struct compilation){0};
    AUTO(strlist) visible = {0};
    strlist_add_all(&visible, &recipe->visible);
    if (recipe->shows_include_folders)
        strlist_add_all(&visible, &recipe->include_folders);
    if (shortcuts->precompiled)
        strlist_add(&visible, shortcuts->precompiled);
    if (shortcuts->prelinked)
        strlist_add(&visible, shortcuts->prelinked);
    const struct compile_setup setup = {
        .recipe = recipe,
        .sandbox = worker_tool_sandbox(worker, &visible, error),
        .cancel = worker->cancel,
        .support = worker->shared->support.path,
        .shortcuts = shortcuts,
    };
    if (!setup.sandbox)
        return -1;
    compilation->scratch = sandbox_scratch(setup.sandbox);
    if (stage(compilation->scratch, recipe, error) < 0 ||
        (recipe->built_by_make &&
         makefile_stage(compilation->scratch, recipe, setup.support, error) < 0) ||
        attempt(compilation, &setup, build_options_choose(recipe, shortcuts), error) < 0 ||
        try_other_dialects(compilation, &setup, error) < 0 ||
        (!recipe->scripted && list_reads(compilation, &setup, error) < 0))
        return -1;
    compilation->compiled = !compilation->failure;
    if (compilation->failure || recipe->product != PRODUCT_PROGRAM)
        return 0;

    if (recipe->built_by_make)
        return makefile_collect(compilation, recipe, error);
    if (recipe->scripted && faccessat(compilation->scratch, SOURCE_FOLDER "/run", F_OK, 0) < 0)
        compilation->failure = xstrdup("its build script made no file called run");
    if (!recipe->scripted && recipe->toolchain->language->entry == ENTRY_CLASS)
        return entry_class_find(compilation, recipe, error);
    compilation->entry = xstrdup(recipe->entry);
    return 0;
}

void compilation_release(struct compilation *compilation)
{
    buffer_release(&compilation->log);
    free(compilation->failure);
    free(compilation->host_fault);
    free(compilation->entry);
    strlist_release(&compilation->reads);
    buffer_release(&compilation->cross_reference);
}

bool compilation_failed_to_link(const struct compilation *compilation)
{
    /* GCC's words, and Clang's. */
    const char *log = buffer_text(&compilation->log);
    return compilation->failure && (strstr(log, "collect2: ") || strstr(log, "error: linker ") ||
                                    strstr(log, "error: invalid linker "));
}

int compile_shortcut(struct worker *worker, const struct recipe *recipe, const char *file,
                     struct error *error)
{
    int64_t start_ns = stamp_clock_ns();
    AUTO(compilation) compilation = {0};
    if (compilation_run(&compilation, worker, recipe, &(struct shortcuts){0}, error) < 0)
        return -1;
    if (compilation.failure)
        return error_system(error, "%s", compilation.failure);

    AUTO_CLOSE int output = tree_open_at(compilation.scratch, OUTPUT_FOLDER, error);
    AUTO_FREE char *note = dependencies_make_note(worker->shared, &compilation.reads, start_ns);
    if (output < 0 ||
        (note && file_write_at(output, DEPENDENCIES_NOTE, note, strlen(note), 0644, error) < 0))
        return -1;
    AUTO_CLOSE int made = file_open_at(output, file, O_NOFOLLOW, error);
    return made < 0 ? error_system(error, "the toolchain made no %s", file) : fd_take(&output);
}
