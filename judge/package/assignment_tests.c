/* Reads the tests of an assignment. What is written in judge.yaml is put into files, so that the
 * engine meets only cases of the usual kind. */
#include <stdint.h>
#include <string.h>
#include <sys/stat.h>

#include "base/file.h"
#include "base/map.h"
#include "base/path.h"
#include "base/text.h"
#include "compare/compare.h"
#include "package/assignment.h"
#include "package/matching.h"
#include "package/plain_settings.h"
#include "package/readers.h"

enum {
    MOST_WRITTEN_TESTS = 10000
};

struct test_reader {
    struct loader *loader;
    const struct node *root;
    bool has_reference;
    struct map names;
    struct map used; /* the identities of the files that judge.yaml names */
};

/* One for the next case. */
static int make_file(struct loader *loader, const char *role, const char *text, char **path,
                     struct error *error)
{
    AUTO_FREE char *name = xasprintf("%zu.%s", loader->problem->cases.count, role);
    return assignment_make_file(loader, name, text, path, error);
}

/* NODE is the text itself, or {file: NAME}. */
static int read_stream(struct loader *loader, const struct node *node, const char *role,
                       char **path, struct error *error)
{
    AUTO_FREE char *text = NULL;
    const struct node *file = node_get(node, "file");
    if (node_given(node) && node->kind != NODE_SCALAR &&
        (!node_given(file) || node->children.count > 1))
        return node_error(node, error,
                          "%s must be text in quotes, a block after \"|\", or {file: NAME}",
                          node->key);
    if (node_text(file ? file : node, &text, error) < 0)
        return -1;
    return file ? assignment_find_file(loader, file, text, path, error)
                : make_file(loader, role, text ? text : "", path, error);
}

static int read_output_file(struct test_reader *reader, const struct node *place, const char *name,
                            const struct node *expected, struct test_case *test,
                            struct error *error)
{
    if (!*name || strchr(name, '/') || text_equal(name, ".") || text_equal(name, ".."))
        return node_error(place, error, "the output file \"%s\" needs a name without a folder",
                          name);
    ARRAY_PUSH(&test->output_files,
               {.name = xstrdup(name), .from_reference = !node_given(expected)});
    struct output_file *file = ARRAY_LAST(&test->output_files);
    if (file->from_reference && !reader->has_reference)
        return node_error(place, error,
                          "name the file that holds the right %s, as in {%s: expected/%s}, or give "
                          "a reference",
                          name, name, name);
    if (file->from_reference) {
        AUTO_FREE char *role = xasprintf("file%zu", test->output_files.count);
        return make_file(reader->loader, role, NULL, &file->path, error);
    }
    AUTO_FREE char *own_name = NULL;
    if (node_text(expected, &own_name, error) < 0)
        return -1;
    return assignment_find_file(reader->loader, expected, own_name, &file->path, error);
}

static int read_output_files(struct test_reader *reader, const struct node *node,
                             struct test_case *test, struct error *error)
{
    if (node && node->kind == NODE_MAP) {
        ARRAY_EACH (entry, &node->children) {
            if (read_output_file(reader, entry, entry->key, entry, test, error) < 0)
                return -1;
        }
        return 0;
    }
    AUTO(strlist) names = {0};
    if (node_words(node, &names, error) < 0)
        return -1;
    ARRAY_EACH (name, &names) {
        if (read_output_file(reader, node, *name, NULL, test, error) < 0)
            return -1;
    }
    return 0;
}

/* A call that ends in a semicolon is a statement, and has no value for the reference to give. */
static int read_call(struct test_reader *reader, const struct node *map, struct test_case *test,
                     struct error *error)
{
    const struct node *returns = node_get(map, "returns");
    AUTO_FREE char *call = NULL;
    if (node_text(node_get(map, "call"), &call, error) < 0)
        return -1;
    if (!call)
        return returns ? node_error(returns, error, "returns needs a call") : 0;
    test->call = text_trimmed(call);
    if (!*test->call)
        return node_error(node_get(map, "call"), error, "this call is empty");
    bool from_reference = !returns && reader->has_reference &&
                          !node_given(node_get(map, "output")) && !text_ends_with(test->call, ";");
    if (!returns && !from_reference)
        return 0;
    test->returns = returns ? assignment_write_literal(returns) : NULL;
    ARRAY_PUSH(&test->output_files, {.name = xstrdup(DRIVER_REPORT_FILE),
                                     .from_reference = from_reference,
                                     .is_returned = true});
    return from_reference ? make_file(reader->loader, "returned", NULL,
                                      &ARRAY_LAST(&test->output_files)->path, error)
                          : 0;
}

