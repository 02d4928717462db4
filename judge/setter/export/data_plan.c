/* Divides the folders until the cases in each are alike, and names what is in them. */
#include "setter/export/data_plan.h"

#include <math.h>
#include <string.h>

#include "base/text.h"
#include "setter/export/data_groups.h"
#include "setter/export/tidy_name.h"

struct planner {
    struct data_plan *plan;
    const struct problem *problem;
    const struct export_target *target;
    struct losses *losses;
    size_t cases; /* that have been looked at */
};

void data_item_release(struct data_item *item)
{
    ARRAY_EACH (inner, &item->items)
        data_item_release(inner);
    ARRAY_RELEASE(&item->items);
    free(TAKE(item->name));
}

void data_plan_release(struct data_plan *plan)
{
    data_item_release(&plan->root);
    strlist_release(&plan->common_args);
}

/* Whether each of ARGS stays one word when they are joined by spaces. */
static bool are_words(const struct strlist *args)
{
    ARRAY_EACH (arg, args) {
        if (!**arg || strpbrk(*arg, TEXT_BLANKS))
            return false;
    }
    return true;
}

bool data_plan_serves_validator(const struct materials *materials, size_t index)
{
    enum input_validator_kind kind = materials->input_validators.items[index].kind;
    if (kind == VALIDATOR_CHECKTESTDATA || kind == VALIDATOR_VIVA)
        return true;
    ARRAY_EACH (check, &materials->checks) {
        const struct strlist *shared = data_groups_input_args(materials, check);
        if (check->input == VALIDITY_VALID && shared &&
            (!are_words(shared) || !strlist_equal(shared, &check->input_args.items[index])))
            return false;
    }
    return true;
}

/* A testlib checker may give points anywhere, but others not in a pass-fail group. */
static bool may_get_points(const struct problem *problem, const struct data_item *item)
{
    bool has_validator = program_present(problem_judging_program(problem));
    return problem->scoring && has_validator && item->is_scored &&
           (problem->protocol == PROTOCOL_TESTLIB || !item->is_all_or_nothing);
}

void data_plan_output_args(const struct data_plan *plan, const struct problem *problem,
                           const struct data_item *item, struct strlist *args)
{
    const struct test_case *test = item->test;
    if (plan->has_adapter && may_get_points(problem, item)) {
        bool is_unbounded = problem->rules.has_legacy_grading;
        strlist_addf(args, "case_worth=%.15g", is_unbounded ? INFINITY : item->score);
        bool must_be_full = problem->groups.items[test->group].aggregation == AGGREGATE_PASS_FAIL;
        if (item->is_all_or_nothing)
            strlist_addf(args, "case_needs=%.15g", must_be_full ? test->max_score : 0);
    }
    strlist_add_all(args, &test->validator_args);
    if (test->match == MATCH_EXACT)
        strlist_add_unique(args, "space_change_sensitive");
}

static bool are_alike(const struct planner *planner, const struct data_item *a,
                      const struct data_item *b)
{
    if (!a->test || !b->test || a->score != b->score)
        return false;
    AUTO(strlist) a_args = {0};
    AUTO(strlist) b_args = {0};
    data_plan_output_args(planner->plan, planner->problem, a, &a_args);
    data_plan_output_args(planner->plan, planner->problem, b, &b_args);
    return strlist_equal(&a_args, &b_args) &&
           (!a->input_args || !b->input_args ? a->input_args == b->input_args
                                             : strlist_equal(a->input_args, b->input_args));
}

/* Without graders, cases can share a folder only if that is all or nothing. */
static bool must_be_alone(const struct planner *planner, const struct data_item *folder,
                          const struct data_item *item)
{
    if (planner->target->has_graders || !planner->problem->scoring)
        return false;
    return may_get_points(planner->problem, item) ||
           (folder->aggregation != AGGREGATE_MIN && item->score != 0);
}

/* How many cases from FIRST on can share a folder. It is 0 if FIRST is itself a folder. */
static size_t count_alike(const struct planner *planner, const struct data_item *folder,
                          const struct data_item *first)
{
    if (!first->test)
        return 0;
    size_t count = 1;
    while (first + count <= ARRAY_LAST(&folder->items) && !must_be_alone(planner, folder, first) &&
           are_alike(planner, first, first + count))
        count++;
    return count;
}

