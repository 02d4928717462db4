/* Makes a case of the files in data/ that share a name. */
#include <string.h>

#include "base/path.h"
#include "base/text.h"
#include "compare/compare.h"
#include "package/kattis.h"
#include "package/sources.h"
#include "package/tolerance.h"

/* One case while it is read. */
struct case_reader {
    struct loader *loader;
    const struct metadata *metadata;
    const struct data_entry *files;
    enum severity severity;
    struct document settings;
    struct layer layer;
    struct test_case test;
};

static void case_reader_release(struct case_reader *reader)
{
    document_release(&reader->settings);
    test_case_release(&reader->test);
}

static bool has_file(const struct case_reader *reader, const char *extension)
{
    return listing_find(reader->files->listing, reader->files->stem, extension) != NULL;
}

static char *name_of(const struct case_reader *reader, const char *extension)
{
    return xasprintf("data/%s%s", reader->test.name, extension);
}

/* The path of a file that the case must have. */
static char *require_file(struct case_reader *reader, const char *extension, bool may_be_missing)
{
    const struct data_entry *files = reader->files;
    const struct listed *entry = listing_find(files->listing, files->stem, extension);
    AUTO_FREE char *name = name_of(reader, extension);
    if (!entry && !may_be_missing) {
        AUTO_FREE char *input = name_of(reader, ".in");
        loader_report(reader->loader, reader->severity, input, "this input has no %s file",
                      text_equal(extension, ".ans") ? "answer" : extension);
    } else if (entry && entry->kind != LISTED_FILE) {
        loader_report(reader->loader, reader->severity, name,
                      entry->is_link ? "the link leads to no file" : "not a regular file");
    }
    return loader_path(reader->loader, name);
}

static char *read_annotation(struct case_reader *reader, const char *key, const char *extension)
{
    struct loader *loader = reader->loader;
    char *text = NULL;
    if (has_file(reader, extension)) {
        AUTO_FREE char *name = name_of(reader, extension);
        text = loader_read_text(loader, SEVERITY_FAULT, name);
    }
    loader_try(loader, SEVERITY_FAULT,
               node_text(node_get(reader->layer.map, key), &text, &loader->error));
    return text;
}

/* A validator is named by its file or folder, with or without the extension. */
static bool is_named(const struct program *validator, const char *name)
{
    if (!validator->name)
        return false;
    AUTO_FREE char *stem = path_stem(validator->name);
    return text_equal(name, validator->name) || text_equal(name, stem);
}

/* Adds the arguments that NODE has for VALIDATOR. It holds either those of every validator, a map
 * from names to arguments, or the legacy pair of `name` and `flags`. */
static int add_args(const struct node *node, const struct program *validator, struct strlist *args,
                    struct error *error)
{
    const struct node *own = node;
    if (node && node->kind == NODE_MAP) {
        const struct node *name = node_get(node, "name");
        own = name && is_named(validator, name->text) ? node_get(node, "flags") : NULL;
        ARRAY_EACH (value, &node->children) {
            if (!name && is_named(validator, value->key))
                own = value;
        }
    }
    AUTO(strlist) words = {0};
    if (node_words(own, &words, error) < 0)
        return -1;
    strlist_add_all(args, &words);
    return 0;
}

/* The validator that VALUE, in such a map, is about. */
static const char *named_in(const struct node *node, const struct node *value)
{
    const struct node *name = node_get(node, "name");
    return name ? name->text : value->key;
}

/* A misspelt "flags" would leave the validator without any. */
static void check_pair(struct loader *loader, const struct node *node)
{
    if (!node_get(node, "name") && !node_get(node, "flags"))
        return;
    ARRAY_EACH (value, &node->children)
        loader_note_key(loader, SEVERITY_WARNING, value,
                        (const char *const[]){"name", "flags", NULL});
}

/* testlib would take any other for the name of a file to write its verdict to. */
static int check_testlib_args(const struct strlist *args, bool is_interactor,
                              const struct node *place, struct error *error)
{
    if (is_interactor && args->count > 0)
        return node_error(place, error, "a testlib interactor takes no arguments");
    for (size_t i = 0; i < args->count; i += 2) {
        if (i + 1 == args->count ||
            (!text_equal(args->items[i], "--group") && !text_equal(args->items[i], "--testset")))
            return node_error(place, error,
                              "a testlib checker takes only --group NAME and --testset NAME, "
                              "not \"%s\"",
                              args->items[i]);
    }
    return 0;
}

static int read_validator_args(struct case_reader *reader, struct error *error)
{
    const struct problem *problem = reader->loader->problem;
    const struct program *validator = problem_judging_program(problem);
    const struct node *shared = reader->metadata->validator_flags;
    const struct node *own =
        layer_get(&reader->layer, "output_validator_args", "output_validator_flags");
    struct strlist *args = &reader->test.validator_args;
    if (own && own->kind == NODE_MAP) {
        check_pair(reader->loader, own);
        ARRAY_EACH (value, &own->children) {
            if (!is_named(validator, named_in(own, value)))
                return node_error(value, error, "%s names no output validator", own->key);
        }
    }
    if (node_words(shared, args, error) < 0 || add_args(own, validator, args, error) < 0)
        return -1;
    const struct node *place = node_given(own) ? own : shared;
    if (problem->protocol == PROTOCOL_TESTLIB)
        return check_testlib_args(args, problem->interactive, place, error);
    if (program_present(validator) || !place)
        return 0;
    if (reader->metadata->version == FORMAT_LEGACY)
        tolerance_keep_last(args);
    struct compare_options options;
    if (compare_options_parse(&options, args, error) < 0)
        return error_wrap(error, "%s:%d", place->file, place->line);
    return 0;
}