static int read_output(struct test_reader *reader, const struct node *map, struct test_case *test,
                       struct error *error)
{
    const struct node *output = node_get(map, "output");
    if (node_given(output))
        return read_stream(reader->loader, output, "ans", &test->answer_path, error);
    test->answer_from_reference = reader->has_reference && !test->returns;
    test->any_output = !test->answer_from_reference;
    if (test->answer_from_reference)
        return make_file(reader->loader, "ans", NULL, &test->answer_path, error);
    if (test->output_files.count > 0 || node_given(node_get(map, "exit_code")))
        return 0;
    return node_error(map, error, "this test needs %s, or the assignment a reference",
                      test->call ? "returns or an output" : "an output");
}

static int read_test(struct test_reader *reader, const struct node *map, struct test_case *test,
                     struct error *error)
{
    static const char *const keys[] = {
        "name",        "input",        "output",    "args",
        "files",       "output_files", "exit_code", "match",
        "ignore_case", "tolerance",    "points",    "hidden",
        "hint",        "call",         "returns",   "output_validator_args",
        NULL};
    int64_t exit_code = 0;
    bool hidden = false;
    if (!node_given(map))
        return node_error(map, error, "this test is empty");
    if (node_check_map(map, keys, error) < 0 ||
        assignment_read_name(node_get(map, "name"), &test->name, error) < 0 ||
        node_words(node_get(map, "args"), &test->args, error) < 0 ||
        assignment_read_files(reader->loader, node_get(map, "files"), &test->files, error) < 0 ||
        node_integer(node_get(map, "exit_code"), 0, 255, &exit_code, error) < 0 ||
        node_number(node_get(map, "points"), 0, ASSIGNMENT_MOST_POINTS, &test->max_score, error) <
            0 ||
        node_bool(node_get(map, "hidden"), &hidden, error) < 0 ||
        node_text(node_get(map, "hint"), &test->hint, error) < 0 ||
        read_call(reader, map, test, error) < 0 ||
        matching_read(map, reader->root, test, error) < 0 ||
        read_stream(reader->loader, node_get(map, "input"), "in", &test->input_path, error) < 0 ||
        read_output_files(reader, node_get(map, "output_files"), test, error) < 0 ||
        read_output(reader, map, test, error) < 0)
        return -1;
    if (matching_check_patterns(test, error) < 0)
        return error_wrap(error, "%s:%d", map->file,
                          node_get(map, "output") ? node_get(map, "output")->line : map->line);
    test->exit_code = (int)exit_code;
    test->full_feedback = !hidden;
    if (map_get(&reader->names, test->name, NULL))
        return node_error(map, error, "another test is called \"%s\"", test->name);
    map_put(&reader->names, test->name, 0);
    return 0;
}

static void read_written_tests(struct test_reader *reader, const struct node *list)
{
    struct loader *loader = reader->loader;
    if (!assignment_check_list(loader, list, MOST_WRITTEN_TESTS))
        return;
    ARRAY_EACH (map, &list->children) {
        struct test_case test = {.name = xasprintf("test %td", map - list->children.items + 1),
                                 .max_score = 1,
                                 .loose_text = true};
        loader_try(loader, SEVERITY_FATAL, read_test(reader, map, &test, &loader->error));
        ARRAY_PUSH(&loader->problem->cases, test);
        if (!loader_charge_case(loader, &test))
            return;
    }
}