/* problemtools rounds the score of each folder to six decimals. */
static double rounded(double score)
{
    return round(score * 1e6) / 1e6;
}

/* Makes a folder of COUNT cases, that FOLDER then grades as it would have graded them. */
static struct data_item part_of(const struct data_item *folder, const struct data_item *cases,
                                size_t count, double score)
{
    struct data_item part = {
        .name = xstrdup(cases->name),
        .score = score,
        .aggregation = count > 1 ? folder->aggregation : AGGREGATE_MIN,
        .stops = folder->stops,
        .legacy = {.reject_score = folder->legacy.reject_score,
                   .verdict_mode = LEGACY_FIRST_ERROR,
                   .accept_if_any_accepted = count > 1 && folder->legacy.accept_if_any_accepted},
        .max_score = NAN,
    };
    for (size_t i = 0; i < count; i++) {
        ARRAY_PUSH(&part.items, cases[i]);
        ARRAY_LAST(&part.items)->score = score;
    }
    return part;
}

/* Leaves FOLDER with either cases that are alike, or only folders. */
static void divide(const struct planner *planner, struct data_item *folder)
{
    struct data_item *items = folder->items.items;
    size_t total = folder->items.count;
    if (count_alike(planner, folder, items) == total) {
        folder->score = items->score;
        return;
    }
    /* Only a sum or a minimum is the same when it is taken in parts. */
    bool is_legacy = planner->problem->rules.has_legacy_grading;
    struct data_item divided = {0};
    double sum = 0;
    for (size_t i = 0, count; i < total; i += count) {
        count = items[i].test && !is_legacy ? count_alike(planner, folder, &items[i]) : 1;
        double score = items[i].score;
        if (items[i].test && folder->aggregation == AGGREGATE_SUM && !is_legacy &&
            isfinite(score)) {
            double later_sum = sum + score * (double)count;
            score = rounded(rounded(later_sum) - rounded(sum)) / (double)count;
            sum = later_sum;
        }
        ARRAY_PUSH(&divided.items,
                   items[i].test ? part_of(folder, &items[i], count, score) : items[i]);
    }
    ARRAY_RELEASE(&folder->items);
    folder->items = divided.items;
}

/* The systems sort by the names with and without what follows them in a path. */
static bool sorts_before(const struct data_item *a, const struct data_item *b)
{
    const char *ending = a->test ? ".ans" : "/";
    AUTO_FREE char *a_path = xasprintf("%s%s", a->name, ending);
    AUTO_FREE char *b_path = xasprintf("%s%s", b->name, ending);
    return strcmp(a->name, b->name) < 0 && strcmp(a_path, b_path) < 0;
}

/* The order decides which failure is the verdict, so names that would change it get numbers. */
static void name_items(struct data_item *folder)
{
    bool in_order = true;
    ARRAY_EACH (item, &folder->items) {
        replace_take(&item->name, tidy_name(item->name));
        if (!item->test) /* or it might pass for a case's file */
            replace_take(&item->name, text_replaced(item->name, ".", "_"));
        in_order &= item == folder->items.items || sorts_before(item - 1, item);
    }
    AUTO_FREE char *last = xasprintf("%zu", folder->items.count);
    for (size_t i = 0; !in_order && i < folder->items.count; i++) {
        char **name = &folder->items.items[i].name;
        replace_take(name, xasprintf("%0*zu-%s", (int)strlen(last), i + 1, *name));
    }
}

static bool is_worthless_sample(const struct planner *planner, const struct data_item *item)
{
    return item == planner->plan->root.items.items && text_equal(item->name, "sample") &&
           planner->plan->root.legacy.ignore_sample;
}

/* What a legacy group does that a target without graders would not, or null. */
static const char *find_lost_grading(const struct planner *planner, const struct data_item *folder)
{
    const struct legacy_grading *legacy = &folder->legacy;
    bool forgives = legacy->accept_if_any_accepted || legacy->verdict_mode == LEGACY_ALWAYS_ACCEPT;
    size_t parts = folder->items.count - is_worthless_sample(planner, folder->items.items);
    if (folder->aggregation == AGGREGATE_CUSTOM)
        return "the scores of a group are added up, as the grader is left out";
    if (!planner->problem->scoring)
        return (forgives && parts > 1) || legacy->ignore_sample ? "every case has to pass" : NULL;
    if (legacy->reject_score != 0)
        return "a rejected case scores 0, whatever reject_score says";
    if (folder->items.items->score < 0)
        return "a score cannot be negative";
    if (folder->aggregation == AGGREGATE_MIN || parts == 1 || folder->max_score == 0)
        return NULL;
    if (folder->stops)
        return "the rest of a group still earns points after a failure";
    return forgives ? NULL : "a rejected submission keeps the points that it has earned";
}

