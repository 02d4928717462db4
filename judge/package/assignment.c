/* Reads an assignment: a folder whose judge.yaml has the tests, the checks and the points. */
#include "package/assignment.h"

#include "base/clock.h"
#include "base/path.h"
#include "base/text.h"
#include "package/plain_settings.h"
#include "package/readers.h"
#include "package/sources.h"

const struct node *assignment_find_key(const struct node *root)
{
    static const char *const keys[] = {ASSIGNMENT_KEYS};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (node_get(root, keys[i]))
            return node_get(root, keys[i]);
    }
    return NULL;
}

static bool is_assignment(const char *folder)
{
    AUTO_FREE char *path = path_join(folder, "judge.yaml");
    AUTO(document) document = {0};
    AUTO(error) reported_later = {0};
    return path_is_file(path) && document_read(&document, path, &reported_later) == 0 &&
           assignment_find_key(&document.root);
}

static int find_language(struct loader *loader, const struct node *place, const char *name,
                         char **found, struct error *error)
{
    const struct languages *languages = loader_languages(loader);
    const struct language *language = languages_find(languages, name, error);
    if (!language && languages->all.count > 0)
        return error_wrap(error, "%s:%d", place->file, place->line);
    error_release(error);
    replace_take(found, xstrdup(language ? language->name : name));
    return 0;
}

static int read_languages(struct loader *loader, const struct node *node, struct error *error)
{
    struct strlist *names = &loader->problem->languages;
    if (!node_given(node))
        return 0;
    if (node_words(node, names, error) < 0)
        return -1;
    ARRAY_EACH (name, names) {
        if (find_language(loader, node, *name, name, error) < 0)
            return -1;
    }
    return 0;
}

static int read_flags(struct loader *loader, const struct node *map, struct error *error)
{
    struct problem *problem = loader->problem;
    if (!node_given(map))
        return 0;
    if (map->kind != NODE_MAP)
        return node_error(map, error, "flags must name their language, as in {c: -ansi}");
    ARRAY_EACH (entry, &map->children) {
        ARRAY_PUSH(&problem->flags, {0});
        struct language_flags *flags = ARRAY_LAST(&problem->flags);
        if (find_language(loader, entry, entry->key, &flags->language, error) < 0 ||
            node_words(entry, &flags->words, error) < 0)
            return -1;
    }
    return 0;
}

static int read_build(struct problem *problem, const struct node *root, struct error *error)
{
    static const char *const ways[] = {"compiler", "make", NULL};
    const struct node *executable = node_get(root, "executable");
    int way = problem->built_by_make;
    if (node_choice(node_get(root, "build"), ways, &way, error) < 0 ||
        node_text(executable, &problem->executable, error) < 0)
        return -1;
    problem->built_by_make = way == 1;
    if (problem->executable && !problem->built_by_make)
        return node_error(executable, error, "executable needs \"build: make\"");
    return 0;
}

/* They join what include/ has for each language. */
static int read_provided(struct loader *loader, const struct node *node, struct error *error)
{
    struct problem *problem = loader->problem;
    AUTO(program) provided = {0};
    if (assignment_read_files(loader, node, &provided, error) < 0)
        return -1;
    if (program_present(&provided) && !problem_inclusion(problem, "default"))
        ARRAY_PUSH(&problem->inclusions, {.language = xstrdup("default")});
    ARRAY_EACH (inclusion, &problem->inclusions) {
        ARRAY_EACH (file, &provided.files)
            program_add_file(&inclusion->files, file->name, file->path);
    }
    return 0;
}

static int read_size(const struct node *node, int64_t *bytes, struct error *error)
{
    int64_t mib = 0;
    if (node_integer(node, 1, LIMIT_MOST_MIB, &mib, error) < 0)
        return -1;
    *bytes = mib > 0 ? mib * MIB : *bytes;
    return 0;
}

static int read_limits(struct limits *limits, const struct node *root, struct error *error)
{
    double seconds = 0;
    if (node_number(node_get(root, "time_limit"), 0.001, LIMIT_MOST_SECONDS, &seconds, error) < 0 ||
        read_size(node_get(root, "memory_limit"), &limits->memory_bytes, error) < 0 ||
        read_size(node_get(root, "output_limit"), &limits->output_bytes, error) < 0)
        return -1;
    if (seconds > 0)
        limits->cpu_ns = seconds_to_ns(seconds);
    if (limits->cpu_ns == 0)
        return node_error(node_get(root, "base"), error,
                          "the base states no time limit, so give a time_limit");
    return 0;
}

