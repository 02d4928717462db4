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
struct setting {
    struct languages languages;
    struct language language; /* borrows all but its compiler and its runner from the table */
    struct toolchain toolchain;
    struct program copies;
    struct strlist visible;
    struct launch launch;
};

static void setting_release(struct setting *setting)
{
    launch_release(&setting->launch);
    strlist_release(&setting->visible);
    program_release(&setting->copies);
    toolchain_release(&setting->toolchain);
    strlist_release(&setting->language.compiler);
    languages_release(&setting->languages);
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
static int add_toolchain_program(struct setting *setting, const struct language *language,
                                 const char *name, struct error *error)
{
    setting->language = *language;
    setting->language.compiler = setting->language.runner = (struct strlist){0};
    strlist_add(&setting->language.compiler, name);
    if (!strlist_contains(&language->compiler, name))
        setting->language.locate = (struct strlist){0};

    struct toolchain *toolchain = &setting->toolchain;
    if (toolchain_init(toolchain, &setting->language, error) < 0)
        return -1;
    strlist_add(&setting->launch.argv, toolchain->compiler);
    strlist_add_all(&setting->visible, &toolchain->visible);
    return 0;
}

static int add_program(struct setting *setting, const char *name, struct error *error)
{
    bool by_name = !strchr(name, '/');
    AUTO(error) absent = {0};
    AUTO_FREE char *path = by_name ? toolchain_search(name) : path_resolve(name, &absent);
    if (!path || !path_is_file(path) || access(path, X_OK) < 0)
        return error_input(error, "%s: %s", name, path ? "not executable" : "command not found");

    const struct language *language = language_of_program(&setting->languages, name);
    if (language)
        return add_toolchain_program(setting, language, name, error);

    if (is_local_file(name) && !by_name) {
        strlist_add(&setting->launch.argv, name);
    } else {
        strlist_add(&setting->launch.argv, by_name || name[0] != '/' ? path : name);
        strlist_add(&setting->visible, *ARRAY_LAST(&setting->launch.argv));
    }
    return 0;
}

static int setting_init(struct setting *setting, const struct exec_command *exec,
                        struct error *error)
{
    const struct strlist *argv = exec->argv;
    if (languages_init(&setting->languages, error) < 0 ||
        add_program(setting, argv->items[0], error) < 0)
        return -1;
    for (size_t i = 1; i < argv->count; i++)
        strlist_add(&setting->launch.argv, argv->items[i]);
    ARRAY_EACH (word, &setting->launch.argv) {
        if (is_local_file(*word))
            program_add_file(&setting->copies, *word, *word);
    }
    ARRAY_EACH (path, exec->readable) {
        char *resolved = path_resolve(*path, error);
        if (!resolved)
            return error_blame(error, ERROR_INPUT);
        strlist_add_take(&setting->visible, resolved);
    }
    return 0;
}

static void add_environment(struct setting *setting, const struct sandbox *sandbox,
                            int64_t memory_bytes)
{
    struct strlist *environment = &setting->launch.environment;
    const struct toolchain *toolchain = &setting->toolchain;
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

struct feed {
    int from;
    int to;
};

static void *feed_pipe(void *argument)
{
    AUTO_FREE struct feed *feed = argument;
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
    struct feed *feed = xmalloc(sizeof *feed);
    *feed = (struct feed){source, pipe.writer};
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

static int run_in(struct sandbox *sandbox, const struct setting *setting,
                  const struct exec_command *exec, struct case_result *result, struct error *error)
{
    if (case_files_put_files(&setting->copies, sandbox_scratch(sandbox), 0755, error) < 0)
        return error_blame(error, ERROR_INPUT);
    AUTO_CLOSE int input = open_input(exec->input, error);
    if (input < 0)
        return -1;
    struct attempts attempts = {0};
    const struct run_request request = {
        .sandbox = sandbox,
        .launch = &setting->launch,
        .allowance =
            &(struct allowance){.limits = exec->limits, .language = setting->toolchain.language},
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
    AUTO(setting) setting = {0};
    if (setting_init(&setting, exec, error) < 0)
        return -1;
    struct sandbox_options options = {
        .visible = &setting.visible,
        .scratch_bytes = 2 * exec->limits.output_bytes,
        .processes = exec->limits.processes,
    };
    ARRAY_EACH (file, &setting.copies.files)
        options.scratch_bytes += file_size(file->path);
    struct sandbox *sandbox = sandbox_new(host, &options, error);
    if (!sandbox)
        return -1;
    add_environment(&setting, sandbox, exec->limits.memory_bytes);
    int status = run_in(sandbox, &setting, exec, result, error);
    sandbox_free(sandbox);
    return status;
}
