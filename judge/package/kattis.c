/* Reads a package in the ICPC/Kattis format: its programs here, and the rest through its parts. */
#include "package/kattis.h"

#include <string.h>

#include "base/path.h"
#include "base/text.h"
#include "package/domjudge.h"
#include "package/generators_yaml.h"
#include "package/inclusions.h"
#include "package/programs.h"
#include "package/readers.h"
#include "package/sources.h"
#include "package/statement.h"
#include "package/testlib.h"

#define NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.-"

const struct node *layer_get(const struct layer *layer, const char *key, const char *old_key)
{
    for (; layer; layer = layer->parent) {
        const struct node *value = node_get(layer->map, key);
        if (!value && old_key)
            value = node_get(layer->map, old_key);
        if (value)
            return value;
    }
    return NULL;
}

bool kattis_allows_name(const char *name)
{
    return *name != '-' && name[strspn(name, NAME_CHARACTERS)] == '\0';
}

/* Older packages were often written with no eye on the specification. Only where a folder keeps to
 * it otherwise is such a name a stray, as that of a copy is. */
static bool keeps_to_names(struct loader *loader, const struct listing *cases)
{
    if (loader->problem->format == FORMAT_2025_09)
        return true;
    for (size_t i = 0; cases && i < cases->entries.count; i++) {
        const char *name = cases->entries.items[i].name;
        if (text_ends_with(name, ".in") && kattis_allows_name(name))
            return loader_has(loader, "problem.yaml");
    }
    return false;
}

bool kattis_ignores(struct loader *loader, const char *folder, const char *name,
                    const struct listing *cases)
{
    if (kattis_allows_name(name) || !keeps_to_names(loader, cases))
        return false;
    AUTO_FREE char *path = path_join(folder, name);
    loader_report(loader, SEVERITY_WARNING, path, "ignored, as the format forbids this name");
    return true;
}

static bool is_in_no_language(struct loader *loader, const struct program *program)
{
    const char *name = program->files.items->name;
    return program->files.count == 1 && !text_equal(name, "build") && !text_equal(name, "run") &&
           !languages_own(loader_languages(loader), name);
}

/* Like problemtools, passes over files in no language that lie beside a program. */
static void drop_strays(struct loader *loader, const char *folder, struct programs *programs)
{
    size_t strays = 0;
    ARRAY_EACH (program, &programs->list)
        strays += is_in_no_language(loader, program);
    if (strays == programs->list.count)
        return;
    size_t kept = 0;
    ARRAY_EACH (program, &programs->list) {
        if (!is_in_no_language(loader, program)) {
            programs->list.items[kept++] = *program;
            continue;
        }
        AUTO_FREE char *name = path_join(folder, program->name);
        loader_report(loader, SEVERITY_WARNING, name, "ignored: it is in no known language");
        loader_note(loader, "%s was not used, as it is in no known language", name);
        program_release(program);
    }
    programs->list.count = kept;
}

/* Reads the one program that a folder of programs holds. */
static void read_only_program(struct loader *loader, const char *name, struct program *program)
{
    AUTO(programs) programs = {0};
    programs_read(loader, SEVERITY_FATAL, name, &programs);
    if (programs.list.count > 1)
        drop_strays(loader, name, &programs);
    if (programs.list.count > 1)
        loader_report(loader, SEVERITY_FATAL, name,
                      "holds both %s and %s; more than one program is not supported",
                      programs.list.items[0].name, programs.list.items[1].name);
    if (programs.list.count > 0)
        program_copy(program, programs.list.items);
}

/* Reads a folder that is a program, or that only wraps the folder that is. */
static void read_folder_program(struct loader *loader, const char *name, struct program *program)
{
    AUTO_FREE char *path = loader_path(loader, name);
    AUTO(listing) listing = {0};
    loader_list(loader, SEVERITY_FATAL, name, &listing);
    if (listing.entries.count == 1 && listing.entries.items->kind == LISTED_FOLDER)
        replace_take(&path, path_join(path, listing.entries.items->name));
    if (listing.entries.count > 0 || path_is_file(path))
        loader_try(loader, SEVERITY_FATAL,
                   sources_gather_packaged(program, path, name, &loader->error));
}

/* In the legacy format only problem.yaml switches a validator on. */
static void pass_over_validators(struct loader *loader)
{
    AUTO(listing) listing = {0};
    loader_list(loader, SEVERITY_WARNING, "output_validators", &listing);
    if (listing.entries.count > 0)
        loader_report(loader, SEVERITY_WARNING, "output_validators",
                      "not used, as problem.yaml does not say \"validation: custom\"");
    if (loader_has(loader, "output_validator"))
        loader_report(loader, SEVERITY_FATAL, "output_validator",
                      "problem.yaml needs a problem_format_version that has this folder, or "
                      "\"validation: custom\"");
}

