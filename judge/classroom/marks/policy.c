/* Reads the policy file, and checks that its rules can be applied. */
#include "classroom/marks/policy.h"

#include "base/text.h"
#include "classroom/import/platform.h"

#define LARGEST_NUMBER 1e9

enum {
    MOST_DECIMALS = 6
};

static int read_late(struct policy *policy, const struct node *late, struct error *error)
{
    static const char *const keys[] = {"due", "percent", "percent_per_day", NULL};
    const struct node *due = node_get(late, "due");
    const struct node *per_day = node_get(late, "percent_per_day");
    AUTO_FREE char *text = NULL;
    if (node_check_map(late, keys, error) < 0 || node_text(due, &text, error) < 0 ||
        node_number(node_get(late, "percent"), 0, 100, &policy->late.percent, error) < 0 ||
        node_number(per_day, 0, 100, &policy->late.percent_per_day, error) < 0)
        return -1;
    if (text && !deadline_parse(text, &policy->late.due))
        return node_error(due, error, "due must be a time like 2026-09-20 23:59 +02:00, not \"%s\"",
                          text);
    if (policy->late.percent_per_day > 0 && !text)
        return node_error(per_day, error, "percent_per_day needs a due time");
    return 0;
}

static int read_forgive(struct policy *policy, const struct node *forgive, struct error *error)
{
    static const char *const keys[] = {"void_main", "extra_text", "windows_c", NULL};
    bool void_main = false;
    bool extra_text = false;
    if (node_check_map(forgive, keys, error) < 0 ||
        node_bool(node_get(forgive, "void_main"), &void_main, error) < 0 ||
        node_bool(node_get(forgive, "extra_text"), &extra_text, error) < 0)
        return -1;
    policy->leniency.stray_exit = void_main ? LENIENCE_FORGIVE : LENIENCE_EXPLAIN;
    policy->leniency.extra_text = extra_text ? LENIENCE_FORGIVE : LENIENCE_EXPLAIN;
    return node_bool(node_get(forgive, "windows_c"), &policy->stand_ins, error);
}

static int read_groups(struct policy *policy, const struct node *groups, struct error *error)
{
    if (node_text(groups, &policy->groups, error) < 0)
        return -1;
    policy->no_groups = text_equal(policy->groups, "none");
    if (policy->no_groups)
        replace_take(&policy->groups, NULL);
    return 0;
}

int policy_init(struct policy *policy, const char *path, struct error *error)
{
    static const char *const keys[] = {
        "scale", "decimals", "weights",     "max_scores", "all_or_nothing", "missing", "attempt",
        "late",  "forgive",  "show_secret", "show_fixes", "drafts",         "groups",  NULL};
    static const char *const missing_choices[] = {"empty", "zero", NULL};
    static const char *const attempt_choices[] = {"last", "first", "best", NULL};
    static const char *const draft_choices[] = {"review", "grade", NULL};
    *policy = (struct policy){.scale = 100};
    const struct node *root = &policy->document.root;
    int64_t decimals = 2;
    int missing = 0;
    int drafts = 0;
    int attempt = ATTEMPT_LAST;
    if ((path && document_read(&policy->document, path, error) < 0) ||
        node_check_map(root, keys, error) < 0 ||
        node_number(node_get(root, "scale"), 0.001, LARGEST_NUMBER, &policy->scale, error) < 0 ||
        node_integer(node_get(root, "decimals"), 0, MOST_DECIMALS, &decimals, error) < 0 ||
        node_bool(node_get(root, "all_or_nothing"), &policy->all_or_nothing, error) < 0 ||
        node_bool(node_get(root, "show_secret"), &policy->show_secret, error) < 0 ||
        node_bool(node_get(root, "show_fixes"), &policy->show_fixes, error) < 0 ||
        node_choice(node_get(root, "missing"), missing_choices, &missing, error) < 0 ||
        node_choice(node_get(root, "attempt"), attempt_choices, &attempt, error) < 0 ||
        node_choice(node_get(root, "drafts"), draft_choices, &drafts, error) < 0 ||
        read_groups(policy, node_get(root, "groups"), error) < 0 ||
        read_late(policy, node_get(root, "late"), error) < 0)
        return -1;
    policy->decimals = (int)decimals;
    policy->missing_is_zero = missing == 1;
    policy->grade_drafts = drafts == 1;
    policy->attempt = (enum attempt_choice)attempt;
    return read_forgive(policy, node_get(root, "forgive"), error);
}

void policy_release(struct policy *policy)
{
    document_release(&policy->document);
    free(policy->groups);
}

