/* Turns a problem back into the keys that the readers of an assignment take. */
#include "package/assignment_writer.h"

#include <math.h>
#include <string.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "codec/charset.h"
#include "codec/yaml_writer.h"
#include "package/assignment.h"
#include "package/matching.h"

enum {
    INLINE_BYTES = 2 * KIB
};

struct writer {
    struct assignment_copy *copy;
    const struct problem *problem;
    struct document own;  /* its judge.yaml */
    struct document base; /* that of its base, if there is one */
    struct document made;
    struct error fault; /* the first */
};

static void writer_release(struct writer *writer)
{
    document_release(&writer->own);
    document_release(&writer->base);
    document_release(&writer->made);
    error_release(&writer->fault);
}

bool package_is_assignment(const struct package *package)
{
    return package->problem->format == FORMAT_ASSIGNMENT;
}

void assignment_copy_release(struct assignment_copy *copy)
{
    strlist_release(&copy->left_out);
}

static bool is_secret(const struct writer *writer, const char *path)
{
    AUTO_FREE char *hidden = path_join(writer->problem->path, ASSIGNMENT_HIDDEN_FOLDER);
    ARRAY_EACH (file, &writer->copy->package->materials.generation.reference.files) {
        bool is_provided = false;
        ARRAY_EACH (inclusion, &writer->problem->inclusions)
            is_provided |= program_find_file(&inclusion->files, file->name) != NULL;
        if (text_equal(file->path, path) && !is_provided)
            return true;
    }
    return path_within(path, hidden);
}

static void copy_file(struct writer *writer, const char *path, const char *name)
{
    struct error *error = &writer->fault;
    if (error->kind != ERROR_NONE)
        return;
    if (!writer->copy->is_whole && is_secret(writer, path)) {
        error_set(error, ERROR_INPUT, "an open test or check needs %s, which students must not see",
                  path);
        return;
    }
    AUTO_CLOSE int from = file_open(path, error);
    AUTO_CLOSE int to = from < 0 ? -1 : file_create_at(writer->copy->folder, name, 0644, error);
    if (to >= 0 && fd_copy(from, to, error) < 0)
        error_add_context(error, "cannot copy %s", path);
}

/* Copies FILES into FOLDER, and adds the map from their names to the copies. */
static void add_files(struct writer *writer, struct node *parent, const char *key,
                      const struct program *files, const char *folder)
{
    struct node *map = program_present(files) ? node_add(parent, key, NODE_MAP) : NULL;
    ARRAY_EACH (file, &files->files) {
        AUTO_FREE char *name = path_join(folder, file->name);
        copy_file(writer, file->path, name);
        node_add_text(map, file->name, name);
    }
}

/* Copies PROGRAM into FOLDER, and adds the name of its one file, or of that folder. */
static void add_program(struct writer *writer, struct node *parent, const char *key,
                        const struct program *program, const char *folder)
{
    AUTO_FREE char *named = xstrdup(folder);
    ARRAY_EACH (file, &program->files) {
        bool is_alone = program->files.count == 1;
        bool was_renamed = is_alone && text_equal(file->name, "run");
        AUTO_FREE char *name =
            path_join(folder, was_renamed ? path_name(program->name) : file->name);
        copy_file(writer, file->path, name);
        if (is_alone)
            replace_take(&named, TAKE(name));
    }
    node_add_text(parent, key, named);
}

static void add_stream(struct writer *writer, struct node *test, const char *key, const char *path,
                       const char *folder)
{
    AUTO(buffer) text = {0};
    AUTO(error) too_long = {0};
    bool is_short = !path || file_read(path, INLINE_BYTES, &text, &too_long) == 0;
    if (is_short && strlen(buffer_text(&text)) == text.length &&
        charset_is_utf8(buffer_text(&text), text.length) &&
        (writer->copy->is_whole || !path || !is_secret(writer, path))) {
        node_add_text(test, key, buffer_text(&text));
        return;
    }
    AUTO_FREE char *name = path_join(folder, key);
    copy_file(writer, path, name);
    node_add_text(node_add(test, key, NODE_MAP), "file", name);
}