/* Brings a legacy group down to what the target has. */
static void limit_grading(const struct planner *planner, struct data_item *folder)
{
    const struct problem *problem = planner->problem;
    bool is_custom = folder->aggregation == AGGREGATE_CUSTOM;
    if (planner->target->has_graders && is_custom && !problem->scoring) {
        losses_add(planner->losses, LOSS_SCORING,
                   "the grader is left out, as only a scoring problem may have one");
        folder->aggregation = AGGREGATE_MIN;
    }
    const char *lost = planner->target->has_graders ? NULL : find_lost_grading(planner, folder);
    if (!lost)
        return;
    losses_add(planner->losses, LOSS_SCORING, "%s", lost);
    folder->aggregation = is_custom ? AGGREGATE_SUM : folder->aggregation;
    folder->stops = folder->aggregation == AGGREGATE_MIN;
    folder->legacy.accept_if_any_accepted = !folder->stops;
    folder->legacy.reject_score = 0;
    folder->max_score = NAN;
    ARRAY_EACH (item, &folder->items)
        item->score = fmax(item->score, 0);
}

static void look_at_case(struct planner *planner, const struct data_item *item)
{
    struct data_plan *plan = planner->plan;
    AUTO(strlist) args = {0};
    data_plan_output_args(plan, planner->problem, item, &args);
    if (!are_words(&args))
        losses_add(planner->losses, LOSS_ARGUMENTS,
                   "an argument of the output validator that holds a space is split there, and an "
                   "empty one is dropped");
    if (planner->cases++ == 0)
        strlist_add_all(&plan->common_args, &args);
    plan->has_common_args &= strlist_equal(&plan->common_args, &args);
}

static void settle(struct planner *planner, struct data_item *folder)
{
    if (planner->problem->rules.has_legacy_grading)
        limit_grading(planner, folder);
    divide(planner, folder);
    name_items(folder);
    ARRAY_EACH (item, &folder->items) {
        if (item->test)
            look_at_case(planner, item);
        else
            settle(planner, item);
    }
    /* Without graders a group with a partial score has failed, but it does not settle a minimum. */
    ARRAY_EACH (item, &folder->items) {
        if (!planner->target->has_graders && !item->test && !item->stops)
            folder->stops = false;
    }
}

/* The legacy format has no score multipliers, so there a validator's score needs no adapting. */
static bool needs_adapter(const struct problem *problem, const struct data_item *item)
{
    if (problem->protocol == PROTOCOL_TESTLIB)
        return program_present(problem_judging_program(problem));
    bool needed = item->test && !problem->rules.has_legacy_grading && may_get_points(problem, item);
    ARRAY_EACH (inner, &item->items)
        needed |= needs_adapter(problem, inner);
    return needed;
}

int data_plan_init(struct data_plan *plan, const struct problem *problem,
                   const struct materials *materials, const struct export_target *target,
                   struct losses *losses, struct error *error)
{
    *plan = (struct data_plan){.has_grading =
                                   problem->scoring ||
                                   (problem->rules.has_legacy_grading && target->has_graders),
                               .has_common_args = true};
    data_groups_translate(&plan->root, problem, materials, target, losses);
    if (plan->root.items.count == 0 || !text_equal(ARRAY_LAST(&plan->root.items)->name, "secret"))
        return error_input(error, "it has no secret case that %s can run", target->title);
    plan->has_adapter = needs_adapter(problem, &plan->root);
    settle(&(struct planner){.plan = plan, .problem = problem, .target = target, .losses = losses},
           &plan->root);

    if (problem->lower_is_better && problem->scoring)
        losses_add(losses, LOSS_SCORING, "a higher score is better, not a lower one");
    if (problem->interactive && !target->gives_interactor_args && !plan->has_common_args)
        losses_add(losses, LOSS_ARGUMENTS,
                   "the interactor gets no arguments, and is not told what a case is worth, since "
                   "those differ between the cases");
    return 0;
}
