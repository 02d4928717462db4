/* Reads a task in CMS's Italian layout, with the same older spellings and defaults as CMS. */
#include "package/cms.h"

#include "base/clock.h"
#include "base/path.h"
#include "base/text.h"
#include "package/cms_contest.h"
#include "package/domjudge.h"
#include "package/readers.h"

#define TASK_FILE "task.yaml"

const struct node *cms_get(const struct node *map, const char *key, const char *old_key)
{
    return node_get(map, key) ? node_get(map, key) : node_get(map, old_key);
}

/* Older contests keep the settings of the task NAME beside its folder, in NAME.yaml. */
static char *settings_name(const char *folder)
{
    AUTO_FREE char *resolved = path_holds(folder, TASK_FILE) ? NULL : realpath(folder, NULL);
    return resolved ? xasprintf("../%s.yaml", path_name(resolved)) : xstrdup(TASK_FILE);
}

/* A task.yaml that cannot be parsed counts, so that its fault is reported. */
static bool is_task(const char *folder)
{
    if (!path_holds(folder, "input") && !path_holds(folder, "gen") &&
        !(path_holds(folder, "sol") && !plain_tests_folder(folder)))
        return false;
    AUTO_FREE char *name = settings_name(folder);
    AUTO_FREE char *path = path_join(folder, name);
    AUTO(document) document = {0};
    AUTO(error) unreadable = {0};
    if (!path_exists(path))
        return false;
    if (document_read(&document, path, &unreadable) < 0 || document.root.kind != NODE_MAP)
        return text_equal(name, TASK_FILE);
    const struct node *root = &document.root;
    bool has_name = cms_get(root, "name", "nome_breve");
    if (!has_name && !text_equal(name, TASK_FILE))
        return false;
    return cms_get(root, "time_limit", "timeout") || cms_get(root, "memory_limit", "memlimit") ||
           cms_get(root, "n_input", "output_only") || (has_name && path_holds(folder, "gen/GEN"));
}

static void check_keys(struct loader *loader, const struct node *task)
{
    static const char *const keys[] = {
        "name", "nome_breve", "title", "nome", "time_limit", "timeout", "memory_limit", "memlimit",
        "infile", "outfile", "n_input", "total_value", "score_type", "score_type_parameters",
        "public_testcases", "risultati", "output_only", "output_only_testcases",
        "output_optional_testcases", "num_processes", "user_io",

        /* These concern only the contest and its web site. */
        "version", "primary_language", "feedback_level", "score_mode", "score_precision",
        "max_submission_number", "max_user_test_number", "min_submission_interval",
        "min_user_test_interval", "difficulty", "diff", "syllabuslevel", NULL};
    static const char *const mixed_keys[] = {"output_only_testcases", "output_optional_testcases"};
    ARRAY_EACH (value, &task->children) {
        if (!text_starts_with(value->key, "token_") && node_given(value))
            loader_note_key(loader, SEVERITY_WARNING, value, keys);
    }
    for (size_t i = 0; i < COUNT_OF(mixed_keys); i++) {
        const struct node *value = node_get(task, mixed_keys[i]);
        if (node_given(value) && !text_equal(value->text, ""))
            loader_report_at(loader, SEVERITY_FATAL, value,
                             "a BatchAndOutput task, which has %s, is not supported", value->key);
    }
}

static void read_limits(struct loader *loader, const struct node *task)
{
    struct limits *limits = &loader->problem->limits;
    double seconds = 0;
    int64_t mib = limits->memory_bytes / MIB;
    loader_try(loader, SEVERITY_FATAL,
               node_number(cms_get(task, "time_limit", "timeout"), 0.001, LIMIT_MOST_SECONDS,
                           &seconds, &loader->error));
    loader_try(loader, SEVERITY_FATAL,
               node_integer(cms_get(task, "memory_limit", "memlimit"), 1, LIMIT_MOST_MIB, &mib,
                            &loader->error));
    limits->cpu_ns = seconds_to_ns(seconds);
    limits->memory_bytes = mib * MIB;
    domjudge_read(loader);
    if (limits->cpu_ns > 0 || loader->problem->output_only)
        return;
    limits->cpu_ns = PLAIN_SECONDS * NS_PER_SECOND;
    if (!node_get(node_get(loader->judge_yaml, "limits"), "time_limit"))
        loader_note(loader, TASK_FILE " has no time_limit, so it is %d s unless -t gives one",
                    PLAIN_SECONDS);
}

