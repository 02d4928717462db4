/* Finds a language's programs, and the files that they need. */
#include "language/toolchain.h"

#include <glob.h>
#include <pthread.h>
#include <string.h>
#include <unistd.h>

#include "base/path.h"
#include "base/text.h"
#include "cache/stamp.h"
#include "language/jar.h"
#include "language/locate.h"

/* What a toolchain under a prefix of its own needs from it. The prefix as a whole may be a folder
 * like ~/.local, which holds much else. */
static const char usual_parts[] = "bin lib lib64 libexec include *-linux-*";

/* Whoever installs a library elsewhere has to rewrite the loader's cache. */
static const char shared_libraries[] = "/etc/ld.so.cache /usr/local/lib/*.so* {prefix}/lib/*.so*";

char *toolchain_search(const char *name)
{
    const char *search_path = getenv("PATH");
    AUTO(strlist) folders = {0};
    strlist_split(&folders, search_path ? search_path : SYSTEM_SEARCH_PATH, ":");
    ARRAY_EACH (folder, &folders) {
        /* "." may well be a submission's folder, and what is found here may run unconfined. */
        if (**folder != '/')
            continue;

        /* The name is kept even if it is a link, since programs like clang++ go by it. */
        AUTO_FREE char *real_folder = realpath(*folder, NULL);
        AUTO_FREE char *path = real_folder ? path_join(real_folder, name) : NULL;
        AUTO_FREE char *target = path ? realpath(path, NULL) : NULL;

        /* ccache has nothing to offer in a sandbox. The compiler is further along. */
        if (target && path_is_file(target) && access(target, X_OK) == 0 &&
            !text_equal(path_name(target), "ccache"))
            return TAKE(path);
    }
    return NULL;
}

static char *search_any(const struct strlist *names)
{
    ARRAY_EACH (name, names) {
        char *path = **name == '/' ? xstrdup(*name) : toolchain_search(*name);
        if (path && path_is_file(path) && access(path, X_OK) == 0)
            return path;
        free(path);
    }
    return NULL;
}

static int refuse_missing(const struct language *language, const char *program, struct error *error)
{
    if (*program == '/')
        error_set(error, ERROR_SYSTEM, "%s needs %s, which is not an executable file",
                  language->title, program);
    else if (language->package)
        error_set(error, ERROR_SYSTEM,
                  "%s needs %s, which is not installed; install the package %s", language->title,
                  program, language->package);
    else
        error_set(error, ERROR_SYSTEM, "%s needs %s, which is not installed", language->title,
                  program);
    error->code = TOOLCHAIN_MISSING;
    return -1;
}

static void add_matches(struct strlist *paths, const char *pattern)
{
    glob_t matches;
    if (glob(pattern, 0, NULL, &matches) == 0) {
        for (size_t i = 0; i < matches.gl_pathc; i++)
            strlist_add_unique(paths, matches.gl_pathv[i]);
    }
    globfree(&matches);
}

/* Adds the prefix of PROGRAM, if it is in a folder "bin". */
static void add_prefix(struct strlist *prefixes, const char *program)
{
    AUTO_FREE char *folder = path_parent(program);
    AUTO_FREE char *prefix = path_parent(folder);
    if (text_equal(path_name(folder), "bin"))
        strlist_add_unique(prefixes, prefix);
}

static bool is_own_prefix(const char *prefix)
{
    const char *home = getenv("HOME");
    AUTO_FREE char *real_home = home ? realpath(home, NULL) : NULL;
    return !text_equal(prefix, "/") && !text_equal(prefix, "/usr") &&
           !text_equal(prefix, "/usr/local") && !text_equal(prefix, real_home);
}

