/* Takes over the problem that an assignment names as its base. */
#include <math.h>
#include <string.h>

#include "base/path.h"
#include "package/assignment.h"

static char *find_base(const struct loader *loader, const char *name, struct error *error)
{
    AUTO_FREE char *beside = path_join(loader->problem->path, name);
    if (*name != '/' && package_is_problem(beside))
        return TAKE(beside);

    /* A path must not mean something else from another working folder. */
    if (*name != '/' && strchr(name, '/')) {
        error_set(error, ERROR_INPUT, "%s is no problem", beside);
        return NULL;
    }
    return package_find(name, error);
}

/* Such a chain might never end. */
static bool has_base_itself(const char *folder)
{
    AUTO_FREE char *path = path_join(folder, "judge.yaml");
    AUTO(document) document = {0};
    AUTO(error) absent = {0};
    return document_read(&document, path, &absent) == 0 && node_get(&document.root, "base");
}

/* As in `grade`, the secret cases share the points, or the samples if there are no others. */
static void share_points(struct problem *problem)
{
    size_t secret = 0;
    ARRAY_EACH (test, &problem->cases)
        secret += !test->sample;
    double share = PASS_FAIL_SCORE / (double)(secret > 0 ? secret : problem->cases.count);
    ARRAY_EACH (test, &problem->cases)
        test->max_score = secret == 0 || !test->sample ? share : 0;

    ARRAY_EACH (group, &problem->groups) {
        group->aggregation = AGGREGATE_SUM;
        group->stop_on_reject = false;
        ARRAY_RELEASE(&group->required);
        size_t scored = 0;
        for (size_t i = group->first_case; i < group->end_case; i++)
            scored += problem->cases.items[i].max_score > 0;
        group->max_score = round((double)scored * share * 1e9) / 1e9;
    }
    bool validator_sees_submission = problem->rules.validator_sees_submission;
    problem->rules = package_format_rules[FORMAT_ASSIGNMENT];
    problem->rules.validator_sees_submission = validator_sees_submission;
}

static int check_points(const struct problem *problem, struct error *error)
{
    const struct group *root = &problem->groups.items[0];
    if (problem->rules.has_legacy_grading)
        return error_input(error, "its score comes from a grader of the legacy format");
    if (problem->lower_is_better || root->aggregation != AGGREGATE_SUM || isinf(root->max_score))
        return error_input(error, "its score is not a sum of points with a maximum");
    return 0;
}

static int load_base(struct package *base, const struct loader *loader, const char *name,
                     struct error *error)
{
    AUTO_FREE char *path = find_base(loader, name, error);
    if (!path)
        return -1;
    if (has_base_itself(path))
        return error_input(error, "it has a base of its own");
    enum package_purpose purpose = loader_wants_materials(loader) ? PURPOSE_FULL : PURPOSE_JUDGING;
    if (package_load_for(base, path, purpose, error) < 0)
        return -1;
    if (base->problem->scoring)
        return check_points(base->problem, error);
    share_points(base->problem);
    return 0;
}

/* Its examples and its stored cases are its own business, but its programs serve here too. */
static void take_materials(struct materials *own, struct materials *base)
{
    SWAP(own->input_validators, base->input_validators);
    SWAP(own->checks, base->checks);
    SWAP(own->statement_path, base->statement_path);
    SWAP(own->samples, base->samples);
    if (!program_present(&own->generation.reference))
        SWAP(own->generation.reference, base->generation.reference);
    if (own->generation.generators.count == 0)
        generation_swap_generators(&own->generation, &base->generation);
}

void assignment_read_base(struct loader *loader, const struct node *node)
{
    AUTO_FREE char *name = NULL;
    AUTO(package) base = {0};
    AUTO(error) error = {0};
    if (!loader_try(loader, SEVERITY_FATAL, node_text(node, &name, &loader->error)))
        return;
    if (load_base(&base, loader, name, &error) < 0) {
        loader_report_at(loader, SEVERITY_FATAL, node, "cannot build on \"%s\": %s", name,
                         error.message);
        return;
    }
    struct problem *own = loader->problem;
    SWAP(*own, *base.problem);
    SWAP(own->name, base.problem->name);
    SWAP(own->unpacked, base.problem->unpacked);
    own->base_format = own->format;
    own->base_path = own->path;
    own->path = TAKE(base.problem->path);
    own->base = problem_hold(base.problem); /* for the files, if it came as an archive */
    take_materials(loader->materials, &base.materials);
}
