/* Says each group's rules in the terms of the legacy default grader.
 *
 * - A pass-fail group is the minimum of its cases, each of which is worth the whole group.
 * - A sum is accepted if any part of it is, since a rejected submission would score nothing.
 * - A group that requires others is the minimum of itself and of a copy of their cases. */
#include "setter/export/data_groups.h"

#include <math.h>
#include <string.h>

#include "base/map.h"
#include "base/path.h"
#include "base/text.h"

struct translation {
    const struct problem *problem;
    const struct materials *materials;
    const struct export_target *target;
    struct losses *losses;
    struct map checks; /* from the name of a case to its place among the materials' checks */
    struct map shown;  /* the names of the samples in the statement */
};

static void translation_release(struct translation *translation)
{
    map_release(&translation->checks);
    map_release(&translation->shown);
}

static char *name_within(const char *name, const char *folder)
{
    bool is_below = *folder && path_within(name, folder) && !text_equal(name, folder);
    return xstrdup(is_below ? name + strlen(folder) + 1 : name);
}

static struct data_item new_folder(const char *name, enum aggregation aggregation)
{
    bool sums = aggregation == AGGREGATE_SUM;
    return (struct data_item){
        .name = xstrdup(name),
        .aggregation = aggregation,
        .stops = !sums,
        .legacy = {.verdict_mode = LEGACY_FIRST_ERROR, .accept_if_any_accepted = sums},
        .max_score = NAN,
    };
}

/* A folder without cases is dropped. */
static void add_folder_take(struct data_item *parent, struct data_item *folder)
{
    if (folder->items.count > 0)
        ARRAY_PUSH(&parent->items, *folder);
    else
        data_item_release(folder);
}

const struct strlist *data_groups_input_args(const struct materials *materials,
                                             const struct data_check *check)
{
    for (size_t i = 0; i < check->input_args.count; i++) {
        enum input_validator_kind kind = materials->input_validators.items[i].kind;
        if (kind == VALIDATOR_KATTIS || kind == VALIDATOR_TESTLIB)
            return &check->input_args.items[i];
    }
    return NULL;
}

/* ITEM has the case and its score, and gets its name from below the folder ORIGIN. */
static void add_case(const struct translation *translation, struct data_item *folder,
                     const char *origin, struct data_item item)
{
    if (losses_case_obstacle(item.test))
        return;
    size_t index;
    if (translation->target->uses_problemtools &&
        map_get(&translation->checks, item.test->name, &index))
        item.input_args = data_groups_input_args(translation->materials,
                                                 &translation->materials->checks.items[index]);
    item.name = name_within(item.test->name, origin);
    ARRAY_PUSH(&folder->items, item);
}

static struct data_item all_or_nothing(const struct test_case *test, double score)
{
    return (struct data_item){
        .test = test, .score = score, .is_all_or_nothing = true, .is_scored = true};
}

/* The group that begins with the case at INDEX and is directly in PARENT, or null. */
static const struct group *subgroup_at(const struct problem *problem, const struct group *parent,
                                       size_t index)
{
    const struct group *groups = problem->groups.items;
    const struct group *group = &groups[problem->cases.items[index].group];
    if (group == parent)
        return NULL;
    while (&groups[group->parent] != parent)
        group = &groups[group->parent];
    return group;
}

static void mirror_group(const struct translation *translation, const struct group *group,
                         struct data_item *folder)
{
    const struct problem *problem = translation->problem;
    bool is_pass_fail = group->aggregation == AGGREGATE_PASS_FAIL;
    *folder = (struct data_item){.name = xstrdup(path_name(group->name)),
                                 .aggregation = is_pass_fail ? AGGREGATE_MIN : group->aggregation,
                                 .stops = group->stop_on_reject,
                                 .legacy = group->legacy,
                                 .max_score = group->max_score};
    for (size_t i = group->first_case; i < group->end_case; i++) {
        const struct group *inner = subgroup_at(problem, group, i);
        struct data_item item = {.test = &problem->cases.items[i],
                                 .score = group->legacy.accept_score,
                                 .is_scored = true};
        if (inner) {
            mirror_group(translation, inner, &item);
            add_folder_take(folder, &item);
            i = inner->end_case - 1;
        } else {
            add_case(translation, folder, group->name, item);
        }
    }
}

