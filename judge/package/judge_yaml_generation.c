/* Reads what judge.yaml says about generators, the reference and the cases that they make. */
#include <string.h>

#include "base/path.h"
#include "base/text.h"
#include "package/assignment.h"
#include "package/generators.h"
#include "package/judge_yaml.h"
#include "package/sources.h"

int judge_yaml_read_name(struct loader *loader, const struct node *node, char **name,
                         struct error *error)
{
    if (node_text(node, name, error) < 0)
        return -1;
    if (*name && (**name == '\0' || !loader_has(loader, *name)))
        return node_error(node, error, "the %s \"%s\" does not exist",
                          node->key ? node->key : "program", *name);
    return 0;
}

static int read_reference(struct loader *loader, const struct node *node, struct error *error)
{
    AUTO_FREE char *name = NULL;
    if (judge_yaml_read_name(loader, node, &name, error) < 0)
        return -1;
    AUTO_FREE char *path = name ? loader_path(loader, name) : NULL;
    struct program *reference = &loader->materials->generation.reference;
    return name ? sources_gather_packaged(reference, path, name, error) : 0;
}

static int read_generator(struct loader *loader, const struct node *node, struct error *error)
{
    AUTO_FREE char *name = NULL;
    size_t index;
    if (judge_yaml_read_name(loader, node, &name, error) < 0)
        return -1;
    return name ? generators_read(loader->package, name, NULL, &index, error) : 0;
}

/* The name becomes a path that is written to, so it may not climb or hide. */
static bool is_case_name(const char *name, const char *const folders[2])
{
    return (text_starts_with(name, folders[0]) || text_starts_with(name, folders[1])) &&
           !strstr(name, "/.") && !strstr(name, "//") && !text_ends_with(name, "/");
}

/* One who adds a second generator may well leave the key for the first. */
static void check_first_argument(struct loader *loader, const struct node *node, const char *word)
{
    AUTO_FREE char *name = path_join(GENERATORS_FOLDER, word);
    if (languages_own(loader_languages(loader), word) &&
        (loader_has(loader, name) || loader_has(loader, word)))
        loader_report_at(loader, SEVERITY_WARNING, node,
                         "%s is only an argument here; to use several generators, remove the key "
                         "generator, and begin every call with the name of one",
                         word);
}

static int read_case(struct loader *loader, const struct node *root, const struct node *node,
                     struct error *error)
{
    static const char *const in_package[] = {"sample/", "secret/"};
    static const char *const in_assignment[] = {"tests/", ASSIGNMENT_HIDDEN_FOLDER "/"};
    struct generation *generation = &loader->materials->generation;
    bool is_assignment = assignment_find_key(root) != NULL;
    const char *const *folders = is_assignment ? in_assignment : in_package;
    const char *data = is_assignment ? "" : "data/";
    if (!is_case_name(node->key, folders) ||
        (is_assignment && strchr(node->key, '/') != strrchr(node->key, '/')))
        return node_error(node, error, "\"%s\" is not the name of a case in %s or %s", node->key,
                          folders[0], folders[1]);
    AUTO(strlist) words = {0};
    size_t generator;
    if (node_words(node, &words, error) < 0)
        return -1;
    if (generators_begin_call(loader->package, &words, &generator, error) < 0)
        return error_wrap(error, "%s:%d", node->file, node->line);
    if (words.count > 0 && !generation->generators.items[generator].word)
        check_first_argument(loader, node, words.items[0]);
    if (strlist_contains(&words, SEED_MARK))
        loader_report_at(loader, SEVERITY_WARNING, node,
                         SEED_MARK " is passed as it stands here; give a number in its place");

    struct planned_case *planned = generation_add_case(generation, node->key);
    planned->input_path = xasprintf("%s/%s%s.in", loader->problem->path, data, node->key);
    planned->answer_path = xasprintf("%s/%s%s.ans", loader->problem->path, data, node->key);
    planned->answer_source = generation->empty_answers ? ANSWER_EMPTY : ANSWER_FROM_SOLUTION;
    planned->call = generation->calls.count;
    ARRAY_PUSH(&generation->calls,
               {.name = xstrdup(node->key), .generator = generator, .tries = 1, .is_model = true});
    SWAP(ARRAY_LAST(&generation->calls)->args, words);
    return 0;
}

static int read_stress_calls(struct loader *loader, const struct node *node, struct error *error)
{
    AUTO(strlist) calls = {0};
    if (node_items(node, &calls, error) < 0)
        return -1;
    ARRAY_EACH (call, &calls) {
        if (package_add_stress_call(loader->package, *call, error) < 0)
            return error_wrap(error, "%s:%d", node->file, node->line);
    }
    return 0;
}

void judge_yaml_read_generation(struct loader *loader, const struct node *root)
{
    static const char *const sources[] = {"reference", "empty", NULL};
    struct generation *generation = &loader->materials->generation;
    enum severity severity = loader_generation_severity(loader);
    struct error *error = &loader->error;
    const struct node *reference = node_get(root, "reference");
    const struct node *cases = node_get(root, "cases");
    int source = 0;
    loader_try(loader, severity, read_reference(loader, reference, error));
    loader_try(loader, severity, node_choice(node_get(root, "answers"), sources, &source, error));
    generation->empty_answers = source == 1;
    if (!loader_try(loader, severity, read_generator(loader, node_get(root, "generator"), error)))
        return;
    if (!node_given(cases) || !loader_try(loader, severity, node_check_map(cases, NULL, error)))
        return;
    ARRAY_EACH (call, &cases->children)
        loader_try(loader, severity, read_case(loader, root, call, error));
    if (!node_given(reference) && !generation->empty_answers)
        loader_report_at(loader, severity, cases, "cases needs a reference, or \"answers: empty\"");
}

void judge_yaml_read_stress_calls(struct loader *loader, const struct node *root)
{
    const struct node *node = node_get(root, "stress");
    if (!node_given(node))
        return;
    generation_clear_stress_calls(&loader->materials->generation); /* those of a base */
    int status = read_stress_calls(loader, node, &loader->error);
    bool has_effect = loader->materials->generation.generators.count > 0;
    loader_try(loader, has_effect ? SEVERITY_FAULT : SEVERITY_WARNING, status);
}
