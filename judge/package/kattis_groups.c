/* How groups are scored in the 2025-09 format and its drafts. */
#include "base/path.h"
#include "base/text.h"
#include "package/kattis.h"

static const double most_score = 1e15;

/* A group's own value of KEY. The drafts keep it in a map `scoring`, as DRAFT_KEY. */
static const struct node *scoring_key(const struct layer *layer, const char *key,
                                      const char *draft_key)
{
    const struct node *value = node_get(layer->map, key);
    return value ? value : node_get(node_get(layer->map, "scoring"), draft_key);
}

static void report_group(struct loader *loader, enum severity severity, const struct group *group,
                         const struct layer *layer, const char *cause)
{
    AUTO_FREE char *folder = path_join("data", group->name);
    if (layer->map)
        loader_report_at(loader, severity, layer->map, "%s", cause);
    else
        loader_report(loader, severity, folder, "%s", cause);
}

void grouping_add_static_case(struct loader *loader, size_t index, const struct layer *layer)
{
    struct problem *problem = loader->problem;
    const struct node *score = node_get(layer->map, "static_validation_score");
    const struct node *args = node_get(layer->map, "static_validator_args");
    if (!node_given(score)) {
        if (args)
            loader_report_at(loader, SEVERITY_FATAL, args, "%s needs static_validation_score",
                             args->key);
        return;
    }
    if (!program_present(&problem->static_validator))
        loader_report_at(loader, SEVERITY_FATAL, score, "%s needs a static_validator/", score->key);

    const char *group = problem->groups.items[index].name;
    struct test_case test = {.name = path_join(group, "static-validation"),
                             .group = index,
                             .sample = text_equal(group, "sample"),
                             .is_static = true};
    test.full_feedback = test.sample;
    struct error *error = &loader->error;
    if (!text_equal(score->text, "pass-fail"))
        loader_try(loader, SEVERITY_FATAL,
                   node_number(score, 0, most_score, &test.max_score, error));
    loader_try(loader, SEVERITY_FATAL, node_words(args, &test.validator_args, error));
    loader_try(loader, SEVERITY_FATAL,
               node_bool(layer_get(layer, "full_feedback", NULL), &test.full_feedback, error));
    ARRAY_PUSH(&problem->cases, test);
}

static void check_static_score(struct loader *loader, const struct group *group,
                               const struct layer *layer)
{
    const struct node *score = node_get(layer->map, "static_validation_score");
    bool pass_fail = group->aggregation == AGGREGATE_PASS_FAIL;
    if (node_given(score) && text_equal(score->text, "pass-fail") != pass_fail)
        loader_report_at(loader, SEVERITY_FATAL, score, "%s must be %s in this group", score->key,
                         pass_fail ? "pass-fail" : "a number");
}

/* Only a group that has ended can be required. */
static bool find_earlier(const struct problem *problem, size_t index, const char *name,
                         size_t *found)
{
    AUTO_FREE char *in_secret = path_join("secret", name);
    const char *own_name = problem->groups.items[index].name;
    for (*found = 1; *found < index; ++*found) {
        const char *other = problem->groups.items[*found].name;
        if ((text_equal(other, name) || text_equal(other, in_secret)) &&
            !path_within(own_name, other))
            return true;
    }
    return false;
}

static void read_required(struct loader *loader, size_t index, const struct node *node)
{
    struct problem *problem = loader->problem;
    AUTO(strlist) names = {0};
    loader_try(loader, SEVERITY_FATAL, node_words(node, &names, &loader->error));
    ARRAY_EACH (name, &names) {
        size_t found;
        if (find_earlier(problem, index, *name, &found)) {
            ARRAY_PUSH(&problem->groups.items[index].required, found);
            if (problem->groups.items[found].aggregation != AGGREGATE_PASS_FAIL)
                loader_report_at(loader, SEVERITY_FAULT, node,
                                 "require_pass names %s, which is not a pass-fail group", *name);
        } else if (!text_equal(*name, "sample")) { /* without samples, they have all passed */
            loader_report_at(loader, SEVERITY_FATAL, node,
                             "require_pass names \"%s\", which is not an earlier group", *name);
        }
    }
}

static void read_scoring(struct loader *loader, size_t index, const struct layer *layer)
{
    static const char *const keys[] = {"score", "aggregation", "require_pass", NULL};
    static const char *const names[] = {"pass-fail", "sum", "min", NULL};
    static const enum aggregation modes[] = {AGGREGATE_PASS_FAIL, AGGREGATE_SUM, AGGREGATE_MIN};
    struct group *group = &loader->problem->groups.items[index];
    struct error *error = &loader->error;
    bool is_secret = group->parent == 0;
    loader_check_keys(loader, SEVERITY_FATAL, node_get(layer->map, "scoring"), keys);

    int mode = is_secret ? 1 : 0;
    const struct node *aggregation = scoring_key(layer, "score_aggregation", "aggregation");
    loader_try(loader, SEVERITY_FATAL, node_choice(aggregation, names, &mode, error));
    group->aggregation = modes[mode];
    group->stop_on_reject = group->aggregation != AGGREGATE_SUM;

    const struct node *score = scoring_key(layer, "max_score", "score");
    bool unbounded = node_given(score) ? text_equal(score->text, "unbounded") : !is_secret;
    if (unbounded)
        group->max_score = INFINITY;
    else
        loader_try(loader, SEVERITY_FATAL,
                   node_number(score, 0, most_score, &group->max_score, error));
    if (unbounded && group->aggregation == AGGREGATE_PASS_FAIL)
        report_group(loader, SEVERITY_FATAL, group, layer, "a pass-fail group needs a max_score");
    read_required(loader, index, scoring_key(layer, "require_pass", "require_pass"));
}

