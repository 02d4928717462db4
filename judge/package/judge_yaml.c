/* Reads judge.yaml. */
#include "package/judge_yaml.h"

#include <string.h>

#include "base/clock.h"
#include "base/path.h"
#include "base/text.h"
#include "package/assignment.h"
#include "package/function.h"
#include "package/pattern.h"

#define PLAIN_KEYS "limits", "interactive", "checker", "interactor", "validators"

enum {
    MOST_RUNS = 100000
};

const struct node *judge_yaml_read(struct loader *loader, struct document *document)
{
    static const char *const keys[] = {
        "reference",        "generator",  "answers",     "cases",         "repeat",
        "processes",        "input_file", "output_file", "function",      "stress",
        "add_last_newline", "source",     PLAIN_KEYS,    ASSIGNMENT_KEYS, NULL};
    const struct node *root = loader_read_map(loader, SEVERITY_FATAL, "judge.yaml", document);
    loader_check_keys(loader, SEVERITY_FATAL, root, keys);
    if (loader_wants_materials(loader))
        judge_yaml_read_generation(loader, root);
    return root;
}

static int read_count(struct loader *loader, const struct node *node, int maximum, int fallback)
{
    int64_t count = fallback;
    loader_try(loader, SEVERITY_FATAL, node_integer(node, 1, maximum, &count, &loader->error));
    return (int)count;
}

static int set_repeated(struct problem *problem, const char *glob, const struct node *place,
                        struct error *error)
{
    AUTO(strlist) patterns = {0};
    if (pattern_expand(&patterns, glob, place, error) < 0)
        return -1;
    bool found = false;
    ARRAY_EACH (test, &problem->cases) {
        if (!test->is_static && pattern_matches(&patterns, test->name))
            found = test->repeated = true;
    }
    return found ? 0 : node_error(place, error, "\"%s\" matches no case", glob);
}

/* Only a warning, since the language may be in another user's settings. */
static void check_languages(struct loader *loader, const struct node *map)
{
    AUTO(strlist) names = {0};
    ARRAY_EACH (language, &loader_languages(loader)->all)
        strlist_add(&names, language->name);
    if (names.count == 0)
        return;
    ARRAY_EACH (value, &map->children)
        loader_note_key(loader, SEVERITY_WARNING, value, (const char *const *)names.items);
}

static void read_repeat(struct loader *loader, const struct node *repeat)
{
    static const char *const keys[] = {"runs", "cases", "languages", NULL};
    struct problem *problem = loader->problem;
    struct error *error = &loader->error;
    loader_check_keys(loader, SEVERITY_FATAL, repeat, keys);
    if (!node_given(node_get(repeat, "runs")))
        loader_report_at(loader, SEVERITY_FATAL, repeat, "repeat needs the number of runs");
    if (problem->interactive || problem->passes > 1 || problem->protocol != PROTOCOL_KATTIS)
        loader_report_at(loader, SEVERITY_FATAL, repeat, "repeat cannot be combined with %s",
                         problem->interactive                ? "an interactive problem"
                         : problem->passes > 1               ? "a multi-pass problem"
                         : problem->protocol == PROTOCOL_CMS ? "a CMS checker"
                                                             : "a testlib checker");
    problem->repeat.runs = read_count(loader, node_get(repeat, "runs"), MOST_RUNS, 1);

    const struct node *languages = node_get(repeat, "languages");
    if (languages && loader_try(loader, SEVERITY_FATAL, node_check_map(languages, NULL, error))) {
        check_languages(loader, languages);
        ARRAY_EACH (language, &languages->children) {
            int runs = read_count(loader, language, MOST_RUNS, problem->repeat.runs);
            ARRAY_PUSH(&problem->repeat.exceptions, {xstrdup(language->key), runs});
        }
    }

    const struct node *cases = node_get(repeat, "cases");
    AUTO(strlist) globs = {0};
    strlist_add(&globs, "*");
    loader_try(loader, SEVERITY_FATAL, node_words(cases, &globs, error));
    ARRAY_EACH (glob, &globs)
        loader_try(loader, SEVERITY_FATAL,
                   set_repeated(problem, *glob, cases ? cases : repeat, error));
}

static void read_named_file(struct loader *loader, const struct node *node, bool is_input)
{
    AUTO_FREE char *name = NULL;
    AUTO(error) error = {0};
    if (loader_try(loader, SEVERITY_FATAL, node_text(node, &name, &loader->error)) && name &&
        package_use_files(loader->package, is_input ? name : NULL, is_input ? NULL : name, &error) <
            0)
        loader_report_at(loader, SEVERITY_FATAL, node, "%s", error.message);
}