static bool holds(const struct group *outer, const struct group *inner)
{
    return outer->first_case <= inner->first_case && inner->end_case <= outer->end_case;
}

/* Marks the groups that GROUP requires, and those that they cannot pass without. */
static void mark_required(const struct problem *problem, const struct group *group, bool *marked)
{
    ARRAY_EACH (index, &group->required) {
        if (marked[*index])
            continue;
        marked[*index] = true;
        const struct group *required = &problem->groups.items[*index];
        ARRAY_EACH (other, &problem->groups) {
            if (holds(required, other) || holds(other, required))
                mark_required(problem, other, marked);
        }
    }
}

static void add_required_cases(const struct translation *translation, const struct group *group,
                               struct data_item *folder)
{
    const struct problem *problem = translation->problem;
    AUTO_FREE bool *marked = xcalloc(problem->groups.count, sizeof *marked);
    ARRAY_EACH (inner, &problem->groups) {
        if (inner == group || (group->aggregation == AGGREGATE_PASS_FAIL && holds(group, inner)))
            mark_required(problem, inner, marked);
    }
    for (size_t i = 0; i < group->first_case; i++) {
        const struct test_case *test = &problem->cases.items[i];
        size_t index = test->group;
        while (index != NO_GROUP && !marked[index])
            index = problem->groups.items[index].parent;
        if (index != NO_GROUP)
            add_case(translation, folder, "secret", all_or_nothing(test, group->max_score));
    }
}

/* Replaces FOLDER, which stands for GROUP, with one that also has the cases that it requires. */
static void add_requirements(const struct translation *translation, const struct group *group,
                             struct data_item *folder)
{
    struct data_item required = new_folder("1-required", AGGREGATE_MIN);
    add_required_cases(translation, group, &required);
    bool has_any = required.items.count > 0;
    if (has_any && isinf(group->max_score))
        losses_add(translation->losses, LOSS_SCORING,
                   "%s has no maximum, and so cannot require another group", group->name);
    if (!has_any || isinf(group->max_score) || folder->items.count == 0) {
        data_item_release(&required);
        return;
    }
    if (translation->problem->points_are_percent && group->aggregation != AGGREGATE_PASS_FAIL)
        losses_add(translation->losses, LOSS_SCORING,
                   "the groups that %s depends on cap its total, and not each of its tests",
                   group->name);
    struct data_item both = new_folder(folder->name, AGGREGATE_MIN);
    both.max_score = folder->max_score;
    replace_take(&folder->name, xstrdup("2-own"));
    add_folder_take(&both, &required);
    add_folder_take(&both, folder);
    *folder = both;
}

/* Both systems publish the files in data/sample. Those of an interactive problem are secrets,
 * unless that is where they were. */
static bool is_public(const struct translation *translation, const struct test_case *test)
{
    return map_get(&translation->shown, test->name, NULL) ||
           (test->sample &&
            (!translation->problem->interactive || path_within(test->name, "sample")));
}

static bool is_only_a_sample(const struct translation *translation, const struct test_case *test)
{
    return test->sample && test->max_score == 0 && is_public(translation, test);
}

static bool has_only_samples(const struct translation *translation, const struct group *group)
{
    for (size_t i = group->first_case; i < group->end_case; i++) {
        if (!is_only_a_sample(translation, &translation->problem->cases.items[i]))
            return false;
    }
    return true;
}

/* Of the cases that are carried, which may be less than the group's own. */
static double best_score(const struct data_item *folder)
{
    bool sums = folder->aggregation == AGGREGATE_SUM;
    long double best = sums ? 0 : INFINITY;
    ARRAY_EACH (item, &folder->items) {
        double part = item->test ? item->score : item->max_score;
        best = sums ? best + part : fminl(best, part);
    }
    return (double)best;
}

static void translate_group(const struct translation *translation, const struct group *group,
                            struct data_item *folder);

