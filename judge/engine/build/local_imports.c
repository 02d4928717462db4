/* Runs a language's search, and decides which of the files that it lists are taken. */
#include "engine/build/local_imports.h"

#include <ctype.h>
#include <string.h>
#include <sys/param.h>
#include <sys/stat.h>

#include "base/file.h"
#include "base/map.h"
#include "base/path.h"
#include "base/text.h"
#include "codec/depfile.h"
#include "codec/escape.h"
#include "engine/build/dependencies.h"
#include "engine/run/launch.h"
#include "language/search_signs.h"
#include "sandbox/capture.h"

#define MOST_FOUND_BYTES (64 * MIB)
#define MOST_PRINTED_BYTES (16 * MIB)

enum {
    MOST_FOUND_FILES = 4000,
    MOST_FOLDERS_UP = 16,
};

static const char *users_name(const struct recipe_file *file)
{
    return file->given_name ? file->given_name : file->name;
}

bool local_imports_search_is_allowed(const struct recipe *recipe)
{
    return recipe->home && !recipe->scripted && recipe->toolchain->language->search.count > 0;
}

int local_imports_search_is_likely(const struct recipe *recipe, bool *likely, struct error *error)
{
    *likely = recipe->include_folders.count > 0;
    ARRAY_EACH (file, &recipe->files) {
        AUTO_FREE char *path = path_join(recipe->home, users_name(file));
        if (!*likely && !file->supplied &&
            search_signs_find(recipe->toolchain->language, path, buffer_text(&file->contents),
                              likely, error) < 0)
            return -1;
    }
    return 0;
}

static void plan_search(struct launch *launch, const struct recipe *recipe, const char *support,
                        const char *scratch)
{
    const struct language *language = recipe->toolchain->language;
    AUTO(strlist) sources = {0};
    ARRAY_EACH (file, &recipe->files) {
        if (!file->supplied && language_owns(language, file->name))
            strlist_add_take(&sources, recipe_argument(users_name(file)));
    }
    const struct recipe_file *start =
        recipe->entry ? recipe_find_file(recipe, recipe->entry) : NULL;
    AUTO_FREE char *entry = start ? recipe_argument(users_name(start)) : NULL;
    const struct template_values values = {
        .toolchain = recipe->toolchain,
        .variant = recipe->variant,
        .output = scratch,
        .scratch = scratch,
        .support = support,
        .entry = entry,
        .flags = recipe_flags(recipe),
        .sources = &sources,
        .memory_bytes = recipe->limits.memory_bytes,
    };
    launch_init(launch, &values);
    launch->folder = xstrdup(recipe->home);
    template_expand(&language->search, &values, &launch->argv);
}

/* A mistake in a file can stop a search before it lists anything. Its messages may quote any file
 * of the user's, so they are never shown. But the files at which they point are worth taking, and
 * the build then reports the mistake itself. */
static void list_places(const char *messages, struct strlist *listed)
{
    AUTO(strlist) lines = {0};
    strlist_split(&lines, messages, "\n");
    ARRAY_EACH (line, &lines) {
        char *end = strchr(*line, ':');
        if (!end || !isdigit((unsigned char)end[1]))
            continue;
        *end = '\0';
        for (const char *start = *line; start < end; start++) {
            if (start == *line || start[-1] == ' ')
                strlist_add_unique(listed, start);
        }
    }
}

static int list_in(struct sandbox *sandbox, const struct recipe *recipe,
                   const struct worker *worker, struct strlist *listed, struct error *error)
{
    AUTO(launch) launch = {0};
    plan_search(&launch, recipe, worker->shared->support.path, sandbox_scratch_path(sandbox));
    struct allowance allowance = {.limits = recipe->limits};
    allowance.limits.output_bytes = MOST_PRINTED_BYTES;
    const struct sandbox_command command = launch_command(&launch, &allowance);
    AUTO(buffer) printed = {0};
    AUTO(capture) capture = {.input = -1,
                             .cancel = worker->cancel,
                             .output_limit = MOST_PRINTED_BYTES,
                             .output_sink = capture_to_buffer,
                             .context = &printed};
    if (capture_run(sandbox, &command, &capture, error) < 0 ||
        dependencies_read_lists(sandbox_scratch(sandbox), listed, error) < 0)
        return -1;
    if (capture.usage.ending != ENDED_BY_ITSELF || capture.usage.signal != 0)
        return error_system(error, "the search passed a limit or was killed");
    depfile_parse(buffer_text(&printed), listed);
    if (listed->count > 0 || capture.usage.exit_code == 0)
        return 0;
    list_places(buffer_text(&capture.errors), listed);
    return listed->count > 0
               ? 0
               : error_system(error, "the search exited with code %d", capture.usage.exit_code);
}

