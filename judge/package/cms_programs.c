/* Finds the programs of a CMS task. Its kind follows from which of them it has. */
#include <elf.h>
#include <string.h>
#include <sys/param.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "package/cms.h"
#include "package/programs.h"
#include "package/sources.h"

enum {
    MANAGER_SECONDS = 10 /* at the least, as in CMS */
};

/* The first language that has the extension of NAME, or null. */
static const struct language *language_of(struct loader *loader, const char *name)
{
    ARRAY_EACH (language, &loader_languages(loader)->all) {
        if (language_owns(language, name))
            return language;
    }
    return NULL;
}

/* Adds the files in FOLDER that are called STEM, with any extension or none. */
static void find_named(struct loader *loader, const char *folder, const char *stem,
                       struct strlist *names)
{
    AUTO(listing) listing = {0};
    loader_list(loader, SEVERITY_FATAL, folder, &listing);
    ARRAY_EACH (entry, &listing.entries) {
        AUTO_FREE char *own_stem = path_stem(entry->name);
        if (entry->kind != LISTED_FOLDER && text_equal(own_stem, stem) &&
            !name_is_litter(entry->name) && !path_matches(entry->name, "*.h *.hpp *.md *.txt"))
            strlist_add_take(names, path_join(folder, entry->name));
    }
}

/* Whether it is a script, or was compiled for the same kind of machine as the judge. */
static bool can_run_here(const char *path)
{
    const size_t machine = offsetof(Elf64_Ehdr, e_machine);
    const size_t length = machine + sizeof(Elf64_Half);
    AUTO(buffer) start = {0};
    AUTO(buffer) own = {0};
    AUTO(error) ignored = {0};
    if (file_read_start(path, length, &start, &ignored) < 0 ||
        file_read_start("/proc/self/exe", length, &own, &ignored) < 0)
        return false;
    return text_starts_with(buffer_text(&start), "#!") ||
           (start.length == length && own.length == length &&
            memcmp(start.data, own.data, EI_VERSION) == 0 &&
            memcmp(start.data + machine, own.data + machine, sizeof(Elf64_Half)) == 0);
}

/* It may include what lies beside it, as it does when the task's own tools compile it. */
static bool read_source(struct loader *loader, enum severity severity, const char *name,
                        struct program *program)
{
    AUTO_FREE char *path = loader_path(loader, name);
    program->home = path_parent(path);
    return loader_try(loader, severity,
                      sources_gather_packaged(program, path, name, &loader->error));
}

/* CMS runs the compiled file, but that is often for another machine, or left out of a repository.
 * So a source among NAMES comes first. */
static void read_tool(struct loader *loader, const struct strlist *names, struct program *tool)
{
    ARRAY_EACH (name, names) {
        if (!language_of(loader, *name))
            continue;
        if (read_source(loader, SEVERITY_FATAL, *name, tool))
            loader_try(loader, SEVERITY_FATAL,
                       programs_add_headers(tool, tool->home, &loader->error));
        return;
    }
    ARRAY_EACH (name, names) {
        AUTO_FREE char *path = loader_path(loader, *name);
        if (!can_run_here(path))
            continue;
        tool->name = xstrdup(*name);
        program_add_file(tool, "run", path); /* as if it were a package's script */
        return;
    }
    loader_report(loader, SEVERITY_FATAL, names->items[0],
                  "this is no program for this machine, and no source in a known language lies "
                  "beside it");
}

static void add_headers(struct loader *loader, struct program *grader)
{
    AUTO(listing) listing = {0};
    loader_list(loader, SEVERITY_FATAL, "sol", &listing);
    ARRAY_EACH (entry, &listing.entries) {
        AUTO_FREE char *path = xasprintf("%s/sol/%s", loader->problem->path, entry->name);
        if (entry->kind == LISTED_FILE && text_ends_with(entry->name, ".h") &&
            !name_is_litter(entry->name))
            program_add_file(grader, entry->name, path);
    }
}

/* CMS names a submission after the task, and starts it at the grader. */
static void add_grader(struct loader *loader, const char *name, const struct language *language,
                       const char *task_name)
{
    struct problem *problem = loader->problem;
    strlist_add(&problem->languages, language->counts_as);
    ARRAY_PUSH(&problem->inclusions, {.language = xstrdup(language->counts_as)});
    struct inclusion *inclusion = ARRAY_LAST(&problem->inclusions);
    struct program *grader = &inclusion->files;
    AUTO_FREE char *path = loader_path(loader, name);
    loader_try(loader, SEVERITY_FATAL, sources_gather_packaged(grader, path, name, &loader->error));
    if (language_is_c_like(language)) {
        add_headers(loader, grader);
    } else if (language->entry == ENTRY_FILE) {
        grader->entry_point = xstrdup(path_name(name));
        inclusion->imported_as = xasprintf("%s%s", task_name, path_extension(name));
    } else if (text_equal(language->counts_as, "java")) {
        grader->entry_point = path_stem(name);
    }
}

