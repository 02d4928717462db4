/* The tests of a Polygon package, with their groups and points.
 *
 * Polygon lets a group's tests lie anywhere and depend on any other group. Here a group is judged
 * in one go where its first test is, after the groups that it depends on. */
#include "base/text.h"
#include "package/polygon.h"

enum {
    MOST_GROUPS = 1000
};

static const double most_points = 1e9;

struct testset_reader {
    struct loader *loader;
    const struct node *testset;
    ARRAY(struct planned_test {
        const char *group; /* or null */
        double points;
        bool sample;
    }) tests;
    struct strlist begun; /* the groups that are placed, or wait for those they depend on */
};

static void testset_reader_release(struct testset_reader *reader)
{
    ARRAY_RELEASE(&reader->tests);
    strlist_release(&reader->begun);
}

static void plan_tests(struct testset_reader *reader)
{
    struct loader *loader = reader->loader;
    struct error *error = &loader->error;
    EACH_ELEMENT (element, node_get(reader->testset, "tests"), "test") {
        struct planned_test test = {.group = polygon_text(element, "group")};
        if (text_equal(test.group, ""))
            test.group = NULL;
        loader_try(loader, SEVERITY_FATAL,
                   node_bool(node_get(element, "sample"), &test.sample, error));
        loader_try(loader, SEVERITY_FATAL,
                   node_number(node_get(element, "points"), 0, most_points, &test.points, error));
        loader->problem->scoring |= test.points > 0;
        ARRAY_PUSH(&reader->tests, test);
    }
    EACH_ELEMENT (group, node_get(reader->testset, "groups"), "group") {
        double points = 0;
        loader_try(loader, SEVERITY_FATAL,
                   node_number(node_get(group, "points"), 0, most_points, &points, error));
        loader->problem->scoring |= points > 0;
    }

    const struct node *stated = node_get(reader->testset, "test-count");
    int64_t count = (int64_t)reader->tests.count;
    loader_try(loader, SEVERITY_FATAL, node_integer(stated, 0, LOADER_MOST_CASES, &count, error));
    if (reader->tests.count > 0 && (size_t)count != reader->tests.count)
        loader_report_at(loader, SEVERITY_FATAL, stated,
                         "test-count differs from the %zu tests listed", reader->tests.count);
    else if (count == 0)
        loader_report_at(loader, SEVERITY_FATAL, reader->testset, "there are no tests");
    while (reader->tests.count < (size_t)count)
        ARRAY_PUSH(&reader->tests, {0});
}

char *polygon_case_name(const char *group, size_t number)
{
    return group && *group ? xasprintf("%s/%02zu", group, number) : xasprintf("%02zu", number);
}

static void add_case(struct testset_reader *reader, size_t index, size_t group)
{
    struct loader *loader = reader->loader;
    const struct planned_test *planned = &reader->tests.items[index];
    struct test_case test = {
        .name = polygon_case_name(planned->group, index + 1),
        .group = group,
        .max_score = planned->points,
        .sample = planned->sample,
        .full_feedback = planned->sample,
        .loose_text = true,
    };
    test.input_path =
        polygon_test_path(loader, SEVERITY_FATAL, reader->testset, "input-path-pattern", index + 1);
    test.answer_path = polygon_test_path(loader, SEVERITY_FATAL, reader->testset,
                                         "answer-path-pattern", index + 1);
    ARRAY_PUSH(&loader->problem->cases, test);
}

static const struct node *declaration_of(const struct testset_reader *reader, const char *name)
{
    EACH_ELEMENT (group, node_get(reader->testset, "groups"), "group") {
        if (text_equal(polygon_text(group, "name"), name))
            return group;
    }
    return NULL;
}

static size_t index_of(const struct problem *problem, const char *name)
{
    for (size_t i = 1; i < problem->groups.count; i++) {
        if (text_equal(problem->groups.items[i].name, name))
            return i;
    }
    return NO_GROUP;
}

static void read_group_points(struct testset_reader *reader, struct group *group,
                              const struct node *declaration)
{
    static const char *const policies[] = {"each-test", "complete-group", NULL};
    struct loader *loader = reader->loader;
    int complete = 0;
    loader_try(
        loader, SEVERITY_FATAL,
        node_choice(node_get(declaration, "points-policy"), policies, &complete, &loader->error));
    group->max_score = 0;
    for (size_t i = group->first_case; i < group->end_case; i++)
        group->max_score += loader->problem->cases.items[i].max_score;
    if (!complete) {
        group->aggregation = AGGREGATE_SUM;
        group->stop_on_reject = false;
    } else if (group->max_score == 0) {
        loader_try(loader, SEVERITY_FATAL,
                   node_number(node_get(declaration, "points"), 0, most_points, &group->max_score,
                               &loader->error));
    }
}

static void add_group(struct testset_reader *reader, const char *name)
{
    struct loader *loader = reader->loader;
    struct problem *problem = loader->problem;
    if (!name || strlist_contains(&reader->begun, name))
        return;
    if (reader->begun.count == MOST_GROUPS) {
        loader_report_at(loader, SEVERITY_FATAL, reader->testset, "more than %d groups",
                         MOST_GROUPS);
        return;
    }
    strlist_add(&reader->begun, name);
    const struct node *declaration = declaration_of(reader, name);
    const struct node *dependencies = node_get(declaration, "dependencies");
    EACH_ELEMENT (dependency, dependencies, "dependency")
        add_group(reader, polygon_text(dependency, "group"));

    size_t index = loader_open_group(loader, name, 0);
    for (size_t i = 0; i < reader->tests.count; i++) {
        if (text_equal(reader->tests.items[i].group, name))
            add_case(reader, i, index);
    }
    loader_close_group(loader, index);
    struct group *group = &problem->groups.items[index];
    if (problem->scoring)
        read_group_points(reader, group, declaration);
    EACH_ELEMENT (dependency, dependencies, "dependency") {
        size_t required = index_of(problem, polygon_text(dependency, "group"));
        if (required < index)
            ARRAY_PUSH(&group->required, required);
        else
            loader_report_at(loader, SEVERITY_FATAL, dependency,
                             "the dependencies of the group %s go round in a circle", name);
    }
}

/* The tally gives samples no score, so one that has points to give must not count as a sample. */
static void score_root(struct problem *problem)
{
    struct group *root = problem->groups.items;
    root->aggregation = AGGREGATE_SUM;
    root->stop_on_reject = false;
    root->max_score = 0;
    ARRAY_EACH (group, &problem->groups) {
        if (group != root)
            root->max_score += group->max_score;
    }
    ARRAY_EACH (test, &problem->cases) {
        const struct group *group = &problem->groups.items[test->group];
        if (group == root)
            root->max_score += test->max_score;
        if (test->max_score > 0 ||
            (group->aggregation == AGGREGATE_PASS_FAIL && group->max_score > 0))
            test->sample = false;
    }
}

void polygon_read_tests(struct loader *loader, const struct node *testset)
{
    AUTO(testset_reader) reader = {.loader = loader, .testset = testset};
    plan_tests(&reader);
    size_t root = loader_open_group(loader, "", NO_GROUP);
    for (size_t i = 0; i < reader.tests.count; i++) {
        if (reader.tests.items[i].group)
            add_group(&reader, reader.tests.items[i].group);
        else
            add_case(&reader, i, root);
    }
    loader_close_group(loader, root);
    if (loader->problem->scoring)
        score_root(loader->problem);
}
