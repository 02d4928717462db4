/* The matrix at widths from roomy to cramped. */
#include "report/text/matrix.h"

#include "base/clock.h"
#include "tests/harness.h"

enum {
    GROUPS = 3,
    CASES_IN_A_GROUP = 6
};

static const struct {
    int width;
    const char *text;
} views[] = {
    {80, "  wrong_answer/              group1 group2 group3\n"
         "    first.c     WA     2 ms  ...... .WR--- ------\n"},
    {45, "  wrong_answer/              1    2    3\n"
         "    first.c     WA     2 ms  AC   WA   -\n"},
    {34, "  wrong_answer/              1 2 3\n"
         "    first.c     WA     2 ms  . W -\n"},
};

static void make_problem(struct problem *problem)
{
    for (size_t group = 0; group < GROUPS; group++) {
        ARRAY_PUSH(&problem->groups, {.name = xasprintf("secret/group%zu", group + 1)});
        for (size_t i = 0; i < CASES_IN_A_GROUP; i++)
            ARRAY_PUSH(&problem->cases, {.name = xasprintf("%zu/%zu", group, i), .group = group});
    }
}

START_TEST(it_goes_by_what_fits)
{
    AUTO(problem) problem = {0};
    make_problem(&problem);
    struct result result = {.submission = xstrdup("wrong_answer/first.c"), .verdict = VERDICT_WA};
    for (size_t i = 0; i < 9; i++)
        ARRAY_PUSH(&result.cases, {.name = xstrdup(problem.cases.items[i].name),
                                   .verdict = VERDICT_AC,
                                   .cpu_ns = 2 * NS_PER_MS});
    result.cases.items[7].verdict = VERDICT_WA;
    result.cases.items[8].verdict = VERDICT_RTE;
    AUTO(verification) verification = {.problem = &problem};
    ARRAY_PUSH(&verification.submissions, {.result = result});

    AUTO(page) page = {.terminal.width = views[_i].width};
    matrix_put(&page, &verification, false);
    ck_assert_str_eq(buffer_text(&page.text), views[_i].text);
}
END_TEST

SUITE("report/matrix")
{
    ADD_TABLE_TEST(it_goes_by_what_fits, views);
}