/* What lies directly in a group. */
struct group_contents {
    size_t cases; /* not counting a static one */
    size_t groups;
    double static_score;
    double groups_sum;
    double groups_least;
};

static struct group_contents contents_of(const struct problem *problem, size_t index)
{
    const struct group *group = &problem->groups.items[index];
    struct group_contents contents = {.groups_least = INFINITY};
    for (size_t i = group->first_case; i < group->end_case; i++) {
        const struct test_case *test = &problem->cases.items[i];
        if (test->group == index && test->is_static)
            contents.static_score = test->max_score;
        else if (test->group == index)
            contents.cases++;
    }
    for (size_t i = index + 1; i < problem->groups.count; i++) {
        const struct group *inner = &problem->groups.items[i];
        if (inner->parent != index)
            continue;
        contents.groups++;
        contents.groups_sum += inner->max_score;
        contents.groups_least = fmin(contents.groups_least, inner->max_score);
    }
    return contents;
}

static void check_total(struct loader *loader, const struct group *group, const struct layer *layer,
                        const struct group_contents *contents)
{
    bool sums = group->aggregation == AGGREGATE_SUM;
    double total = sums ? contents->groups_sum + contents->static_score : contents->groups_least;
    if (group->aggregation == AGGREGATE_PASS_FAIL || isinf(group->max_score) ||
        fabs(total - group->max_score) <= 1e-9 * group->max_score)
        return;
    AUTO_FREE char *cause =
        isinf(total) ? xstrdup("a group in it has no max_score, though it has one itself")
                     : xasprintf("its groups are worth %g, but its max_score is %g", total,
                                 group->max_score);
    report_group(loader, total > group->max_score ? SEVERITY_FATAL : SEVERITY_WARNING, group, layer,
                 cause);
}

static void share_out_score(struct problem *problem, size_t index,
                            const struct group_contents *contents)
{
    const struct group *group = &problem->groups.items[index];
    double share = group->max_score;
    if (group->aggregation == AGGREGATE_SUM)
        share = (share - contents->static_score) / (double)contents->cases;
    for (size_t i = group->first_case; i < group->end_case; i++) {
        if (!problem->cases.items[i].is_static)
            problem->cases.items[i].max_score = share;
    }
}

static void settle_scored(struct loader *loader, size_t index, const struct layer *layer)
{
    read_scoring(loader, index, layer);
    const struct group *group = &loader->problem->groups.items[index];
    struct group_contents contents = contents_of(loader->problem, index);
    if (contents.groups > 0 && contents.cases > 0)
        report_group(loader, SEVERITY_FATAL, group, layer,
                     "it holds both groups and cases that are in no group; a group's folder needs "
                     "a test_group.yaml");
    else if (contents.static_score > group->max_score)
        report_group(loader, SEVERITY_FATAL, group, layer,
                     "static_validation_score is more than max_score");
    else if (contents.groups > 0)
        check_total(loader, group, layer, &contents);
    else if (contents.cases > 0 && group->aggregation != AGGREGATE_PASS_FAIL)
        share_out_score(loader->problem, index, &contents);
}

static void refuse_scoring_keys(struct loader *loader, const struct layer *layer)
{
    static const char *const keys[] = {"max_score", "score_aggregation", "require_pass", "scoring"};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        const struct node *value = node_get(layer->map, keys[i]);
        if (value)
            loader_report_at(loader, SEVERITY_FATAL, value, "%s %s", keys[i],
                             loader->problem->scoring ? "belongs in secret/ or a group in it"
                                                      : "needs \"type: scoring\" in problem.yaml");
    }
}

void grouping_settle(struct loader *loader, size_t index, const struct layer *layer)
{
    struct problem *problem = loader->problem;
    struct group *group = &problem->groups.items[index];
    if (problem->scoring && path_within(group->name, "secret"))
        settle_scored(loader, index, layer);
    else
        refuse_scoring_keys(loader, layer);

    const struct node *static_score = node_get(layer->map, "static_validation_score");
    if (index > 0)
        check_static_score(loader, group, layer);
    else if (static_score)
        loader_report_at(loader, SEVERITY_FATAL, static_score, "%s belongs in a group",
                         static_score->key);
    if (index == 0 && problem->scoring) {
        group->aggregation = AGGREGATE_SUM;
        group->stop_on_reject = false;
        group->max_score = contents_of(problem, 0).groups_sum;
    }
}
