/* Runs one command in a sandbox of its own. */
#include "engine/run/exec_command.h"

#include <pthread.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "engine/run/case_files.h"
#include "engine/run/run_request.h"
#include "engine/run/run_verdict.h"
#include "sandbox/stream.h"

/* What the command needs. A language's own program comes with all of its toolchain. */
struct exec_setup {
    struct languages languages;
    struct language language; /* borrows all but its compiler and its runner from the table */
    struct toolchain toolchain;
    struct program copies;
    struct strlist visible;
    struct launch launch;
};

static void exec_setup_release(struct exec_setup *setup)
{
    launch_release(&setup->launch);
    strlist_release(&setup->visible);
    program_release(&setup->copies);
    toolchain_release(&setup->toolchain);
    strlist_release(&setup->language.compiler);
    languages_release(&setup->languages);
}

static bool is_local_file(const char *word)
{
    AUTO(strlist) parts = {0};
    strlist_split(&parts, word, "/");
    return word[0] != '/' && !strlist_contains(&parts, "..") && path_is_file(word);
}

static const struct language *language_of_program(const struct languages *languages,
                                                  const char *name)
{
    ARRAY_EACH (language, &languages->all) {
        if (strlist_contains(&language->compiler, name) ||
            strlist_contains(&language->runner, name))
            return language;
    }
    return NULL;
}

/* Finds the toolchain as if NAME were the language's only program. */
static int add_toolchain_program(struct exec_setup *setup, const struct language *language,
                                 const char *name, struct error *error)
{
    setup->language = *language;
    setup->language.compiler = setup->language.runner = (struct strlist){0};
    strlist_add(&setup->language.compiler, name);
    if (!strlist_contains(&language->compiler, name))
        setup->language.locate = (struct strlist){0};

    struct toolchain *toolchain = &setup->toolchain;
    if (toolchain_init(toolchain, &setup->language, error) < 0)
        return -1;
    strlist_add(&setup->launch.argv, toolchain->compiler);
    strlist_add_all(&setup->visible, &toolchain->visible);
    return 0;
}

static int add_program(struct exec_setup *setup, const char *name, struct error *error)
{
    bool by_name = !strchr(name, '/');
    AUTO(error) absent = {0};
    AUTO_FREE char *path = by_name ? toolchain_search(name) : path_resolve(name, &absent);
    if (!path || !path_is_file(path) || access(path, X_OK) < 0)
        return error_input(error, "%s: %s", name, path ? "not executable" : "command not found");

    const struct language *language = language_of_program(&setup->languages, name);
    if (language)
        return add_toolchain_program(setup, language, name, error);

    if (is_local_file(name) && !by_name) {
        strlist_add(&setup->launch.argv, name);
    } else {
        strlist_add(&setup->launch.argv, by_name || name[0] != '/' ? path : name);
        strlist_add(&setup->visible, *ARRAY_LAST(&setup->launch.argv));
    }
    return 0;
}

static int exec_setup_init(struct exec_setup *setup, const struct exec_command *exec,
                           struct error *error)
{
    const struct strlist *argv = exec->argv;
    if (languages_init(&setup->languages, error) < 0 ||
        add_program(setup, argv->items[0], error) < 0)
        return -1;
    for (size_t i = 1; i < argv->count; i++)
        strlist_add(&setup->launch.argv, argv->items[i]);
    ARRAY_EACH (word, &setup->launch.argv) {
        if (is_local_file(*word))
            program_add_file(&setup->copies, *word, *word);
    }
    ARRAY_EACH (path, exec->readable) {
        char *resolved = path_resolve(*path, error);
        if (!resolved)
            return error_blame(error, ERROR_INPUT);
        strlist_add_take(&setup->visible, resolved);
    }
    return 0;
}