static void add_returned(struct writer *writer, struct node *map, const struct test_case *test)
{
    const struct output_file *file = test_case_returned_file(test);
    AUTO(buffer) report = {0};
    if (test->returns)
        node_add_text(map, "returns", test->returns);
    else if (file && writer->fault.kind == ERROR_NONE &&
             file_read(file->path, DOCUMENT_MOST_BYTES, &report, &writer->fault) == 0)
        node_add_text(map, "returns", strchr(report.data, ' ') + 1); /* after "returned" */
}

static void add_expectations(struct writer *writer, struct node *map, const struct test_case *test,
                             const char *folder)
{
    add_returned(writer, map, test);
    bool any_output = matching_takes_any_output(test);
    if (!any_output)
        add_stream(writer, map, "output", test->answer_path, folder);
    AUTO(program) written = {0};
    ARRAY_EACH (file, &test->output_files) {
        if (!file->is_returned)
            program_add_file(&written, file->name, file->path);
    }
    AUTO_FREE char *written_folder = path_join(folder, "written");
    add_files(writer, map, "output_files", &written, written_folder);
    if (test->exit_code != 0 || (any_output && test->output_files.count == 0))
        node_add_number(map, "exit_code", test->exit_code);
    if (test->match != MATCH_TOKENS && test->match != MATCH_WHITE_DIFF) /* which has no name */
        node_add_text(map, "match", match_mode_names[test->match]);
    const struct strlist *args = &test->validator_args;
    if (args->count != 1 || !text_equal(args->items[0], "case_sensitive"))
        node_add_words(map, "output_validator_args", args);
}

static void add_test(struct writer *writer, struct node *list, const struct test_case *test)
{
    AUTO_FREE char *folder = xasprintf("files/%zu", list->children.count + 1);
    AUTO_FREE char *given_folder = path_join(folder, "given");
    struct node *map = node_add(list, NULL, NODE_MAP);
    node_add_text(map, "name", test->name);
    if (test->call)
        node_add_text(map, "call", test->call);
    if (test->args.count > 0)
        node_add_words(map, "args", &test->args);
    add_files(writer, map, "files", &test->files, given_folder);
    if (file_size(test->input_path) > 0)
        add_stream(writer, map, "input", test->input_path, folder);
    add_expectations(writer, map, test, folder);
    if (test->max_score != 1)
        node_add_number(map, "points", isfinite(test->max_score) ? test->max_score : 0);
    if (!test->full_feedback)
        node_add_text(map, "hidden", "true");
    if (test->hint)
        node_add_text(map, "hint", test->hint);
}

static void leave_out(struct writer *writer, size_t count, const char *thing)
{
    if (count > 0)
        strlist_addf(&writer->copy->left_out, "%zu %s%s", count, thing, text_plural(count));
}

static void add_tests(struct writer *writer)
{
    const struct problem *problem = writer->problem;
    bool has_validator = program_present(&problem->output_validator) || problem->interactive;
    struct node *list = node_add(&writer->made.root, "tests", NODE_SEQUENCE);
    size_t hidden = 0;
    size_t validated = 0;
    ARRAY_EACH (test, &problem->cases) {
        bool is_bases = problem->base && !test->skips_validator;
        if (writer->copy->is_whole ? is_bases : !test->full_feedback)
            hidden += !writer->copy->is_whole;
        else if (is_bases && (has_validator || test->is_static))
            validated++;
        else
            add_test(writer, list, test);
    }
    leave_out(writer, hidden, "hidden test");
    leave_out(writer, validated, "validated sample");
}

static void add_check(struct writer *writer, struct node *list, const struct check *check)
{
    AUTO_FREE char *folder = xasprintf("checks/%zu", list->children.count + 1);
    const char *key = assignment_check_keys[check->kind];
    struct node *map = node_add(list, NULL, NODE_MAP);
    node_add_text(map, "name", check->name);
    if (check->kind == CHECK_UNIT_TESTS)
        add_files(writer, map, key, &check->program, folder);
    else if (check->kind == CHECK_SCRIPT)
        add_program(writer, map, key, &check->program, folder);
    else if (check->names.count > 0)
        node_add_words(map, key, &check->names);
    else
        node_add_text(map, key, check->kind == CHECK_MEMORY ? "clean" : "none");
    node_add_number(map, "points", check->points);
    if (check->required)
        node_add_text(map, "required", "true");
    if (check->hidden)
        node_add_text(map, "hidden", "true");
    if (check->hint)
        node_add_text(map, "hint", check->hint);
}