static void choose_visible(struct toolchain *toolchain)
{
    struct strlist *prefixes = &toolchain->prefixes;
    const char *const programs[] = {toolchain->compiler, toolchain->runner};
    for (size_t i = 0; i < COUNT_OF(programs); i++) {
        AUTO_FREE char *target = realpath(programs[i], NULL);
        strlist_add_unique(&toolchain->visible, programs[i]);
        add_prefix(prefixes, programs[i]);
        add_prefix(prefixes, target ? target : programs[i]);
    }

    if (toolchain->jars)
        strlist_add_unique(&toolchain->visible, toolchain->jars);

    AUTO(strlist) parts = {0};
    strlist_split(&parts, usual_parts, " ");
    ARRAY_EACH (path, &toolchain->language->paths) {
        if (text_starts_with(*path, "{prefix}/"))
            strlist_add(&parts, strchr(*path, '/') + 1);
        else if (**path == '/')
            add_matches(&toolchain->visible, *path);
    }
    ARRAY_EACH (prefix, prefixes) {
        for (size_t i = 0; i < parts.count && is_own_prefix(*prefix); i++) {
            AUTO_FREE char *path = path_join(*prefix, parts.items[i]);
            if (path_exists(path))
                strlist_add_unique(&toolchain->visible, path);
            else
                add_matches(&toolchain->visible, path);
        }
    }
}

typedef void path_hasher(struct hasher *hasher, const char *path);

/* Applies HASH to whatever matches PATTERNS, which may begin with "{prefix}". */
static void hash_matches(struct hasher *hasher, path_hasher *hash, const struct strlist *patterns,
                         const struct toolchain *toolchain)
{
    AUTO(strlist) paths = {0};
    ARRAY_EACH (pattern, patterns) {
        if (!text_starts_with(*pattern, "{prefix}/")) {
            add_matches(&paths, *pattern);
            continue;
        }
        ARRAY_EACH (prefix, &toolchain->prefixes) {
            AUTO_FREE char *full = path_join(*prefix, strchr(*pattern, '/') + 1);
            add_matches(&paths, full);
        }
    }
    ARRAY_EACH (path, &paths)
        hash(hasher, *path);
}

/* A compiler that has include folders lists the files that it reads in them. It cannot list a
 * header that it would have preferred, so their names count. */
static struct digest identify(const struct toolchain *toolchain)
{
    const struct language *language = toolchain->language;
    struct hasher *hasher = hasher_new();
    stamp_hash_file(hasher, toolchain->compiler);
    stamp_hash_file(hasher, toolchain->runner);
    if (toolchain->compiler_jar)
        stamp_hash_file(hasher, toolchain->compiler_jar);
    hash_matches(hasher, stamp_hash_file, &language->depends, toolchain);
    hash_matches(hasher, stamp_hash_names, &language->include_folders, toolchain);
    hash_matches(hasher, language->include_folders.count > 0 ? stamp_hash_names : stamp_hash_tree,
                 &language->own_paths, toolchain);
    return hasher_finish(hasher);
}

struct installed_modules {
    pthread_mutex_t lock;
    struct digest digest; /* empty until it is asked for */
};

struct digest toolchain_modules(const struct toolchain *toolchain)
{
    struct installed_modules *modules = toolchain->modules;
    pthread_mutex_lock(&modules->lock);
    if (!*modules->digest.hex) {
        AUTO(strlist) patterns = {0};
        strlist_split(&patterns, shared_libraries, " ");
        strlist_add_all(&patterns, &toolchain->language->modules);
        strlist_add_all(&patterns, &toolchain->language->own_paths);
        struct hasher *hasher = hasher_new();
        hash_matches(hasher, stamp_hash_tree, &patterns, toolchain);
        modules->digest = hasher_finish(hasher);
    }
    pthread_mutex_unlock(&modules->lock);
    return modules->digest;
}

/* The runner that belongs to the compiler lies beside it. */
static char *find_runner(const struct toolchain *toolchain)
{
    const struct strlist *names = &toolchain->language->runner;
    if (names->count == 0)
        return xstrdup(toolchain->compiler);
    AUTO_FREE char *compiler = realpath(toolchain->compiler, NULL);
    AUTO_FREE char *folder = path_parent(compiler ? compiler : toolchain->compiler);
    AUTO_FREE char *beside = path_join(folder, names->items[0]);
    return path_is_file(beside) ? TAKE(beside) : search_any(names);
}

