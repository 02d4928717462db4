/* Makes the cases and the groups of a CMS task.
 *
 * Its tests are found as those of a plain folder are, and are called "input0" and so on. One that
 * is in several subtasks is a case in each, and the engine runs it once. */
#include <string.h>

#include "base/map.h"
#include "base/path.h"
#include "base/text.h"
#include "package/cms.h"
#include "package/plain_settings.h"
#include "package/readers.h"

struct test_list {
    struct loader *loader;
    struct test_cases found;
    ARRAY(size_t) numbered; /* for each of CMS's tests, its place among those found */
    bool *used;             /* for each of those found, whether it is a case yet */
};

static void test_list_release(struct test_list *list)
{
    test_cases_release(&list->found);
    ARRAY_RELEASE(&list->numbered);
    free(list->used);
}

/* A manager needs no answers, so there may be no folder for them. */
static void find_inputs(struct test_list *list)
{
    AUTO(listing) listing = {0};
    AUTO(strlist) names = {0};
    loader_list(list->loader, SEVERITY_FATAL, "input", &listing);
    ARRAY_EACH (entry, &listing.entries) {
        if (entry->kind == LISTED_FILE && path_matches(entry->name, "input*.txt"))
            strlist_add(&names, entry->name);
    }
    strlist_sort_natural(&names);
    ARRAY_EACH (name, &names)
        ARRAY_PUSH(&list->found.all,
                   {.name = path_stem(*name),
                    .input_path = xasprintf("%s/input/%s", list->loader->problem->path, *name),
                    .loose_text = true});
}

/* What lies beside input/ is what somebody tried a solution on, or the statement's examples. So
 * that is neither taken nor noted. */
static void find_tests(struct test_list *list)
{
    struct loader *loader = list->loader;
    AUTO(strlist) notes = {0};
    AUTO(test_cases) all = {0};
    SWAP(notes, loader->problem->notes);
    plain_find_tests(loader, plain_likely_tests_folder(loader->problem->path), &all);
    SWAP(notes, loader->problem->notes);

    AUTO_FREE char *folder = loader_path(loader, "input");
    bool has_folder = path_is_folder(folder);
    ARRAY_EACH (test, &all.all) {
        if (has_folder && !path_within(test->input_path, folder))
            continue;
        ARRAY_PUSH(&list->found.all, *test);
        *test = (struct test_case){0};
    }
    if (list->found.all.count == 0)
        find_inputs(list);
    list->used = xcalloc(list->found.all.count + 1, sizeof *list->used);
}

/* Tests under other names than CMS's go by their order, if there are just enough. */
static bool number_tests(struct test_list *list, size_t count)
{
    AUTO(map) places = {0};
    for (size_t i = 0; i < list->found.all.count; i++)
        map_put(&places, list->found.all.items[i].name, i);
    bool goes_by_order = list->found.all.count == count && !map_get(&places, "input0", NULL);
    for (size_t number = 0; number < count; number++) {
        AUTO_FREE char *name = xasprintf("input%zu", number);
        size_t place = number;
        if (!goes_by_order && !map_get(&places, name, &place)) {
            loader_report(list->loader, SEVERITY_FATAL, "input",
                          "%s.txt is missing, and this CMS task has %zu test%s; make them with "
                          "cmsMake or task-maker",
                          name, count, text_plural(count));
            return false;
        }
        ARRAY_PUSH(&list->numbered, place);
    }
    if (count == 0)
        loader_report(list->loader, SEVERITY_FATAL, "", "this CMS task has no tests in input/");
    return count > 0;
}

static struct test_case *test_of(const struct test_list *list, size_t number)
{
    return &list->found.all.items[list->numbered.items[number]];
}

/* In CMS a public test shows its result, and not its data. So where all are public, only the
 * statement's own examples are taken for samples. */
static void mark_samples(struct test_list *list, const struct node *public,
                         const struct cms_scoring *scoring)
{
    struct loader *loader = list->loader;
    ARRAY_EACH (number, &scoring->statement_tests)
        test_of(list, *number)->sample = true;
    AUTO(strlist) words = {0};
    AUTO(strlist) numbers = {0};
    loader_try(loader, SEVERITY_FAULT, node_words(public, &words, &loader->error));
    ARRAY_EACH (word, &words)
        strlist_split(&numbers, *word, ",");
    ARRAY_EACH (word, &numbers) {
        int64_t number;
        if (text_to_integer(*word, &number) && number >= 0 && (size_t)number < list->numbered.count)
            test_of(list, (size_t)number)->sample = true;
        else if (!text_equal(*word, "all"))
            loader_report_at(loader, SEVERITY_FAULT, public, "there is no test \"%.40s\"", *word);
    }
}