static int read_rubric(struct problem *problem, const struct node *map, struct error *error)
{
    if (!node_given(map))
        return 0;
    if (node_check_map(map, NULL, error) < 0)
        return -1;
    ARRAY_EACH (entry, &map->children) {
        double points = 0;
        if (!node_given(entry))
            return node_error(entry, error, "the rubric's \"%s\" needs its points", entry->key);
        if (node_number(entry, 0, ASSIGNMENT_MOST_POINTS, &points, error) < 0)
            return -1;
        ARRAY_PUSH(&problem->rubric, {xstrdup(entry->key), points});
    }
    return 0;
}

static int read_reference(struct loader *loader, const struct node *node, struct error *error)
{
    struct problem *problem = loader->problem;
    AUTO_FREE char *name = NULL;
    AUTO_FREE char *path = NULL;
    if (!node_given(node))
        return 0;
    if (node_text(node, &name, error) < 0 ||
        assignment_find_file(loader, node, name, &path, error) < 0)
        return -1;
    program_release(&problem->reference);
    problem->reference = (struct program){0};
    return sources_gather_example(&problem->reference, path, name, error);
}

static void begin_without_base(struct loader *loader)
{
    struct problem *problem = loader->problem;
    problem->rules = package_format_rules[FORMAT_ASSIGNMENT];
    problem->limits.cpu_ns = PLAIN_SECONDS * NS_PER_SECOND;
    ARRAY_PUSH(&problem->groups,
               {.name = xstrdup(""), .parent = NO_GROUP, .aggregation = AGGREGATE_SUM});
}

static void check_without_tests(struct loader *loader)
{
    const struct problem *problem = loader->problem;
    if (problem->checks.count == 0)
        loader_report(loader, SEVERITY_FATAL, "judge.yaml", "has neither tests nor checks");
    ARRAY_EACH (check, &problem->checks) {
        if (check->kind == CHECK_MEMORY && !problem_tests_functions(problem))
            loader_report(loader, SEVERITY_FATAL, "judge.yaml",
                          "a memory check needs tests to run");
    }
}

static void read_assignment(struct loader *loader)
{
    struct problem *problem = loader->problem;
    const struct node *root = loader->judge_yaml;
    struct error *error = &loader->error;
    if (node_given(node_get(root, "base")))
        assignment_read_base(loader, node_get(root, "base"));
    if (problem->groups.count == 0)
        begin_without_base(loader);
    problem->format = FORMAT_ASSIGNMENT;
    problem->scoring = true;

    size_t base_cases = problem->cases.count;
    assignment_read_checks(loader, node_get(root, "checks"));
    plain_settings_read_includes(loader, "");
    loader_try(loader, SEVERITY_FATAL, read_provided(loader, node_get(root, "provide"), error));
    assignment_read_tests(loader, root);
    loader_close_group(loader, 0);

    loader_try(loader, SEVERITY_FATAL, node_text(node_get(root, "title"), &problem->title, error));
    loader_try(loader, SEVERITY_FATAL, read_languages(loader, node_get(root, "languages"), error));
    loader_try(loader, SEVERITY_FATAL, read_flags(loader, node_get(root, "flags"), error));
    loader_try(loader, SEVERITY_FATAL, read_build(problem, root, error));
    loader_try(loader, SEVERITY_FATAL,
               node_text(node_get(root, "prelude"), &problem->prelude, error));
    loader_try(loader, SEVERITY_FATAL, read_limits(&problem->limits, root, error));
    loader_try(loader, SEVERITY_FATAL, read_rubric(problem, node_get(root, "rubric"), error));
    loader_try(loader, SEVERITY_FATAL, read_reference(loader, node_get(root, "reference"), error));
    if (problem->cases.count == 0 && !loader->fatal.message &&
        loader->purpose != PURPOSE_GENERATING)
        check_without_tests(loader);
    if (loader_wants_materials(loader) && !loader->fatal.message)
        assignment_read_materials(loader, base_cases);
}

const struct format_reader assignment_reader = {is_assignment, read_assignment};
