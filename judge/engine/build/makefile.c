/* Runs make, and finds the program that it made. */
#include "engine/build/makefile.h"

#include <elf.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "base/tree.h"
#include "codec/escape.h"
#include "language/support.h"

#define SCRIPTS_FOLDER "bin"
#define ARGUMENTS_FILE "arguments" /* those of every call of a compiler, one on each line */

/* In a build for a check, the assignment alone says which warnings there are. */
#define DROP_WARNINGS                                                                           \
    "for word; do shift; case $word in -W[alp],*) ;; -W* | -w | -pedantic*) continue ;; esac\n" \
    "set -- \"$@\" \"$word\"; done\n"

enum {
    KEPT_ARGUMENT_BYTES = MIB
};

static const struct {
    const char *name;
    const char *language;
} compilers[] = {{"cc", "c"},    {"gcc", "c"},   {"clang", "c"},
                 {"c++", "cpp"}, {"g++", "cpp"}, {"clang++", "cpp"}};

int makefile_stage(int scratch, const struct recipe *recipe, const char *support,
                   struct error *error)
{
    AUTO_FREE char *make = toolchain_search("make");
    if (!make)
        return error_system(error, "this assignment needs make; install the package make");
    const struct language *language = recipe->toolchain->language;
    AUTO(strlist) added = {0};
    if (recipe->variant != VARIANT_RELEASE)
        strlist_add_all(&added, language_variant_flags(language, recipe->variant));
    if (recipe->variant == VARIANT_SANITIZED)
        support_link(support, SUPPORT_LEAKS, &added);
    strlist_add_all(&added, &recipe->last_flags);

    for (size_t i = 0; i < COUNT_OF(compilers); i++) {
        AUTO(buffer) script = {0};
        buffer_printf(&script,
                      "#!/bin/sh\nprintf '%%s\\n' \"$@\" >>\"${0%%/*}/" ARGUMENTS_FILE "\"\n"
                      "%sPATH=${PATH#*:}\nexec %s \"$@\"",
                      added.count > 0 ? DROP_WARNINGS : "", compilers[i].name);
        if (recipe->assignment_flags && text_equal(compilers[i].language, language->counts_as))
            escape_shell_words(&script, recipe->assignment_flags);
        escape_shell_words(&script, &added);
        AUTO_FREE char *path = path_join(SCRIPTS_FOLDER, compilers[i].name);
        if (file_write_at(scratch, path, script.data, script.length, 0755, error) < 0)
            return -1;
    }
    return 0;
}

void makefile_plan(struct launch *launch, const char *scratch_path)
{
    ARRAY_EACH (setting, &launch->environment) {
        if (text_starts_with(*setting, "PATH="))
            replace_take(setting, xasprintf("PATH=%s/" SCRIPTS_FOLDER ":%s", scratch_path,
                                            *setting + strlen("PATH=")));
    }
    /* It may run its program, and in a sandbox LeakSanitizer would fail that. */
    strlist_add(&launch->environment, "ASAN_OPTIONS=detect_leaks=0");

    /* All files were written just now, so their times would mislead it. */
    launch_script(launch, "make");
    strlist_add(&launch->argv, "--always-make");
}

static bool is_program(int folder, const char *name, const struct stat *status)
{
    if (!S_ISREG(status->st_mode) || !(status->st_mode & S_IXUSR) ||
        path_matches(name, "*.so *.so.*"))
        return false;
    AUTO(error) unreadable = {0};
    AUTO_CLOSE int fd = file_open_at(folder, name, O_NOFOLLOW, &unreadable);
    char start[SELFMAG];
    return fd >= 0 && fd_read_full(fd, start, SELFMAG) == SELFMAG &&
           memcmp(start, ELFMAG, SELFMAG) == 0;
}

/* The submission came without compiled programs, so each one is new. */
static int list_programs(int folder, const char *prefix, int depth, struct strlist *programs,
                         struct error *error)
{
    AUTO(strlist) names = {0};
    if (tree_list_at(folder, ".", &names, error) < 0)
        return -1;
    ARRAY_EACH (name, &names) {
        struct stat status;
        AUTO_FREE char *path = path_join(prefix, *name);
        if (fstatat(folder, *name, &status, AT_SYMLINK_NOFOLLOW) < 0)
            return error_errno(error, "cannot look at %s", path);
        if (is_program(folder, *name, &status))
            strlist_add(programs, path);
        if (!S_ISDIR(status.st_mode) || depth == TREE_MAX_DEPTH)
            continue;
        AUTO_CLOSE int inner = tree_open_at(folder, *name, error);
        if (inner < 0 || list_programs(inner, path, depth + 1, programs, error) < 0)
            return -1;
    }
    return 0;
}

static const char *choose_program(const struct strlist *programs, const char *wanted)
{
    ARRAY_EACH (path, programs) {
        if (wanted ? text_equal(*path, wanted) || text_equal(path_name(*path), wanted)
                   : programs->count == 1)
            return *path;
    }
    return NULL;
}