static void add_materials(struct loader *loader, const struct test_case *test)
{
    if (test->full_feedback && test->sample)
        ARRAY_PUSH(&loader->materials->samples, {.name = xstrdup(test->name),
                                                 .input_path = xstrdup(test->input_path),
                                                 .output_path = xstrdup(test->answer_path)});
    if (loader->problem->interactive || !program_present(&loader->problem->output_validator))
        return;
    struct data_check *check = loader_add_check(loader, test, VALIDITY_UNSTATED);
    check->output = VALIDITY_VALID;
    check->output_path = xstrdup(test->answer_path);
}

/* A manager's input is its secret, and so is the answer to an output-only task. */
static void add_case(struct test_list *list, const struct test_case *found, size_t group,
                     double points)
{
    struct loader *loader = list->loader;
    struct problem *problem = loader->problem;
    bool *used = &list->used[found - list->found.all.items];
    struct test_case test = {
        .name = *used ? path_join(problem->groups.items[group].name, found->name)
                      : xstrdup(found->name),
        .input_path = xstrdup(found->input_path),
        .answer_path = xstrdup(found->answer_path),
        .group = group,
        .max_score = points,
        .sample = found->sample,
        .full_feedback = found->sample && !problem->interactive && !problem->output_only,
        .loose_text = true,
    };
    if (!program_present(&problem->output_validator)) {
        test.match = MATCH_WHITE_DIFF;
        strlist_add(&test.validator_args, "case_sensitive");
    }
    if (!test.answer_path && !problem->interactive)
        loader_report(loader, SEVERITY_FATAL, test.input_path + strlen(problem->path) + 1,
                      "this input has no answer file");
    else if (!*used && loader_wants_materials(loader))
        add_materials(loader, &test);
    *used = true;
    ARRAY_PUSH(&problem->cases, test);
}

static void add_subtask(struct test_list *list, enum cms_score_type type,
                        const struct cms_subtask *subtask)
{
    static const enum aggregation aggregations[] = {
        [CMS_GROUP_MIN] = AGGREGATE_MIN,
        [CMS_GROUP_MUL] = AGGREGATE_PRODUCT,
        [CMS_GROUP_THRESHOLD] = AGGREGATE_PASS_FAIL,
    };
    struct problem *problem = list->loader->problem;
    AUTO_FREE char *name = xasprintf("subtask%zu", problem->groups.count);
    size_t index = loader_open_group(list->loader, name, 0);
    struct group *group = &problem->groups.items[index];
    group->aggregation = aggregations[type];
    group->max_score = subtask->points;
    group->threshold = subtask->threshold;
    problem->groups.items[0].max_score += subtask->points;
    ARRAY_EACH (number, &subtask->tests)
        add_case(list, test_of(list, *number), index, subtask->points);
    loader_close_group(list->loader, index);
}

/* A test that CMS would not score may be one that `judge add` or `judge stress` has saved. */
static void add_unscored(struct test_list *list)
{
    struct loader *loader = list->loader;
    const char *first = NULL;
    size_t count = 0;
    for (size_t i = 0; i < list->found.all.count; i++) {
        struct test_case *test = &list->found.all.items[i];
        if (list->used[i])
            continue;
        if (!test->answer_path && loader->for_solver && !loader->problem->interactive) {
            test->any_output = true;
            ARRAY_PUSH(&loader->problem->unanswered.all, *test);
            *test = (struct test_case){0};
            continue;
        }
        first = count++ == 0 ? test->name : first;
        add_case(list, test, 0, 0);
    }
    if (count == 1)
        loader_note(loader, "%s earns no points, as the task does not score it", first);
    else if (count > 1)
        loader_note(loader, "%zu tests earn no points, as the task does not score them; %s is one",
                    count, first);
}

static void add_groups(struct test_list *list, const struct cms_scoring *scoring)
{
    struct problem *problem = list->loader->problem;
    size_t index = loader_open_group(list->loader, "", NO_GROUP);
    size_t summed = scoring->type == CMS_SUM ? scoring->test_count : 0;
    struct group *root = &problem->groups.items[index];
    root->aggregation = AGGREGATE_SUM;
    root->stop_on_reject = false;
    root->max_score = summed > 0 ? scoring->total_points : 0;
    for (size_t number = 0; number < summed; number++)
        add_case(list, test_of(list, number), index, scoring->total_points / (double)summed);
    ARRAY_EACH (subtask, &scoring->subtasks)
        add_subtask(list, scoring->type, subtask);
    add_unscored(list);
    loader_close_group(list->loader, index);
}

void cms_tests_read(struct loader *loader, const struct node *task)
{
    AUTO(test_list) list = {.loader = loader};
    AUTO(cms_scoring) scoring = {0};
    find_tests(&list);
    cms_scoring_read(loader, task, list.found.all.count, &scoring);
    if (!number_tests(&list, scoring.test_count))
        return;
    mark_samples(&list, cms_get(task, "public_testcases", "risultati"), &scoring);
    add_groups(&list, &scoring);
    plain_settings_read_cases(loader, "", 0);
    plain_settings_read_includes(loader, "");
}
