/* Reads task.yaml as CMS does, with the same older spellings and defaults. */
#include "package/cms.h"

#include "base/clock.h"
#include "base/path.h"
#include "base/text.h"

#define TASK_FILE "task.yaml"

/* CMS tells the kind of a task by these files, which may have any extension. */
static const struct {
    const char *folder;
    const char *stem;
    const char *role;
} programs[] = {
    {"check", "checker", "checker"}, {"cor", "correttore", "checker"},
    {"check", "manager", "manager"}, {"cor", "manager", "manager"},
    {"sol", "grader", "grader"},
};

static void refuse_programs(struct loader *loader)
{
    for (size_t i = 0; i < COUNT_OF(programs); i++) {
        AUTO(listing) listing = {0};
        loader_list(loader, SEVERITY_FATAL, programs[i].folder, &listing);
        ARRAY_EACH (entry, &listing.entries) {
            AUTO_FREE char *stem = path_stem(entry->name);
            AUTO_FREE char *name = path_join(programs[i].folder, entry->name);
            if (text_equal(stem, programs[i].stem))
                loader_report(loader, SEVERITY_FATAL, name, "a CMS task with a %s is not supported",
                              programs[i].role);
        }
    }
}

static const struct node *get_either(const struct node *task, const char *key, const char *old_key)
{
    return node_get(task, key) ? node_get(task, key) : node_get(task, old_key);
}

static void read_limits(struct loader *loader, const struct node *task)
{
    struct limits *limits = &loader->problem->limits;
    double seconds = ns_to_seconds(limits->cpu_ns);
    int64_t mib = limits->memory_bytes / MIB;
    loader_try(loader, SEVERITY_FATAL,
               node_number(get_either(task, "time_limit", "timeout"), 0.001, LIMIT_MOST_SECONDS,
                           &seconds, &loader->error));
    loader_try(loader, SEVERITY_FATAL,
               node_integer(get_either(task, "memory_limit", "memlimit"), 1, LIMIT_MOST_MIB, &mib,
                            &loader->error));
    limits->cpu_ns = seconds_to_ns(seconds);
    limits->memory_bytes = mib * MIB;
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
        loader_report(loader, SEVERITY_FATAL, TASK_FILE, "%s", error.message);
}

static bool is_task(const struct node *root)
{
    return get_either(root, "time_limit", "timeout") ||
           get_either(root, "memory_limit", "memlimit") ||
           get_either(root, "n_input", "output_only");
}

void cms_read(struct loader *loader)
{
    if (!loader_has(loader, TASK_FILE))
        return;
    AUTO(document) document = {0};
    const struct node *task = loader_has(loader, "input") || loader_has(loader, "gen")
                                  ? loader_read_map(loader, SEVERITY_FATAL, TASK_FILE, &document)
                                  : NULL;
    if (!is_task(task)) {
        loader_note(loader, TASK_FILE " was not read, as this is no CMS task with input/");
        return;
    }
    bool output_only = false;
    const struct node *kind = node_get(task, "output_only");
    loader_try(loader, SEVERITY_FATAL, node_bool(kind, &output_only, &loader->error));
    if (output_only)
        loader_report_at(loader, SEVERITY_FATAL, kind, "an output-only task is not supported");
    refuse_programs(loader);
    read_limits(loader, task);
    read_named_files(loader, task);
    loader_note(loader, "the limits and the file names are from " TASK_FILE "; CMS's points, such "
                        "as the subtasks in gen/GEN, are not used");
}