/* An empty name stands for the stream, for which this returns null. */
static char *read_file_name(struct loader *loader, const struct node *node, const char *usual)
{
    char *name = node ? NULL : xstrdup(usual);
    loader_try(loader, SEVERITY_FATAL, node_text(node, &name, &loader->error));
    if (text_equal(name, ""))
        free(TAKE(name));
    return name;
}

static void read_named_files(struct loader *loader, const struct node *task)
{
    AUTO_FREE char *input = read_file_name(loader, node_get(task, "infile"), "input.txt");
    AUTO_FREE char *output = read_file_name(loader, node_get(task, "outfile"), "output.txt");
    AUTO(error) error = {0};
    if (package_use_files(loader->package, input, output, &error) < 0)
        loader_report_at(loader, SEVERITY_FATAL, task, "%s", error.message);
}

/* CMS takes only a PDF, but its source can be shown here. */
static char *find_statement(const struct loader *loader)
{
    static const char *const folders[] = {"statement", "testo"};
    static const char *const names[] = {
        "english.md",    "english.tex",   "english.pdf", "statement.md",
        "statement.tex", "statement.pdf", "testo.md",    "testo.tex",
        "testo.pdf",     "italian.md",    "italian.tex", "italian.pdf",
    };
    for (size_t i = 0; i < COUNT_OF(folders) * COUNT_OF(names); i++) {
        AUTO_FREE char *folder = loader_path(loader, folders[i / COUNT_OF(names)]);
        AUTO_FREE char *path = path_join(folder, names[i % COUNT_OF(names)]);
        if (path_is_file(path))
            return TAKE(path);
    }
    return NULL;
}

static void read_materials(struct loader *loader)
{
    loader->materials->statement_path = find_statement(loader);
    if (!loader->materials->statement_path)
        loader_report(loader, SEVERITY_WARNING, "", "there is no statement");
    if (loader_has(loader, "gen"))
        loader_report(loader, SEVERITY_WARNING, "gen",
                      "its generator and its validator are not run, so the inputs go unchecked");
    cms_solutions_read(loader);
}

static void read_task(struct loader *loader)
{
    struct problem *problem = loader->problem;
    problem->format = FORMAT_CMS;
    problem->scoring = true;
    if (loader->purpose == PURPOSE_GENERATING)
        loader_report(loader, SEVERITY_FATAL, "",
                      "`judge gen` does not run the generators of a CMS task; use cmsMake or "
                      "task-maker");
    AUTO_FREE char *name = settings_name(problem->path);
    AUTO(document) document = {0};
    const struct node *task = loader_read_map(loader, SEVERITY_FATAL, name, &document);
    if (!node_given(task)) {
        if (!loader->fatal.message)
            loader_report(loader, SEVERITY_FATAL, name, "the file is empty");
        return;
    }
    check_keys(loader, task);
    loader_try(loader, SEVERITY_FAULT,
               node_text(cms_get(task, "title", "nome"), &problem->title, &loader->error));
    loader_try(loader, SEVERITY_FATAL,
               node_bool(node_get(task, "output_only"), &problem->output_only, &loader->error));
    read_limits(loader, task);
    cms_programs_read(loader, task);
    if (!problem->interactive)
        read_named_files(loader, task);
    cms_tests_read(loader, task);
    cms_contest_check(loader);
    if (loader->purpose == PURPOSE_FULL)
        read_materials(loader);
}

const struct format_reader cms_reader = {is_task, read_task};