static int add_problem(const struct policy *policy, const struct problem *problem,
                       struct class_marks *marks, struct error *error)
{
    if (problem->scoring && problem->lower_is_better)
        return error_input(error,
                           "%s cannot be graded: it has \"objective: min\", and marks need a "
                           "higher score to be better",
                           problem->name);
    const struct node *root = &policy->document.root;
    const struct node *weight = node_get(node_get(root, "weights"), problem->name);
    const struct node *max_score = node_get(node_get(root, "max_scores"), problem->name);
    struct marked_problem marked = {
        .name = problem->name,
        .weight = 1,
        .max_score = problem_max_score(problem),
        .title = problem->title ? problem->title : problem->name,
    };
    if (node_number(weight, 0, LARGEST_NUMBER, &marked.weight, error) < 0 ||
        node_number(max_score, 0.001, LARGEST_NUMBER, &marked.max_score, error) < 0)
        return -1;
    const struct node *weights = node_get(root, "weights");
    if (node_given(weights) && !node_given(weight))
        return node_error(weights, error, "weights has none for %s", problem->name);
    for (size_t i = 0; !policy->leaves_out_rubric && i < problem->rubric.count; i++)
        ARRAY_PUSH(&marked.rubric,
                   {problem->rubric.items[i].name, problem->rubric.items[i].points});
    marked.max_score += marked_problem_rubric_points(&marked);
    ARRAY_PUSH(&marks->problems, marked);
    if (!isfinite(marked.max_score) || marked.max_score <= 0)
        return error_input(error, "%s has no maximum score; give one under max_scores in a policy",
                           problem->name);
    return 0;
}

int policy_set_up_marks(const struct policy *policy, const struct problem *const *problems,
                        size_t count, struct class_marks *marks, struct error *error)
{
    const struct node *root = &policy->document.root;
    AUTO(strlist) names = {0};
    for (size_t i = 0; i < count; i++) {
        if (strlist_contains(&names, problems[i]->name))
            return error_input(error, "two of the problems are named %s", problems[i]->name);
        strlist_add(&names, problems[i]->name);
    }
    const char *const *keys = (const char *const *)names.items;
    if (node_check_map(node_get(root, "weights"), keys, error) < 0 ||
        node_check_map(node_get(root, "max_scores"), keys, error) < 0)
        return -1;

    marks->scale = policy->scale;
    marks->decimals = policy->decimals;
    marks->missing_is_zero = policy->missing_is_zero;
    marks->late = policy->late;
    double weights = 0;
    for (size_t i = 0; i < count; i++) {
        if (add_problem(policy, problems[i], marks, error) < 0)
            return -1;
        weights += ARRAY_LAST(&marks->problems)->weight;
    }
    return weights > 0 ? 0 : node_error(node_get(root, "weights"), error, "every weight is 0");
}

int policy_check_download(const struct policy *policy, const struct download *download,
                          struct error *error)
{
    const struct node *late = node_get(&policy->document.root, "late");
    const struct platform *platform = download->platform;
    if (policy->late.due.set && !download->gives_times)
        return node_error(node_get(late, "due"), error,
                          "due cannot be applied, since a %s download does not say when work was "
                          "handed in%s%s",
                          platform->title, platform->times_advice ? "; " : "",
                          platform->times_advice ? platform->times_advice : "");
    if (policy->late.percent > 0 && !policy->late.due.set && !download->flags_late)
        return node_error(
            node_get(late, "percent"), error,
            "percent cannot be applied without due, since a %s download does not flag late work",
            platform->title);
    return 0;
}

int policy_refuse_groups(const struct policy *policy, struct error *error)
{
    return node_error(node_get(&policy->document.root, "groups"), error,
                      "groups must be none or the title of a column, but no --roster or "
                      "--gradebook has a column \"%s\"",
                      policy->groups);
}

int policy_check_attempt(const struct policy *policy, const struct attempt *attempt,
                         struct error *error)
{
    const struct node *due = node_get(node_get(&policy->document.root, "late"), "due");
    if (policy->late.due.set && attempt->zoned && !policy->late.due.zoned)
        return node_error(
            due, error, "due needs an offset such as +02:00, since the download's times have one");
    return 0;
}

const char *policy_doubt_attempt(const struct policy *policy, const struct student *student,
                                 const struct attempt *attempt, bool is_chosen)
{
    if (attempt->draft && !policy->grade_drafts)
        return "it is a draft that was not submitted; `drafts: grade` in a policy counts those";

    /* Those without a time come first. */
    if (student->attempts.count > 1 && student->attempts.items[0].time_s == 0 &&
        policy->attempt != ATTEMPT_BEST && !is_chosen)
        return "the download gives no readable time for one attempt, so their order is unknown";
    if (policy->late.due.set && attempt->time_s == 0 &&
        policy->late.percent + policy->late.percent_per_day > 0)
        return "the download gives no readable time for it, so it may be late";
    return NULL;
}