/* STEM is "grader" or "stub". Returns whether there is any. */
static bool read_graders(struct loader *loader, const struct node *task, const char *stem)
{
    struct problem *problem = loader->problem;
    const struct node *stated_name = cms_get(task, "name", "nome_breve");
    AUTO_FREE char *task_name = xstrdup(problem->name);
    AUTO(strlist) names = {0};
    find_named(loader, "sol", stem, &names);
    if (names.count == 0)
        return false;
    loader_try(loader, SEVERITY_FATAL, node_text(stated_name, &task_name, &loader->error));
    if (stated_name && strchr(task_name, '/'))
        loader_report_at(loader, SEVERITY_FATAL, stated_name, "a task's name cannot have a slash");
    ARRAY_EACH (name, &names) {
        const struct language *language = language_of(loader, *name);
        if (language && !strlist_contains(&problem->languages, language->counts_as))
            add_grader(loader, *name, language, task_name);
    }
    if (problem->languages.count == 0)
        loader_report(loader, SEVERITY_FATAL, names.items[0], "no %s is in a known language", stem);
    return true;
}

static void read_communication(struct loader *loader, const struct node *task)
{
    static const char *const ways[] = {"fifo_io", "std_io", NULL};
    struct problem *problem = loader->problem;
    int uses_streams = !read_graders(loader, task, "stub");
    int64_t instances = 1;
    loader_try(loader, SEVERITY_FATAL,
               node_choice(node_get(task, "user_io"), ways, &uses_streams, &loader->error));
    loader_try(loader, SEVERITY_FATAL,
               node_integer(node_get(task, "num_processes"), 1, PROBLEM_MOST_INSTANCES, &instances,
                            &loader->error));
    problem->interactive = true;
    problem->communication = (struct communication){(int)instances, uses_streams};
    problem->validator_limits.cpu_ns =
        MAX(MANAGER_SECONDS * NS_PER_SECOND, instances * (problem->limits.cpu_ns + NS_PER_SECOND));
}

void cms_programs_read(struct loader *loader, const struct node *task)
{
    struct problem *problem = loader->problem;
    AUTO(strlist) controllers = {0};
    AUTO(strlist) tools = {0};
    find_named(loader, "check", "controller", &controllers);
    if (controllers.count > 0)
        loader_report(loader, SEVERITY_FATAL, controllers.items[0],
                      "an Interactive task, which has a controller, is not supported");
    if (!problem->output_only) {
        find_named(loader, "check", "manager", &tools);
        find_named(loader, "cor", "manager", &tools);
    }
    if (tools.count > 0) {
        read_communication(loader, task);
    } else {
        find_named(loader, "check", "checker", &tools);
        find_named(loader, "cor", "correttore", &tools);
        read_graders(loader, task, "grader");
    }
    if (tools.count == 0)
        return;
    problem->protocol = PROTOCOL_CMS;
    read_tool(loader, &tools, &problem->output_validator);
}

/* Only the official solution is known to be right. The others are judged to show their scores. */
static void add_expectations(const struct problem *problem, struct example *example, bool official)
{
    struct expectations *expectations = &example->expectations;
    if (!official) {
        ARRAY_PUSH(&expectations->rules, {.origin = xstrdup("the folder sol")});
        return;
    }
    double best = problem_max_score(problem);
    ARRAY_PUSH(&expectations->rules, {.origin = xstrdup("its name"),
                                      .permitted = ONLY_AC,
                                      .has_score = true,
                                      .min_score = best,
                                      .max_score = best});
}

void cms_solutions_read(struct loader *loader)
{
    if (loader->problem->groups.count == 0)
        return;
    AUTO_FREE char *folder = loader_path(loader, "sol");
    AUTO(listing) listing = {0};
    loader_list(loader, SEVERITY_FAULT, "sol", &listing);
    ARRAY_EACH (entry, &listing.entries) {
        if (entry->kind != LISTED_FILE || !programs_includes(folder, entry) ||
            path_matches(entry->name, "grader.* stub.* template_* *lib.pas"))
            continue;
        AUTO_FREE char *name = path_join("sol", entry->name);
        struct example example = {0};
        if (!read_source(loader, SEVERITY_FAULT, name, &example.program)) {
            program_release(&example.program);
            continue;
        }
        add_expectations(loader->problem, &example,
                         path_matches(entry->name, "solution.* soluzione.*"));
        ARRAY_PUSH(&loader->materials->examples, example);
    }
}