static void read_output_validator(struct loader *loader, const struct metadata *metadata)
{
    struct problem *problem = loader->problem;
    struct program *validator = &problem->output_validator;
    bool is_legacy = metadata->version == FORMAT_LEGACY;
    bool needed = metadata->custom_validation || problem->interactive || problem->passes > 1;
    if (is_legacy && !needed) {
        pass_over_validators(loader);
        return;
    }
    read_folder_program(loader, "output_validator", validator);
    if (!program_present(validator)) {
        read_only_program(loader, "output_validators", validator);
        if (program_present(validator) && !is_legacy)
            loader_report(loader, SEVERITY_WARNING, "output_validators",
                          "in this version the folder is called output_validator");
    }
    if (needed && !program_present(validator))
        loader_report_at(loader, SEVERITY_FATAL,
                         metadata->custom_validation ? metadata->custom_validation
                                                     : node_get(&metadata->document.root, "type"),
                         "the problem needs an output validator, but %s/ holds none",
                         is_legacy ? "output_validators" : "output_validator");
}

/* With testlib, an interactor and a checker are two programs. */
static int adopt_testlib(struct problem *problem, struct error *error)
{
    struct program *validator = &problem->output_validator;
    AUTO(program) checker = {0};
    enum testlib_role role;
    if ((problem->interactive && testlib_split_off_checker(validator, &checker, error) < 0) ||
        testlib_adopt(&checker, problem, &role, error) < 0 ||
        testlib_adopt(validator, problem, &role, error) < 0)
        return -1;
    if (role != TESTLIB_CHECKER && role != TESTLIB_INTERACTOR)
        return 0;
    if (problem->passes > 1 || problem->interactive != (role == TESTLIB_INTERACTOR))
        return error_input(error, "%s/problem.yaml: the problem is %s, but %s is a testlib %s",
                           problem->path,
                           problem->passes > 1    ? "multi-pass"
                           : problem->interactive ? "interactive"
                                                  : "not interactive",
                           validator->name, role == TESTLIB_CHECKER ? "checker" : "interactor");
    problem->protocol = PROTOCOL_TESTLIB;
    if (problem->interactive) {
        SWAP(problem->interactor, *validator);
        SWAP(*validator, checker);
    }
    return 0;
}

static void read_inclusions(struct loader *loader)
{
    AUTO(listing) listing = {0};
    loader_list(loader, SEVERITY_FATAL, "include", &listing);
    ARRAY_EACH (entry, &listing.entries) {
        AUTO_FREE char *name = path_join("include", entry->name);
        if (entry->kind == LISTED_FILE)
            loader_report(loader, SEVERITY_WARNING, name, "ignored: it is in no language's folder");
        else
            inclusions_add(loader, "include", entry->name);
    }
}

static void read_input_validators(struct loader *loader)
{
    AUTO(programs) programs = {0};
    programs_read(loader, SEVERITY_FAULT, "input_validators", &programs);
    programs_read(loader, SEVERITY_FAULT, "input_format_validators", &programs);
    if (loader_has(loader, "input_format_validators"))
        loader_report(loader, SEVERITY_WARNING, "input_format_validators",
                      "the folder is now called input_validators");
    if (programs.list.count == 0)
        loader_report(loader, SEVERITY_WARNING, "input_validators", "there is no input validator");

    ARRAY_EACH (program, &programs.list)
        programs_add_input_validator(loader, program);
}

static void read_package(struct loader *loader)
{
    struct problem *problem = loader->problem;
    AUTO(metadata) metadata = {0};
    if (!metadata_read(loader, &metadata))
        return;
    domjudge_read(loader);
    read_output_validator(loader, &metadata);
    loader_try(loader, SEVERITY_FATAL, adopt_testlib(problem, &loader->error));
    read_folder_program(loader, "static_validator", &problem->static_validator);
    read_inclusions(loader);
    if (loader_wants_materials(loader)) {
        read_input_validators(loader);
        generators_yaml_read(loader);
    }

    data_read(loader, &metadata);
    bool needs_grader = false;
    ARRAY_EACH (group, &problem->groups)
        needs_grader |= group->aggregation == AGGREGATE_CUSTOM;
    if (needs_grader)
        read_only_program(loader, "graders", &problem->grader);
    if (needs_grader && !program_present(&problem->grader))
        loader_report(loader, SEVERITY_FATAL, "graders",
                      "holds no grader, but a testdata.yaml says \"grading: custom\"");

    statement_read(loader);
    if (loader_wants_materials(loader)) {
        examples_read(loader);
        generators_yaml_choose_solutions(loader);
    }
}

/* DOMjudge takes a package without a problem.yaml. */
static bool is_package(const char *folder)
{
    AUTO_FREE char *metadata = path_join(folder, "problem.yaml");
    AUTO_FREE char *secret = path_join(folder, "data/secret");
    return path_exists(metadata) || path_is_folder(secret);
}

const struct format_reader kattis_reader = {is_package, read_package};