static void add_scored_parts(const struct translation *translation, const struct group *group,
                             struct data_item *folder)
{
    const struct problem *problem = translation->problem;
    for (size_t i = group->first_case; i < group->end_case; i++) {
        const struct test_case *test = &problem->cases.items[i];
        const struct group *inner = subgroup_at(problem, group, i);
        struct data_item item = {.test = test, .score = test->max_score, .is_scored = true};
        if (inner && !has_only_samples(translation, inner)) {
            translate_group(translation, inner, &item);
            replace_take(&item.name, name_within(inner->name, group->name));
            add_folder_take(folder, &item);
        } else if (!inner && !is_only_a_sample(translation, test)) {
            add_case(translation, folder, group->name, item);
        }
        i = inner ? inner->end_case - 1 : i;
    }
}

static void translate_group(const struct translation *translation, const struct group *group,
                            struct data_item *folder)
{
    const struct test_case *cases = translation->problem->cases.items;
    bool is_pass_fail = group->aggregation != AGGREGATE_SUM && group->aggregation != AGGREGATE_MIN;
    if (is_pass_fail && group->aggregation != AGGREGATE_PASS_FAIL)
        losses_add(translation->losses, LOSS_SCORING, "%s becomes all or nothing", group->name);
    if (group->threshold > 0)
        losses_add(translation->losses, LOSS_SCORING, "%s has no threshold", group->name);
    if (group->aggregation == AGGREGATE_SUM && group->stop_on_reject)
        losses_add(translation->losses, LOSS_SCORING, "%s still earns points after a failure",
                   group->name);
    *folder = new_folder("secret", is_pass_fail ? AGGREGATE_MIN : group->aggregation);
    if (is_pass_fail) {
        for (size_t i = group->first_case; i < group->end_case; i++)
            add_case(translation, folder, group->name, all_or_nothing(&cases[i], group->max_score));
    } else {
        add_scored_parts(translation, group, folder);
    }
    folder->max_score = best_score(folder);
    add_requirements(translation, group, folder);
}

static void add_secret(const struct translation *translation, struct data_item *root)
{
    const struct problem *problem = translation->problem;
    struct data_item secret;
    if (problem->scoring) {
        translate_group(translation, problem->groups.items, &secret);
        struct data_item *only = secret.items.count == 1 ? secret.items.items : NULL;
        if (only && !only->test && text_equal(only->name, "secret")) {
            AUTO(data_item) outer = secret;
            secret = *only;
            outer.items.count = 0;
        }
    } else {
        secret = new_folder("secret", AGGREGATE_MIN);
        bool all_public = true;
        ARRAY_EACH (test, &problem->cases)
            all_public &= is_public(translation, test);
        ARRAY_EACH (test, &problem->cases) {
            if (all_public || !is_public(translation, test))
                add_case(translation, &secret, "secret", (struct data_item){.test = test});
        }
    }
    root->max_score = secret.max_score;
    add_folder_take(root, &secret);
}

void data_groups_translate(struct data_item *root, const struct problem *problem,
                           const struct materials *materials, const struct export_target *target,
                           struct losses *losses)
{
    AUTO(translation) translation = {
        .problem = problem, .materials = materials, .target = target, .losses = losses};
    ARRAY_EACH (check, &materials->checks)
        map_put(&translation.checks, check->test.name, (size_t)(check - materials->checks.items));
    ARRAY_EACH (sample, &materials->samples)
        map_put(&translation.shown, sample->name, 0);
    if (problem->rules.has_legacy_grading) {
        mirror_group(&translation, problem->groups.items, root);
        return;
    }

    *root = new_folder("", problem->scoring ? AGGREGATE_SUM : AGGREGATE_MIN);
    root->legacy.accept_if_any_accepted = false;
    root->legacy.ignore_sample = problem->scoring;
    struct data_item samples = new_folder("sample", AGGREGATE_MIN);
    ARRAY_EACH (test, &problem->cases) {
        if (is_public(&translation, test))
            add_case(&translation, &samples, "sample", (struct data_item){.test = test});
    }
    add_folder_take(root, &samples);
    add_secret(&translation, root);
}