/* It lies below the prefix of the compiler's real file. */
static int find_compiler_jar(struct toolchain *toolchain, struct error *error)
{
    const struct language *language = toolchain->language;
    if (language->compiler_jar.count == 0)
        return 0;
    AUTO_FREE char *compiler = realpath(toolchain->compiler, NULL);
    AUTO_FREE char *folder = path_parent(compiler ? compiler : toolchain->compiler);
    AUTO_FREE char *prefix = path_parent(folder);
    ARRAY_EACH (place, &language->compiler_jar) {
        AUTO_FREE char *jar = path_join(prefix, *place);
        if (path_is_file(jar)) {
            toolchain->jars = path_parent(jar);
            toolchain->compiler_jar = TAKE(jar);
            return 0;
        }
    }
    error_set(error, ERROR_SYSTEM,
              "%s needs %s, which does not come with %s; set `compiler` to the real program",
              language->title, path_name(language->compiler_jar.items[0]), toolchain->compiler);
    error->code = TOOLCHAIN_MISSING;
    return -1;
}

/* Going by its own name, or by that of what it is a link to, as `cc` may be. */
static bool is_look_alike(const struct toolchain *toolchain)
{
    AUTO_FREE char *target = realpath(toolchain->compiler, NULL);
    ARRAY_EACH (word, &toolchain->language->look_alikes) {
        if (strstr(path_name(toolchain->compiler), *word) ||
            (target && strstr(path_name(target), *word)))
            return true;
    }
    return false;
}

int toolchain_init(struct toolchain *toolchain, const struct language *language,
                   struct error *error)
{
    *toolchain = (struct toolchain){.language = language};
    toolchain->compiler = search_any(&language->compiler);
    if (!toolchain->compiler)
        return refuse_missing(language, language->compiler.items[0], error);
    if (locate_real_program(&toolchain->compiler, &language->locate, &toolchain->prefixes, error) <
        0) {
        error->code = TOOLCHAIN_MISSING;
        return error_wrap(error, "%s is not usable", language->title);
    }
    toolchain->runner = find_runner(toolchain);
    if (!toolchain->runner)
        return refuse_missing(language, language->runner.items[0], error);
    if (find_compiler_jar(toolchain, error) < 0)
        return -1;

    choose_visible(toolchain);
    AUTO_FREE char *folder = path_parent(toolchain->compiler);
    toolchain->search_path = xasprintf("PATH=%s:" SYSTEM_SEARCH_PATH, folder);
    toolchain->is_look_alike = is_look_alike(toolchain);
    toolchain->identity = identify(toolchain);
    toolchain->modules = xmalloc(sizeof *toolchain->modules);
    *toolchain->modules = (struct installed_modules){.lock = PTHREAD_MUTEX_INITIALIZER};
    return 0;
}

char *toolchain_version(const struct toolchain *toolchain, struct error *error)
{
    const struct strlist *arguments = &toolchain->language->version;
    if (!toolchain->compiler_jar)
        return locate_version(toolchain->compiler, arguments, error);

    /* Such a compiler would take over a second to tell it. */
    AUTO_FREE char *own = jar_version(toolchain->compiler_jar, error);
    AUTO_FREE char *runner = own ? locate_version(toolchain->runner, arguments, error) : NULL;
    return runner ? xasprintf("%s %s, %s", path_name(toolchain->compiler), own, runner) : NULL;
}

char *toolchain_lacks_for_static(const struct toolchain *toolchain)
{
    const struct language *language = toolchain->language;
    ARRAY_EACH (library, &language->static_libraries) {
        if (!locate_library(toolchain->compiler, *library))
            return xstrdup(*library);
    }
    if (locate_linker(toolchain->compiler, language->quick_linker))
        return NULL;
    return xasprintf("a usable ld.%s", language->quick_linker);
}

void toolchain_release(struct toolchain *toolchain)
{
    free(toolchain->compiler);
    free(toolchain->runner);
    free(toolchain->compiler_jar);
    free(toolchain->jars);
    free(toolchain->search_path);
    strlist_release(&toolchain->visible);
    strlist_release(&toolchain->prefixes);
    free(toolchain->modules);
    *toolchain = (struct toolchain){0};
}
