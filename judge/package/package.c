/* Loading a problem: the choice of its reader, and what holds for every format. */
#include "package/package.h"

#include <string.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/path.h"
#include "package/archived.h"
#include "package/judge_yaml.h"
#include "package/misnamed.h"
#include "package/output_only.h"
#include "package/readers.h"

/* The specification's "typical system defaults". */
enum {
    DEFAULT_MEMORY_MIB = 2048,
    DEFAULT_OUTPUT_MIB = 8,
    DEFAULT_TOOL_SECONDS = 60,
};

enum {
    BARE_OUTPUT_MIB = 64 /* there are no answers to go by */
};

static const struct format_reader *const readers[] = {
    &kattis_reader, &polygon_reader, &assignment_reader, &cms_reader, &unsupported_reader};

const struct format_rules package_format_rules[] = {
    [FORMAT_PLAIN] = {0},
    [FORMAT_LEGACY] = {.has_legacy_grading = true,
                       .scores_samples = true,
                       .stopping_drops_cases = true,
                       .has_case_settings = true},
    [FORMAT_2023_07_DRAFT] = {.validator_sees_submission = true, .has_case_settings = true},
    [FORMAT_2025_09] = {.validator_sees_submission = true, .has_case_settings = true},
    [FORMAT_POLYGON] = {.awards_ignore_groups = true, .case_list = "problem.xml"},
    [FORMAT_ASSIGNMENT] = {.scores_samples = true, .explains_each_failure = true},
    [FORMAT_CMS] = {.scores_samples = true, .awards_ignore_groups = true, .macro = "EVAL"},
};

const struct format_reader *reader_of(const char *folder)
{
    for (size_t i = 0; i < COUNT_OF(readers); i++) {
        if (readers[i]->recognizes(folder))
            return readers[i];
    }
    return &plain_reader;
}

void package_release(struct package *package)
{
    problem_drop(TAKE(package->problem));
    materials_release(&package->materials);
    free(TAKE(package->label));
    strlist_release(&package->faults);
    strlist_release(&package->warnings);
}

static void set_defaults(struct package *package)
{
    struct problem *problem = package->problem;
    const struct limits tool_limits = {.cpu_ns = DEFAULT_TOOL_SECONDS * NS_PER_SECOND,
                                       .memory_bytes = DEFAULT_MEMORY_MIB * MIB};
    problem->passes = 1;
    problem->file_writing = WRITING_UNSTATED;
    problem->limits = (struct limits){.memory_bytes = DEFAULT_MEMORY_MIB * MIB, .processes = 1};
    problem->compile_limits = problem->validator_limits = tool_limits;
    problem->validator_limits.output_bytes = DEFAULT_OUTPUT_MIB * MIB;
    package->materials.time_rules = (struct time_rules){
        .accepted_to_limit = 2, .limit_to_too_slow = 1.5, .resolution_ns = NS_PER_SECOND};
}

static int64_t default_output_bytes(const struct problem *problem)
{
    int64_t limit = DEFAULT_OUTPUT_MIB * MIB;
    ARRAY_EACH (test, &problem->cases) {
        int64_t size = test->answer_path ? file_size(test->answer_path) : 0;
        if (size > limit / 2)
            limit = size < LIMIT_MOST_MIB * MIB / 2 ? 2 * size : LIMIT_MOST_MIB * MIB;
    }
    return limit;
}

/* Sets the problem's name and path. */
static int open_problem(struct package *package, const char *path, struct error *error)
{
    struct problem *problem = package->problem;
    problem->name = archived_problem_name(path);
    if (archived_is_archive(path)) {
        problem->path = archived_unpack(path, &problem->unpacked, error);
        return problem->path ? 0 : -1;
    }
    AUTO_FREE char *resolved = path_resolve(path, error);
    if (!resolved)
        return error_blame(error, ERROR_INPUT);
    if (!path_is_folder(resolved))
        return error_input(error, "%s: neither a folder nor an archive", path);
    if (*problem->name == '\0' || *problem->name == '.')
        replace_take(&problem->name, xstrdup(path_name(resolved)));
    problem->path = TAKE(resolved);
    return 0;
}

static void read_problem(struct loader *loader)
{
    struct problem *problem = loader->problem;
    AUTO(document) document = {0};
    loader->judge_yaml = judge_yaml_read(loader, &document);

    reader_of(problem->path)->read(loader);
    if (!problem->base) /* whose rules it keeps */
        problem->rules = package_format_rules[problem->format];
    judge_yaml_apply(loader, TAKE(loader->judge_yaml));
    output_only_settle(loader);
    AUTO(listing) listing = {0};
    loader_list(loader, SEVERITY_WARNING, "", &listing);
    misnamed_check(loader, "", &listing, (const char *const[]){"problem.yaml", "judge.yaml", NULL});
    if (!problem->title)
        problem->title = xstrdup(problem->name);
    if (problem->limits.output_bytes == 0)
        problem->limits.output_bytes = default_output_bytes(problem);
}

/* Of REQUEST, only what tells how to load is set. */
static int load(struct package *package, const char *path, struct loader request,
                struct error *error)
{
    AUTO_FREE char *shown = xstrdup(path);
    for (size_t end = strlen(shown); end > 1 && shown[end - 1] == '/'; end--)
        shown[end - 1] = '\0';

    *package = (struct package){.problem = problem_new()};
    set_defaults(package);
    AUTO(loader) loader = {.package = package,
                           .problem = package->problem,
                           .materials = &package->materials,
                           .purpose = request.purpose,
                           .for_solver = request.for_solver,
                           .source = request.source,
                           .shown = shown};
    if (loader_try(&loader, SEVERITY_FATAL, open_problem(package, shown, &loader.error)))
        read_problem(&loader);
    return loader.fatal.message ? error_copy(error, &loader.fatal) : 0;
}

int package_load_for(struct package *package, const char *path, enum package_purpose purpose,
                     struct error *error)
{
    return load(package, path, (struct loader){.purpose = purpose}, error);
}

int package_load_for_solver(struct package *package, const char *path, enum package_purpose purpose,
                            const char *source, struct error *error)
{
    return load(package, path,
                (struct loader){.purpose = purpose, .for_solver = true, .source = source}, error);
}

static struct problem *init_pathless(struct package *package, const char *name)
{
    *package = (struct package){.problem = problem_new()};
    set_defaults(package);
    struct problem *problem = package->problem;
    problem->name = xstrdup(name);
    problem->path = xstrdup("");
    problem->limits.cpu_ns = PLAIN_SECONDS * NS_PER_SECOND;
    problem->limits.output_bytes = BARE_OUTPUT_MIB * MIB;
    return problem;
}

void package_init_empty(struct package *package, const char *name)
{
    loader_open_group(&(struct loader){.problem = init_pathless(package, name)}, "", NO_GROUP);
}

void package_init_bare(struct package *package, const char *name)
{
    struct problem *problem = init_pathless(package, name);
    struct test_case test = {.name = xstrdup(""), .group = NO_GROUP};
    strlist_add(&test.validator_args, "case_sensitive");
    ARRAY_PUSH(&problem->cases, test);
}

int package_load(struct package *package, const char *path, struct error *error)
{
    return package_load_for(package, path, PURPOSE_JUDGING, error);
}
