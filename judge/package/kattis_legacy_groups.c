/* How groups are graded in the legacy format. */
#include "base/text.h"
#include "package/kattis.h"

/* problem.yaml once had these keys, and they still override those of every group. */
static const struct node *setting(const struct metadata *metadata, const struct layer *layer,
                                  const char *key)
{
    const struct node *overriding = node_get(metadata->grading, key);
    return node_given(overriding) ? overriding : layer_get(layer, key, NULL);
}

static bool to_bound(const char *text, double *bound)
{
    const char *digits = text + (*text == '+' || *text == '-');
    if (!text_equal(digits, "inf"))
        return text_to_double(text, bound);
    *bound = *text == '-' ? -INFINITY : INFINITY;
    return true;
}

static int read_range(const struct node *node, double *least, double *most, struct error *error)
{
    AUTO(strlist) words = {0};
    *least = -INFINITY;
    *most = INFINITY;
    if (node_words(node, &words, error) < 0)
        return -1;
    if (node_given(node) && (words.count != 2 || !to_bound(words.items[0], least) ||
                             !to_bound(words.items[1], most) || *least > *most))
        return node_error(node, error, "range must be two numbers, the lower one first");
    return 0;
}

static int read_on_reject(const struct metadata *metadata, const struct layer *layer, bool *stops,
                          struct error *error)
{
    static const char *const names[] = {"break", "continue", NULL};
    static const char *const old_names[] = {"first_error", "grade", "worst_error", NULL};
    int choice = 0;
    int old_choice = 2;
    if (node_choice(layer_get(layer, "on_reject", NULL), names, &choice, error) < 0 ||
        node_choice(node_get(metadata->grading, "on_reject"), old_names, &old_choice, error) < 0)
        return -1;
    *stops = (old_choice == 2 ? choice : old_choice) == 0;
    return 0;
}

/* Returns whether the default grader knows FLAG. */
static bool apply_flag(struct group *group, const char *flag)
{
    struct legacy_grading *grading = &group->legacy;
    if (text_equal(flag, "sum"))
        group->aggregation = AGGREGATE_SUM;
    else if (text_equal(flag, "avg"))
        group->aggregation = AGGREGATE_AVERAGE;
    else if (text_equal(flag, "min"))
        group->aggregation = AGGREGATE_MIN;
    else if (text_equal(flag, "max"))
        group->aggregation = AGGREGATE_MAX;
    else if (text_equal(flag, "worst_error") || text_equal(flag, "no_errors"))
        grading->verdict_mode = LEGACY_WORST_ERROR;
    else if (text_equal(flag, "first_error"))
        grading->verdict_mode = LEGACY_FIRST_ERROR;
    else if (text_equal(flag, "always_accept"))
        grading->verdict_mode = LEGACY_ALWAYS_ACCEPT;
    else if (text_equal(flag, "accept_if_any_accepted"))
        grading->accept_if_any_accepted = true;
    else if (text_equal(flag, "ignore_sample")) /* groups inherit it, but it is the root's alone */
        grading->ignore_sample = group->parent == NO_GROUP;
    else
        return false;
    return true;
}

static int read_grader(struct group *group, const struct layer *layer, struct error *error)
{
    static const char *const graders[] = {"default", "custom", NULL};
    const struct node *flags = layer_get(layer, "grader_flags", NULL);
    int custom = 0;
    if (node_choice(layer_get(layer, "grading", NULL), graders, &custom, error) < 0 ||
        node_words(flags, &group->legacy.grader_args, error) < 0)
        return -1;
    group->aggregation = custom ? AGGREGATE_CUSTOM : AGGREGATE_SUM;
    ARRAY_EACH (flag, &group->legacy.grader_args) {
        if (!custom && !apply_flag(group, *flag))
            return node_error(flags, error, "the default grader has no flag \"%s\"", *flag);
    }
    return 0;
}

static void read_scores(struct loader *loader, const struct metadata *metadata, size_t index,
                        const struct layer *layer)
{
    struct problem *problem = loader->problem;
    struct group *group = &problem->groups.items[index];
    struct legacy_grading *grading = &group->legacy;
    struct error *error = &loader->error;
    loader_try(loader, SEVERITY_FATAL,
               node_number(setting(metadata, layer, "accept_score"), -INFINITY, INFINITY,
                           &grading->accept_score, error));
    loader_try(loader, SEVERITY_FATAL,
               node_number(setting(metadata, layer, "reject_score"), -INFINITY, INFINITY,
                           &grading->reject_score, error));
    loader_try(loader, SEVERITY_FATAL,
               read_range(setting(metadata, layer, "range"), &grading->min_score, &group->max_score,
                          error));
    for (size_t i = group->first_case; i < group->end_case; i++) {
        if (problem->cases.items[i].group == index)
            problem->cases.items[i].max_score =
                program_present(&problem->output_validator) ? INFINITY : grading->accept_score;
    }
}

void legacy_grouping_settle(struct loader *loader, const struct metadata *metadata, size_t index,
                            const struct layer *layer)
{
    static const char *const scoring_keys[] = {"accept_score", "reject_score", "range"};
    struct group *group = &loader->problem->groups.items[index];
    struct error *error = &loader->error;
    group->legacy.accept_score = 1;
    group->legacy.min_score = -INFINITY;
    loader_try(loader, SEVERITY_FATAL,
               read_on_reject(metadata, layer, &group->stop_on_reject, error));
    loader_try(loader, SEVERITY_FATAL, read_grader(group, layer, error));
    if (group->legacy.ignore_sample && group->stop_on_reject)
        loader_report_at(loader, SEVERITY_WARNING, layer_get(layer, "grader_flags", NULL),
                         "ignore_sample needs \"on_reject: continue\" to have its effect");
    if (loader->problem->scoring) {
        read_scores(loader, metadata, index, layer);
        return;
    }
    if (group->aggregation != AGGREGATE_CUSTOM)
        group->aggregation = AGGREGATE_PASS_FAIL;
    for (size_t i = 0; i < COUNT_OF(scoring_keys); i++) {
        const struct node *value = node_get(layer->map, scoring_keys[i]);
        if (value)
            loader_report_at(loader, SEVERITY_WARNING, value,
                             "%s is ignored, as the problem's type is not scoring", value->key);
    }
}