static void add_environment(struct exec_setup *setup, const struct sandbox *sandbox,
                            int64_t memory_bytes)
{
    struct strlist *environment = &setup->launch.environment;
    const struct toolchain *toolchain = &setup->toolchain;
    const struct template_values values = {
        .toolchain = toolchain,
        .scratch = sandbox_scratch_path(sandbox),
        .memory_bytes = memory_bytes,
    };
    if (toolchain->language)
        template_expand(&toolchain->language->environment, &values, environment);
    strlist_add(environment,
                toolchain->language ? toolchain->search_path : "PATH=" SYSTEM_SEARCH_PATH);
    strlist_add(environment, "LANG=C.UTF-8");
}

struct input_feed {
    int from;
    int to;
};

static void *feed_pipe(void *argument)
{
    AUTO_FREE struct input_feed *feed = argument;
    AUTO(error) ended = {0}; /* the program need not read it all */
    char chunk[4096];
    ssize_t count;
    do
        count = TEMP_FAILURE_RETRY(read(feed->from, chunk, sizeof chunk));
    while (count > 0 && fd_write_all(feed->to, chunk, (size_t)count, &ended) == 0);
    close(feed->to);
    return NULL;
}

/* A file is copied. A terminal or a pipe may never end, so a thread passes it on as it comes. */
static int open_input(int source, struct error *error)
{
    struct stat status;
    if (fstat(source, &status) == 0 && S_ISREG(status.st_mode))
        return input_from_fd(source, error);

    AUTO(pipe) pipe = NO_PIPE;
    if (pipe_init(&pipe, error) < 0)
        return -1;
    struct input_feed *feed = xmalloc(sizeof *feed);
    *feed = (struct input_feed){source, pipe.writer};
    pthread_t thread;
    errno = pthread_create(&thread, NULL, feed_pipe, feed);
    if (errno != 0) {
        free(feed);
        return error_errno(error, "cannot start a thread");
    }
    pthread_detach(thread);
    fd_take(&pipe.writer);
    return fd_take(&pipe.reader);
}

static int run_in(struct sandbox *sandbox, const struct exec_setup *setup,
                  const struct exec_command *exec, struct case_result *result, struct error *error)
{
    if (case_files_put_files(&setup->copies, sandbox_scratch(sandbox), 0755, error) < 0)
        return error_blame(error, ERROR_INPUT);
    AUTO_CLOSE int input = open_input(exec->input, error);
    if (input < 0)
        return -1;
    struct attempts attempts = {0};
    const struct run_request request = {
        .sandbox = sandbox,
        .launch = &setup->launch,
        .allowance =
            &(struct allowance){.limits = exec->limits, .language = setup->toolchain.language},
        .input = input,
        .cancel = -1,
        .output_sink = exec->output_sink,
        .error_sink = exec->error_sink,
        .context = exec->context,
        .attempts = &attempts,
    };
    AUTO(buffer) errors = {0};
    if (run_program(&request, result, &errors, error) < 0) {
        /* The user chose a file that is no program, or whose interpreter is not there. */
        bool unfit = error->code == ENOEXEC || error->code == ENOENT || error->code == EACCES;
        return unfit ? error_blame(error, ERROR_INPUT) : -1;
    }
    enum sandbox_shortage shortage = run_sure_shortage(&attempts);
    if (result->verdict != VERDICT_AC && shortage != SHORTAGE_NONE)
        run_verdict_set(result, result->verdict, "%s, but perhaps only because %s", result->message,
                        shortage_describe(shortage));
    return 0;
}

int exec_command_run(struct sandbox_host *host, const struct exec_command *exec,
                     struct case_result *result, struct error *error)
{
    AUTO(exec_setup) setup = {0};
    if (exec_setup_init(&setup, exec, error) < 0)
        return -1;
    struct sandbox_options options = {
        .visible = &setup.visible,
        .scratch_bytes = 2 * exec->limits.output_bytes,
        .processes = exec->limits.processes,
    };
    ARRAY_EACH (file, &setup.copies.files)
        options.scratch_bytes += file_size(file->path);
    struct sandbox *sandbox = sandbox_new(host, &options, error);
    if (!sandbox)
        return -1;
    add_environment(&setup, sandbox, exec->limits.memory_bytes);
    int status = run_in(sandbox, &setup, exec, result, error);
    sandbox_free(sandbox);
    return status;
}