/* The Makefile could have put anything in the output folder's place. */
static int move_program(int scratch, int source, const char *path, struct error *error)
{
    AUTO_CLOSE int from = file_open_at(source, path, O_NOFOLLOW, error);
    if (from < 0 || tree_remove_at(scratch, OUTPUT_FOLDER, error) < 0)
        return -1;
    AUTO_CLOSE int to = file_create_at(scratch, OUTPUT_FOLDER "/program", 0755, error);
    return to < 0 || fd_copy(from, to, error) < 0 ? -1 : file_close_written(&to, 0755, error);
}

/* There are none if the Makefile names its compiler in another way. */
static int keep_arguments(int scratch, struct error *error)
{
    AUTO(error) absent = {0};
    AUTO(buffer) lines = {0};
    AUTO_CLOSE int folder = tree_open_at(scratch, SCRIPTS_FOLDER, &absent);
    AUTO_CLOSE int fd = folder < 0 ? -1 : file_open_at(folder, ARGUMENTS_FILE, O_NOFOLLOW, &absent);
    if (fd >= 0 && fd_read_up_to(fd, KEPT_ARGUMENT_BYTES, &lines, error) < 0)
        return -1;
    return file_write_at(scratch, OUTPUT_FOLDER "/" ARGUMENTS_FILE, buffer_text(&lines),
                         lines.length, 0644, error);
}

int makefile_collect(struct compilation *compilation, const struct recipe *recipe,
                     struct error *error)
{
    AUTO(strlist) programs = {0};
    AUTO_CLOSE int source = tree_open_at(compilation->scratch, SOURCE_FOLDER, error);
    if (source < 0 || list_programs(source, "", 0, &programs, error) < 0)
        return -1;
    const char *chosen = choose_program(&programs, recipe->executable);
    if (chosen)
        return move_program(compilation->scratch, source, chosen, error) < 0
                   ? -1
                   : keep_arguments(compilation->scratch, error);
    if (programs.count > 1 && !recipe->executable) {
        AUTO_FREE char *names = strlist_join(&programs, ", ");
        return error_system(error,
                            "make made several programs (%s); say which one to judge with "
                            "\"executable\" in judge.yaml",
                            names);
    }
    AUTO_FREE char *failure = recipe->executable
                                  ? xasprintf("make made no program called %s", recipe->executable)
                                  : xstrdup("make made no program");
    compilation->failure = escaped_line(failure);
    return 0;
}

/* Takes over those flags that change what the code means. */
static void adopt_flags(struct recipe *recipe, const struct strlist *arguments)
{
    for (size_t i = 0; i < arguments->count; i++) {
        const char *word = arguments->items[i];
        bool is_apart = path_matches(word, "-[DUl]") && i + 1 < arguments->count;
        AUTO_FREE char *flag = xasprintf("%s%s", word, is_apart ? arguments->items[i + 1] : "");
        if (text_starts_with(flag, "-l") || text_equal(flag, "-pthread"))
            strlist_add_unique(&recipe->link_words, flag);
        else if (text_starts_with(flag, "-D") || text_starts_with(flag, "-U") ||
                 text_starts_with(flag, "-std=") || text_equal(flag, "-fopenmp"))
            strlist_add_unique(&recipe->last_flags, flag);
    }
    if (recipe->assignment_flags) /* they had the last word under make too */
        strlist_add_all(&recipe->last_flags, recipe->assignment_flags);
}

/* An old draft may lie beside the sources that it compiled. */
static void adopt_sources(struct recipe *recipe, const struct strlist *arguments)
{
    AUTO(strlist) names = {0};
    AUTO(strlist) compiled = {0};
    ARRAY_EACH (word, arguments)
        strlist_add(&names, path_name(*word));
    ARRAY_EACH (source, &recipe->sources) {
        if (strlist_contains(&names, path_name(*source)))
            strlist_add(&compiled, *source);
    }
    if (compiled.count > 0)
        SWAP(recipe->sources, compiled);
}

int makefile_bypass(struct recipe *recipe, const char *output_path, struct error *error)
{
    if (!recipe->built_by_make)
        return 0;
    AUTO_FREE char *path = path_join(output_path, ARGUMENTS_FILE);
    AUTO(buffer) lines = {0};
    AUTO(strlist) arguments = {0};
    if (file_read(path, KEPT_ARGUMENT_BYTES, &lines, error) < 0)
        return -1;
    strlist_split(&arguments, buffer_text(&lines), "\n");
    adopt_flags(recipe, &arguments);
    adopt_sources(recipe, &arguments);
    recipe->built_by_make = false;
    ARRAY_EACH (file, &recipe->files) {
        AUTO_FREE char *folder = path_parent(file->name);
        AUTO_FREE char *flag = xasprintf("-I./%s", folder);
        if (strlist_contains(&recipe->toolchain->language->headers, path_extension(file->name)))
            strlist_add_unique(&recipe->last_flags, flag);
    }
    /* Some sources may belong to another of its programs. */
    strlist_add(&recipe->link_words, "-Wl,--allow-multiple-definition");
    return 0;
}