/* The best tier cannot show a whole machine, and would not run as the user who may read it. */
static int list(const struct recipe *recipe, const struct worker *worker, struct strlist *listed,
                struct error *error)
{
    AUTO(strlist) everything = {0};
    strlist_add(&everything, "/");
    const struct sandbox_options options = {
        .visible = &everything, .scratch_bytes = TOOL_SCRATCH_BYTES, .processes = TOOL_PROCESSES};
    struct sandbox_host *host = sandbox_host_new(TIER_LANDLOCK, TIER_LIMITS, error);
    if (!host)
        return -1;
    struct sandbox *sandbox = sandbox_new(host, &options, error);
    int status = sandbox ? list_in(sandbox, recipe, worker, listed, error) : -1;
    sandbox_free(sandbox);
    sandbox_host_free(host);
    return status;
}

struct importer {
    struct recipe *recipe;
    struct engine_shared *shared;
    const struct problem *problem;
    bool hides_problem; /* all that is in its folder */
    struct map tests;   /* by identity_of; empty until a file is about to be taken */
    struct map places;  /* of the recipe's files, by place_of */
    size_t folders_up;
    size_t files;
    int64_t bytes;
};

static void importer_release(struct importer *importer)
{
    map_release(&importer->tests);
    map_release(&importer->places);
}

/* The same for every name of one file. */
static char *identity_of(const char *path)
{
    struct stat status = {0};
    if (path)
        stat(path, &status);
    return xasprintf("%ju %ju", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino);
}

static void add_identity(struct map *identities, const char *path)
{
    AUTO_FREE char *identity = identity_of(path);
    map_put(identities, identity, 0);
}

static bool belongs_to_problem(struct importer *importer, const char *path)
{
    const struct problem *problem = importer->problem;
    if (importer->tests.count == 0) {
        ARRAY_EACH (test, &problem->cases) {
            add_identity(&importer->tests, test->input_path);
            add_identity(&importer->tests, test->answer_path);
            ARRAY_EACH (file, &test->files.files)
                add_identity(&importer->tests, file->path);
        }
    }
    AUTO_FREE char *identity = identity_of(path);
    AUTO_FREE char *real = realpath(path, NULL);
    return map_get(&importer->tests, identity, NULL) ||
           (importer->hides_problem && real && path_within(real, problem->path));
}

static bool is_code(const struct language *language, const char *name)
{
    return language_owns(language, name) ||
           strlist_contains(&language->headers, path_extension(name)) ||
           strlist_contains(&language->search_extensions, path_extension(name));
}

/* As <atcoder/all>, it has no extension, lies in a folder of headers, and includes others. */
static bool is_umbrella_header(const struct recipe *recipe, const char *path)
{
    bool is_offered = false;
    ARRAY_EACH (folder, &recipe->include_folders)
        is_offered |= path_within(path, *folder);
    AUTO(buffer) start = {0};
    AUTO(error) unreadable = {0};
    return is_offered && !*path_extension(path) &&
           file_read_start(path, CHUNK_BYTES, &start, &unreadable) == 0 &&
           (strstr(buffer_text(&start), "#include") || strstr(buffer_text(&start), "#define") ||
            strstr(buffer_text(&start), "#pragma"));
}

/* Why the file at PATH is not taken, or null. A stranger's source could name a key or a password
 * file, and show it in its output or in the compiler's messages. */
static const char *find_obstacle(struct importer *importer, const char *path)
{
    if (belongs_to_problem(importer, path))
        return "belongs to the problem";
    const struct recipe *recipe = importer->recipe;
    AUTO_FREE char *real = realpath(path, NULL);
    AUTO_FREE char *home = realpath(recipe->home, NULL);
    if (real && home && !path_within(real, home) && !is_code(recipe->toolchain->language, real) &&
        !is_umbrella_header(recipe, real))
        return "lies outside the program's folder and is not named as code is";
    return NULL;
}

/* Where the relative NAME leads among copies, which have no links. Notes how far up it goes. */
static char *place_of(struct importer *importer, const char *name)
{
    AUTO(strlist) parts = {0};
    strlist_split(&parts, name, "/");
    char *place = xstrdup(importer->recipe->home);
    ptrdiff_t up = 0;
    ARRAY_EACH (part, &parts) {
        if (text_equal(*part, "."))
            continue;
        bool climbs = text_equal(*part, "..");
        replace_take(&place, climbs ? path_parent(place) : path_join(place, *part));
        up += climbs ? 1 : -1;
        importer->folders_up = MAX(importer->folders_up, (size_t)MAX(up, 0));
    }
    return place;
}

