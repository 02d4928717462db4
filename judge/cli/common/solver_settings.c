/* The flags in a file are read just as those on the command line are. */
#include "cli/common/solver_settings.h"

#include <ctype.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/path.h"
#include "base/text.h"
#include "cli/common/invocation.h"
#include "codec/yaml.h"

#define SETTINGS_FILE "solver.yaml"

const struct flag flag_include = {
    .name = "include",
    .letter = 'I',
    .kind = FLAG_TEXT,
    .value_name = "FOLDER",
    .help = "Look for C and C++ headers there too",
};
const struct flag flag_define = {
    .name = "define",
    .letter = 'D',
    .kind = FLAG_TEXT,
    .value_name = "MACRO",
    .help = "Define NAME or NAME=VALUE in C and C++",
};
const struct flag flag_std = {
    .name = "std",
    .kind = FLAG_TEXT,
    .value_name = "NAME",
    .help = "Use this standard, such as c++17 or c11",
};

void solver_settings_release(struct solver_settings *settings)
{
    strlist_release(&settings->flags);
    free(TAKE(settings->template_path));
}

/* PATH was written in FOLDER. No shell has seen it, if it is in a file or right after -I. */
static char *resolve(const char *path, const char *folder, struct error *error)
{
    const char *home = text_starts_with(path, "~/") ? getenv("HOME") : NULL;
    AUTO_FREE char *full = home           ? path_join(home, path + 2)
                           : *path == '/' ? xstrdup(path)
                                          : path_join(folder, path);
    char *resolved = realpath(full, NULL);
    if (!resolved)
        error_set_errno(error, ERROR_INPUT, "%s", path);
    return resolved;
}

static int add_flag(struct strlist *flags, const struct flag_use *use, const char *folder,
                    struct error *error)
{
    if (use->flag == &flag_include) {
        AUTO_FREE char *path = resolve(use->value, folder, error);
        if (!path)
            return error_wrap(error, "-I");
        if (!path_is_folder(path) || text_equal(path, "/"))
            return error_input(error, "-I takes a folder of headers, not %s", use->value);
        strlist_addf(flags, "-I%s", path);
    } else if (use->flag == &flag_define) {
        if (!isalpha((unsigned char)*use->value) && *use->value != '_')
            return error_input(error, "-D takes NAME or NAME=VALUE, not \"%s\"", use->value);
        strlist_addf(flags, "-D%s", use->value);
    } else if (use->flag == &flag_std) {
        if (!text_starts_with(use->value, "c") && !text_starts_with(use->value, "gnu"))
            return error_input(error, "--std takes a name such as c++17 or c11, not \"%s\"",
                               use->value);
        strlist_addf(flags, "-std=%s", use->value);
    }
    return 0;
}

static int add_flags(struct strlist *flags, const struct invocation *invocation, const char *folder,
                     struct error *error)
{
    ARRAY_EACH (use, &invocation->flags) {
        if (add_flag(flags, use, folder, error) < 0)
            return -1;
    }
    return 0;
}

static int read_flags(struct strlist *flags, const struct node *node, const char *folder,
                      struct error *error)
{
    static const struct flag *const known[] = {&flag_include, &flag_define, &flag_std, NULL};
    static const struct command command = {.name = "run", .operands = "", .flags = known};
    AUTO(strlist) words = {0};
    AUTO(invocation) invocation = {0};
    AUTO(error) misfit = {0};
    if (node_words(node, &words, error) < 0)
        return -1;
    if (words.count == 0)
        return 0;
    if (invocation_init(&invocation, &command, words.items, &misfit) < 0)
        return node_error(node, error,
                          "flags takes only -I FOLDER, -D MACRO and --std NAME; others go in your "
                          "languages.yaml");
    return add_flags(flags, &invocation, folder, error) < 0
               ? error_wrap(error, "%s:%d", node->file, node->line)
               : 0;
}

static int read_template(char **path, const struct node *node, const char *folder,
                         struct error *error)
{
    AUTO_FREE char *name = NULL;
    if (node_text(node, &name, error) < 0)
        return -1;
    if (!name)
        return 0;
    replace_take(path, resolve(name, folder, error));
    return *path ? 0 : error_wrap(error, "%s:%d", node->file, node->line);
}

/* Anyone can put a file in /tmp. */
static bool is_trusted(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && (status.st_uid == geteuid() || status.st_uid == 0);
}

/* FOLDER is absolute. */
static int read_down_to(struct solver_settings *settings, const char *folder, struct error *error)
{
    static const char *const keys[] = {"flags", "template", NULL};
    AUTO_FREE char *parent = path_parent(folder);
    if (!text_equal(parent, folder) && read_down_to(settings, parent, error) < 0)
        return -1;
    AUTO_FREE char *path = path_join(folder, SETTINGS_FILE);
    AUTO(document) document = {0};
    const struct node *root = &document.root;
    if (!is_trusted(path))
        return 0;
    if (document_read(&document, path, error) < 0 || node_check_map(root, keys, error) < 0 ||
        read_flags(&settings->flags, node_get(root, "flags"), folder, error) < 0)
        return -1;
    return read_template(&settings->template_path, node_get(root, "template"), folder, error);
}

int solver_settings_read(struct solver_settings *settings, const struct invocation *invocation,
                         const char *folder, struct error *error)
{
    AUTO_FREE char *absolute = folder ? resolve(folder, ".", error) : NULL;
    if (folder && (!absolute || read_down_to(settings, absolute, error) < 0))
        return -1;
    return add_flags(&settings->flags, invocation, ".", error);
}