static void read_case(struct case_reader *reader)
{
    static const char *const keys[] = {"args",
                                       "input_validator_args",
                                       "output_validator_args",
                                       "input_visualizer_args",
                                       "output_visualizer_args",
                                       "full_feedback",
                                       "hint",
                                       "description",
                                       NULL};
    struct loader *loader = reader->loader;
    struct error *error = &loader->error;
    struct test_case *test = &reader->test;
    struct layer *layer = &reader->layer;
    enum severity severity = reader->severity;
    test->name = path_join(reader->files->folder, reader->files->stem);
    test->input_path = require_file(reader, ".in", false);
    test->sample = test->full_feedback = text_starts_with(test->name, "sample/");

    layer->parent = reader->files->layer;
    if (has_file(reader, ".yaml") && !text_equal(reader->files->stem, "testdata")) {
        AUTO_FREE char *name = name_of(reader, ".yaml");
        layer->map = loader_read_map(loader, severity, name, &reader->settings);
        loader_check_keys(loader, severity, layer->map, keys);
    }
    if (has_file(reader, ".files")) {
        AUTO_FREE char *name = name_of(reader, ".files");
        AUTO_FREE char *path = loader_path(loader, name);
        loader_try(loader, severity, sources_gather_data(&test->files, path, name, error));
    }
    loader_try(loader, severity, node_words(layer_get(layer, "args", NULL), &test->args, error));
    loader_try(loader, severity,
               node_bool(layer_get(layer, "full_feedback", NULL), &test->full_feedback, error));
    loader_try(loader, severity, read_validator_args(reader, error));
    test->hint = read_annotation(reader, "hint", ".hint");
    test->description = read_annotation(reader, "description", ".desc");
    loader_charge_case(loader, test);
}

static void check_validator_names(struct loader *loader, const struct node *map)
{
    check_pair(loader, map);
    ARRAY_EACH (value, &map->children) {
        bool known = false;
        ARRAY_EACH (validator, &loader->materials->input_validators)
            known |= is_named(&validator->program, named_in(map, value));
        if (!known)
            loader_report_at(loader, SEVERITY_FAULT, node_get(map, "name") ? map : value,
                             "%s names no input validator", map->key);
    }
}

static struct data_check *add_check(struct case_reader *reader, enum validity input)
{
    struct loader *loader = reader->loader;
    struct data_check *check = loader_add_check(loader, &reader->test, input);
    const struct node *node =
        layer_get(&reader->layer, "input_validator_args", "input_validator_flags");
    if (node && node->kind == NODE_MAP)
        check_validator_names(loader, node);
    ARRAY_EACH (validator, &loader->materials->input_validators) {
        struct strlist args = {0};
        if (validator->kind == VALIDATOR_KATTIS || validator->kind == VALIDATOR_TESTLIB) {
            loader_try(loader, SEVERITY_FAULT,
                       add_args(node, &validator->program, &args, &loader->error));
            strlist_add_all(&args, &reader->test.args);
        }
        ARRAY_PUSH(&check->input_args, args);
        if (!loader_charge_list(loader, &args))
            break;
    }
    return check;
}

/* What a statement shows as a sample's output must be right, unless it is only for show. */
static void check_shown_output(struct case_reader *reader, struct data_check *check)
{
    const struct problem *problem = reader->loader->problem;
    if (problem->interactive || problem->passes > 1 || reader->metadata->version == FORMAT_LEGACY)
        return;
    if (has_file(reader, ".out"))
        check->output_path = require_file(reader, ".out", false);
    else if (reader->test.sample && !has_file(reader, ".ans.statement") &&
             !has_file(reader, ".interaction"))
        check->output_path = xstrdup(reader->test.answer_path);
    if (check->output_path)
        check->output = VALIDITY_VALID;
}

void cases_add(struct loader *loader, const struct metadata *metadata,
               const struct data_entry *files, size_t group)
{
    AUTO(case_reader) reader = {loader, metadata, files, .severity = SEVERITY_FATAL};
    read_case(&reader);
    reader.test.group = group;

    bool generating = loader->purpose == PURPOSE_GENERATING;
    if (loader->problem->interactive && !generating && !has_file(&reader, ".ans")) {
        AUTO_FREE char *input = name_of(&reader, ".in");
        loader_report(loader, SEVERITY_WARNING, input, "no answer file; an empty one is used");
    } else {
        reader.test.answer_path = require_file(&reader, ".ans", generating);
    }
    if (loader_wants_materials(loader))
        check_shown_output(&reader, add_check(&reader, VALIDITY_VALID));
    ARRAY_PUSH(&loader->problem->cases, reader.test);
    reader.test = (struct test_case){0};
}

void cases_add_check(struct loader *loader, const struct metadata *metadata,
                     const struct data_entry *files, enum validity input, enum validity output)
{
    AUTO(case_reader) reader = {loader, metadata, files, .severity = SEVERITY_FAULT};
    read_case(&reader);
    AUTO_FREE char *output_path = NULL;
    if (output != VALIDITY_UNSTATED) {
        reader.test.answer_path = require_file(&reader, ".ans", false);
        output_path = require_file(&reader, ".out", false);
        if (!has_file(&reader, ".ans") || !has_file(&reader, ".out"))
            return;
    }
    struct data_check *check = add_check(&reader, input);
    check->output = output;
    check->output_path = TAKE(output_path);
}