/* Returns false if the recipe has a file there already. */
static bool occupy(struct importer *importer, const char *name)
{
    AUTO_FREE char *place = place_of(importer, name);
    bool is_free = !map_get(&importer->places, place, NULL);
    map_put(&importer->places, place, 0);
    return is_free;
}

static bool is_visible(const struct recipe *recipe, const char *path)
{
    for (const char *const *shown = sandbox_system_paths; *shown; shown++) {
        if (path_within(path, *shown))
            return true;
    }
    ARRAY_EACH (shown, &recipe->visible) {
        if (path_within(path, *shown))
            return true;
    }
    return false;
}

static int copy(struct recipe *recipe, const char *name, const char *path, struct error *error)
{
    ARRAY_PUSH(&recipe->files, {.name = xstrdup(name), .found = true});
    if (file_read(path, MOST_FOUND_BYTES, &ARRAY_LAST(&recipe->files)->contents, error) < 0)
        return error_blame(error, ERROR_INPUT);
    const struct language *language = recipe->toolchain->language;
    if (language->entry == ENTRY_CLASS && language_owns(language, name))
        strlist_add(&recipe->sources, name);
    return 0;
}

/* A source that names a file by its absolute path would not find a copy, so that file is shown. */
static int take(struct importer *importer, const char *listed, struct error *error)
{
    struct recipe *recipe = importer->recipe;
    const char *name = text_starts_with(listed, "./") ? listed + strlen("./") : listed;
    bool is_absolute = *name == '/';
    AUTO_FREE char *path = is_absolute ? xstrdup(name) : path_join(recipe->home, name);
    if (is_absolute && is_visible(recipe, path))
        return 0;

    /* Even a missing file is noted, for whoever waits for a change. */
    const struct stamp stamp = dependencies_stamp(importer->shared, path);
    if (!path_is_file(path) || (!is_absolute && !occupy(importer, name)))
        return 0;
    const char *obstacle = find_obstacle(importer, path);
    if (obstacle) {
        AUTO_FREE char *remark = xasprintf("%s %s, so the program cannot use it", name, obstacle);
        replace_take(&recipe->remark, escaped_line(remark));
        return 0;
    }

    importer->bytes += stamp.size;
    if (++importer->files > MOST_FOUND_FILES || importer->bytes > MOST_FOUND_BYTES)
        return error_input(error, "%s: the program needs more than %d files or %lld MiB beside it",
                           path, MOST_FOUND_FILES, MOST_FOUND_BYTES / MIB);
    if (importer->folders_up > MOST_FOLDERS_UP)
        return error_input(error, "%s: more than %d folders above the program", name,
                           MOST_FOLDERS_UP);
    if (!is_absolute)
        return copy(recipe, name, path, error);
    strlist_add(&recipe->visible, path);
    stamps_put(&recipe->shown, path, stamp);
    return 0;
}

/* The folders keep their names, since a path may lead up and then down into them again. */
static char *last_folders(const char *path, size_t count)
{
    AUTO_FREE char *parent = path_parent(path);
    const char *name = *path_name(path) ? path_name(path) : "_";
    AUTO_FREE char *above = count > 1 ? last_folders(parent, count - 1) : NULL;
    return above ? path_join(above, name) : xstrdup(name);
}

static void note_failure(struct recipe *recipe, const char *cause)
{
    AUTO_FREE char *remark = xasprintf("cannot look for files beside the program: %s", cause);
    replace_take(&recipe->remark, escaped_line(remark));
}

int local_imports_search(size_t *added, struct recipe *recipe, struct worker *worker,
                         const struct problem *problem, enum role role, struct error *error)
{
    AUTO(strlist) listed = {0};
    AUTO(error) fault = {0};
    if (list(recipe, worker, &listed, &fault) < 0) {
        if (worker_is_cancelled(worker))
            return error_cancelled(error);
        note_failure(recipe, fault.message);
        return 0;
    }

    AUTO(importer) importer = {
        .recipe = recipe,
        .shared = worker->shared,
        .problem = problem,
        .hides_problem = role == ROLE_SUBMISSION && !path_within(recipe->home, problem->path),
    };
    ARRAY_EACH (file, &recipe->files) {
        occupy(&importer, file->name);
        occupy(&importer, users_name(file));
    }
    ARRAY_EACH (name, &listed) {
        if (take(&importer, *name, error) < 0)
            return -1;
    }
    *added = importer.files;
    if (importer.folders_up > 0)
        replace_take(&recipe->subfolder,
                     last_folders(recipe->home, MIN(importer.folders_up, MOST_FOLDERS_UP)));
    return 0;
}