static void read_function(struct loader *loader, const struct node *function)
{
    struct problem *problem = loader->problem;
    if (problem->interactive || problem->passes > 1)
        loader_report_at(loader, SEVERITY_FATAL, function, "function cannot be combined with %s",
                         problem->interactive ? "an interactive problem" : "a multi-pass problem");
    if (!loader_try(loader, SEVERITY_FATAL,
                    function_read(&problem->signature, function, &loader->error)))
        signature_release(&problem->signature);
}

static void read_add_last_newline(struct loader *loader, const struct node *node)
{
    bool adds = false;
    if (!node_given(node))
        return;
    loader_try(loader, SEVERITY_FATAL, node_bool(node, &adds, &loader->error));
    ARRAY_EACH (test, &loader->problem->cases)
        test->add_last_newline = adds;

    /* An input may be invalid just for the newline that it lacks. */
    ARRAY_EACH (check, &loader->materials->checks)
        check->test.add_last_newline = adds && check->input != VALIDITY_INVALID;
}

/* What a package says in its problem.yaml. */
static void read_plain_keys(struct loader *loader, const struct node *root)
{
    static const char *const keys[] = {"time_limit", "memory", NULL};
    struct problem *problem = loader->problem;
    struct error *error = &loader->error;
    const struct node *limits = node_get(root, "limits");
    const struct node *interactive = node_get(root, "interactive");
    if (!package_is_open_ended(problem)) {
        static const char *const plain_keys[] = {PLAIN_KEYS};
        for (size_t i = 0; i < COUNT_OF(plain_keys); i++) {
            if (node_get(root, plain_keys[i]))
                loader_report_at(loader, SEVERITY_FATAL, node_get(root, plain_keys[i]),
                                 "%s is for a plain folder of tests", plain_keys[i]);
        }
        return;
    }
    if (!root)
        return;
    double seconds = ns_to_seconds(problem->limits.cpu_ns);
    loader_try(loader, SEVERITY_FATAL, node_check_map(limits, keys, error));
    loader_try(
        loader, SEVERITY_FATAL,
        node_number(node_get(limits, "time_limit"), 0.001, LIMIT_MOST_SECONDS, &seconds, error));
    problem->limits.cpu_ns = seconds_to_ns(seconds);
    problem->limits.memory_bytes =
        MIB * read_count(loader, node_get(limits, "memory"), LIMIT_MOST_MIB,
                         (int)(problem->limits.memory_bytes / MIB));
    bool is_interactive = false;
    loader_try(loader, SEVERITY_FATAL, node_bool(interactive, &is_interactive, error));
    problem->interactive |= is_interactive;
    judge_yaml_read_judging_programs(loader, root);
    if (package_lacks_interactor(problem) && !loader->for_solver &&
        !node_given(node_get(root, "interactor")))
        loader_report_at(loader, SEVERITY_FATAL, interactive, PLAIN_NEEDS_INTERACTOR);
}

void judge_yaml_apply(struct loader *loader, const struct node *root)
{
    struct problem *problem = loader->problem;
    read_plain_keys(loader, root);
    if (loader_wants_materials(loader))
        judge_yaml_read_stress_calls(loader, root);
    problem->limits.processes = read_count(loader, node_get(root, "processes"),
                                           LIMIT_MOST_PROCESSES, problem->limits.processes);
    read_named_file(loader, node_get(root, "input_file"), true);
    read_named_file(loader, node_get(root, "output_file"), false);
    read_add_last_newline(loader, node_get(root, "add_last_newline"));
    if (node_given(node_get(root, "repeat")))
        read_repeat(loader, node_get(root, "repeat"));
    if (node_given(node_get(root, "function")))
        read_function(loader, node_get(root, "function"));

    /* A problem.yaml that could not be read leaves the format plain, and has been reported. */
    AUTO_FREE char *metadata = loader_path(loader, "problem.yaml");
    bool is_plain = package_is_open_ended(problem) && !path_exists(metadata);
    const struct node *cases = node_get(root, "cases");
    bool is_assignment = problem->format == FORMAT_ASSIGNMENT;
    if (!is_assignment && assignment_find_key(root))
        loader_report_at(
            loader, SEVERITY_FATAL, assignment_find_key(root),
            "%s is for an assignment; make one in another folder, with this problem as "
            "its base",
            assignment_find_key(root)->key);
    if (cases && (is_plain || problem->format == FORMAT_POLYGON))
        loader_report_at(loader, loader_generation_severity(loader), cases,
                         "cases can be generated only in a package with a problem.yaml, or in an "
                         "assignment with a title");
}