/* Takes TEST, which a plain folder has found. */
static int adopt_test(struct test_reader *reader, struct test_case *test, struct error *error)
{
    const char *input = test->input_path + strlen(reader->loader->problem->path) + 1;
    test->max_score = 1;
    test->answer_from_reference = !test->answer_path;
    if (test->answer_from_reference && !reader->has_reference)
        return error_input(error, "%s/%s: this input has no answer file, and there is no reference",
                           reader->loader->shown, input);
    if (map_get(&reader->names, test->name, NULL))
        return error_input(error, "%s/%s: another test is called \"%s\"", reader->loader->shown,
                           input, test->name);
    map_put(&reader->names, test->name, 0);
    if (test->answer_from_reference &&
        make_file(reader->loader, "ans", NULL, &test->answer_path, error) < 0)
        return -1;
    if (matching_read(NULL, reader->root, test, error) < 0)
        return -1;
    return matching_check_patterns(test, error) < 0
               ? error_wrap(error, "%s/%s", reader->loader->shown, input)
               : 0;
}

/* It is the same however the path is spelt. */
static char *identity_of(const char *path)
{
    struct stat status;
    return path && stat(path, &status) == 0
               ? xasprintf("%ju %ju", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino)
               : xstrdup("");
}

static void use_file(struct map *used, const char *path)
{
    AUTO_FREE char *identity = identity_of(path);
    map_put(used, identity, 0);
}

static void use_files(struct map *used, const struct program *files)
{
    ARRAY_EACH (file, &files->files)
        use_file(used, file->path);
}

/* Such a file, say input1.txt, is not a test of its own. As one it would not even be hidden. */
static void list_used_files(const struct problem *problem, struct map *used)
{
    ARRAY_EACH (test, &problem->cases) {
        use_file(used, test->input_path);
        use_files(used, &test->files);
    }
    ARRAY_EACH (check, &problem->checks)
        use_files(used, &check->program);
    ARRAY_EACH (inclusion, &problem->inclusions)
        use_files(used, &inclusion->files);
}

static void read_tests_in_files(struct test_reader *reader, const char *within, bool hidden)
{
    struct loader *loader = reader->loader;
    struct problem *problem = loader->problem;
    size_t first = problem->cases.count;
    AUTO(test_cases) found = {0};
    plain_find_tests(loader, within, &found);
    ARRAY_EACH (item, &found.all) {
        AUTO_FREE char *identity = identity_of(item->input_path);
        if (map_get(&reader->used, identity, NULL))
            continue;
        struct test_case test = *item;
        *item = (struct test_case){0};
        if (hidden)
            replace_take(&test.name, path_join(within, test.name));
        test.full_feedback = !hidden;
        loader_try(loader, SEVERITY_FATAL, adopt_test(reader, &test, &loader->error));
        ARRAY_PUSH(&problem->cases, test);
    }
    plain_settings_read_cases(loader, within, first);
}

/* The likeliest folder may hold nothing but the files of written tests. */
static void read_open_tests_in_files(struct test_reader *reader)
{
    struct problem *problem = reader->loader->problem;
    const char *likeliest = plain_likely_tests_folder(problem->path);
    size_t written = problem->cases.count;
    size_t notes = problem->notes.count;
    read_tests_in_files(reader, likeliest, false);
    for (const char *const *name = plain_tests_folders; *name; name++) {
        if (problem->cases.count > written || text_equal(*name, likeliest) ||
            !plain_holds_inputs(problem->path, *name))
            continue;
        while (problem->notes.count > notes)
            free(problem->notes.items[--problem->notes.count]);
        read_tests_in_files(reader, *name, false);
    }
}

void assignment_read_tests(struct loader *loader, const struct node *root)
{
    struct problem *problem = loader->problem;
    struct test_reader reader = {
        .loader = loader, .root = root, .has_reference = node_given(node_get(root, "reference"))};
    size_t first = problem->cases.count;
    ARRAY_EACH (test, &problem->cases)
        map_put(&reader.names, test->name, 0);

    read_written_tests(&reader, node_get(root, "tests"));
    list_used_files(problem, &reader.used);
    read_open_tests_in_files(&reader);
    if (loader_has(loader, ASSIGNMENT_HIDDEN_FOLDER))
        read_tests_in_files(&reader, ASSIGNMENT_HIDDEN_FOLDER, true);
    map_release(&reader.names);
    map_release(&reader.used);

    for (size_t i = first; i < problem->cases.count; i++) {
        struct test_case *test = &problem->cases.items[i];
        test->sample = test->full_feedback && problem->rules.scores_samples;
        test->skips_validator = problem->base != NULL;
        problem->groups.items[0].max_score += test->max_score;
    }
}
