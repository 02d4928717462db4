/* Reads the checks of an assignment. */
#include <string.h>

#include "base/path.h"
#include "base/text.h"
#include "codec/encoding.h"
#include "package/assignment.h"
#include "package/sources.h"

enum {
    MOST_CHECKS = 1000,
    MOST_SCRIPT_BYTES = 4 * MIB,
};

const char *const assignment_check_keys[] = {"defines",    "forbids", "memory", "warnings",
                                             "unit_tests", "script",  "name",   "points",
                                             "required",   "hidden",  "hint",   NULL};

static int read_kind(struct check *check, const struct node *map, struct error *error)
{
    size_t found = 0;
    for (size_t kind = 0; kind < CHECK_KIND_COUNT; kind++) {
        if (!node_get(map, assignment_check_keys[kind]))
            continue;
        if (found++ > 0)
            return node_error(node_get(map, assignment_check_keys[kind]), error,
                              "%s and %s need a check each", assignment_check_keys[check->kind],
                              assignment_check_keys[kind]);
        check->kind = (enum check_kind)kind;
    }
    if (found == 0)
        return node_error(map, error,
                          "a check needs one of defines, forbids, memory, warnings, unit_tests and "
                          "script");
    const struct node *demand = node_get(map, assignment_check_keys[check->kind]);
    bool is_empty = demand->kind == NODE_SCALAR ? !*demand->text : demand->children.count == 0;
    return is_empty ? node_error(demand, error, "%s needs a value", demand->key) : 0;
}

/* A file in no language is run as a package's `run` script is. A shell would not take the line ends
 * and the byte-order mark that an editor may have given it. */
static int make_shell_script(struct loader *loader, struct program_file *file, struct error *error)
{
    AUTO(buffer) text = {0};
    AUTO_FREE char *name = xasprintf("%zu.script", loader->problem->checks.count);
    if (encoding_read_file(file->path, MOST_SCRIPT_BYTES, &text, error) < 0)
        return -1;
    replace_take(&file->name, xstrdup("run"));
    return assignment_make_file(loader, name, buffer_text(&text), &file->path, error);
}

static int read_script(struct loader *loader, const struct node *node, struct program *script,
                       struct error *error)
{
    AUTO_FREE char *name = NULL;
    AUTO_FREE char *path = NULL;
    if (node_text(node, &name, error) < 0 ||
        assignment_find_file(loader, node, name, &path, error) < 0)
        return -1;
    if (sources_gather_packaged(script, path, name, error) < 0)
        return -1;
    if (path_is_folder(path) || languages_own(loader_languages(loader), name))
        return 0;
    return make_shell_script(loader, script->files.items, error);
}

/* A check that looks at compiled code would pass every program. */
static int read_function_names(const struct node *node, struct strlist *names, struct error *error)
{
    static const char keywords[] =
        " for while do goto if else switch break continue return try global lambda import class ";
    if (node_words(node, names, error) < 0)
        return -1;
    ARRAY_EACH (name, names) {
        AUTO_FREE char *word = xasprintf(" %s ", *name);
        if (strstr(keywords, word))
            return node_error(node, error, "\"%s\" is no function; a script can look for it",
                              *name);
    }
    return 0;
}

static int read_demand(struct loader *loader, struct check *check, const struct node *node,
                       struct error *error)
{
    int only_choice;
    switch (check->kind) {
    case CHECK_MEMORY:
        return node_choice(node, (const char *const[]){"clean", NULL}, &only_choice, error);
    case CHECK_WARNINGS:
        return node_choice(node, (const char *const[]){"none", NULL}, &only_choice, error);
    case CHECK_UNIT_TESTS:
        return assignment_read_files(loader, node, &check->program, error);
    case CHECK_SCRIPT:
        return read_script(loader, node, &check->program, error);
    default:
        return read_function_names(node, &check->names, error);
    }
}

static int read_check(struct loader *loader, struct check *check, const struct node *map,
                      struct error *error)
{
    if (!node_given(map))
        return node_error(map, error, "this check is empty");
    if (node_check_map(map, assignment_check_keys, error) < 0 || read_kind(check, map, error) < 0)
        return -1;
    check->name = xstrdup(assignment_check_keys[check->kind]);
    if (assignment_read_name(node_get(map, "name"), &check->name, error) < 0 ||
        read_demand(loader, check, node_get(map, assignment_check_keys[check->kind]), error) < 0 ||
        node_number(node_get(map, "points"), 0, ASSIGNMENT_MOST_POINTS, &check->points, error) <
            0 ||
        node_bool(node_get(map, "required"), &check->required, error) < 0 ||
        node_bool(node_get(map, "hidden"), &check->hidden, error) < 0 ||
        node_text(node_get(map, "hint"), &check->hint, error) < 0)
        return -1;
    ARRAY_EACH (other, &loader->problem->checks) {
        if (other < check && text_equal(other->name, check->name))
            return node_error(map, error, "another check is called \"%s\"; give this one a name",
                              check->name);
    }
    return 0;
}

void assignment_read_checks(struct loader *loader, const struct node *list)
{
    struct problem *problem = loader->problem;
    if (!assignment_check_list(loader, list, MOST_CHECKS))
        return;
    ARRAY_EACH (map, &list->children) {
        ARRAY_PUSH(&problem->checks, {0});
        loader_try(loader, SEVERITY_FATAL,
                   read_check(loader, ARRAY_LAST(&problem->checks), map, &loader->error));
    }
}