/* Those of a base come first, and a whole copy gets them from there. */
static void add_checks(struct writer *writer)
{
    const struct problem *problem = writer->problem;
    bool is_whole = writer->copy->is_whole;
    const struct node *inherited = is_whole ? node_get(&writer->base.root, "checks") : NULL;
    bool has_runs = is_whole || node_get(&writer->made.root, "tests")->children.count > 0;
    ARRAY_EACH (check, &problem->checks)
        has_runs |= check->kind == CHECK_UNIT_TESTS && !check->hidden;
    struct node *list = node_add(&writer->made.root, "checks", NODE_SEQUENCE);
    size_t hidden = 0;
    for (size_t i = inherited ? inherited->children.count : 0; i < problem->checks.count; i++) {
        const struct check *check = &problem->checks.items[i];
        if (check->hidden && !is_whole)
            hidden++;
        else if (check->kind == CHECK_MEMORY && !has_runs)
            strlist_addf(&writer->copy->left_out, "the check \"%s\", which has no open test to run",
                         check->name);
        else
            add_check(writer, list, check);
    }
    leave_out(writer, hidden, "hidden check");
}

static void add_provided(struct writer *writer)
{
    ARRAY_EACH (inclusion, &writer->problem->inclusions) {
        ARRAY_EACH (file, &inclusion->files.files) {
            AUTO_FREE char *name = xasprintf("include/%s/%s", inclusion->language, file->name);
            copy_file(writer, file->path, name);
        }
    }
}

/* Repeated runs are for hidden tests, whose names they may give. */
static void add_settings(struct writer *writer)
{
    static const char *const kept[] = {"languages",   "flags",           "build",    "executable",
                                       "prelude",     "processes",       "function", "input_file",
                                       "output_file", "add_last_newline"};
    const struct problem *problem = writer->problem;
    struct node *root = &writer->made.root;
    bool is_whole = writer->copy->is_whole;
    node_add_text(root, "title", problem->title);
    if (is_whole && problem->base)
        node_add_text(root, "base", "../" ASSIGNMENT_COPY_BASE);
    for (size_t i = 0; i < COUNT_OF(kept); i++) {
        const struct node *own = node_get(&writer->own.root, kept[i]);
        node_add_copy(root, own || is_whole ? own : node_get(&writer->base.root, kept[i]));
    }
    node_add_copy(root, is_whole ? node_get(&writer->own.root, "repeat") : NULL);
    node_add_number(root, "time_limit", ns_to_seconds(problem->limits.cpu_ns));
    node_add_number(root, "memory_limit", ceil((double)problem->limits.memory_bytes / (double)MIB));
    node_add_number(root, "output_limit", ceil((double)problem->limits.output_bytes / (double)MIB));
}

static int read_settings(struct document *document, const char *folder, struct error *error)
{
    AUTO_FREE char *path = folder ? path_join(folder, "judge.yaml") : NULL;
    return path && path_exists(path) ? document_read(document, path, error) : 0;
}

int assignment_write(struct assignment_copy *copy, struct error *error)
{
    const struct problem *problem = copy->package->problem;
    const char *statement = copy->package->materials.statement_path;
    AUTO(writer) writer = {.copy = copy, .problem = problem, .made.root.kind = NODE_MAP};
    if (read_settings(&writer.own, problem->path, error) < 0 ||
        read_settings(&writer.base, problem->base_path, error) < 0)
        return -1;
    add_settings(&writer);
    add_provided(&writer);
    add_tests(&writer);
    add_checks(&writer);
    if (statement && text_ends_with(statement, ".md"))
        copy_file(&writer, statement, ASSIGNMENT_STATEMENT);
    if (writer.fault.kind != ERROR_NONE)
        return error_copy(error, &writer.fault);
    AUTO(buffer) text = {0};
    if (node_write(&writer.made.root, &text, error) < 0)
        return -1;
    return file_write_at(copy->folder, "judge.yaml", text.data, text.length, 0644, error);
}
