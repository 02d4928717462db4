#include "package/companion.h"

#include "base/clock.h"
#include "tests/harness.h"

static int read_sent(struct sent_problem *problem, const char *members, struct error *error)
{
    AUTO(buffer) json = {0};
    buffer_printf(&json, "{%s}", members);
    return sent_problem_read(problem, &json, error);
}

static const char *const names[][2] = {
    {"A. Watermelon", "a-watermelon"},
    {"../../.ssh/config", "ssh-config"},
    {"-rf /", "rf"},
    {"B. Арбуз", "b"},
    {"..", "problem"},
    {"a\\u001b[2J\\nb", "a-x1b-2j-nb"},
    {"0123456789012345678901234567890123456789012", "0123456789012345678901234567890123456789"},
};

START_TEST(makes_a_safe_folder_of_any_name)
{
    AUTO(sent_problem) problem = {0};
    AUTO_FREE char *members =
        xasprintf("\"name\": \"%s\", \"group\": \"%s\", \"batch\": {\"size\": 2}, \"tests\": []",
                  names[_i][0], "/x/");
    ASSERT_OK(read_sent(&problem, members, &error));
    ck_assert_str_eq(problem.folder, names[_i][1]);
    ck_assert_str_eq(problem.contest, "x");
}
END_TEST

START_TEST(leaves_out_a_limit_that_makes_no_sense)
{
    AUTO(sent_problem) problem = {0};
    ASSERT_OK(read_sent(&problem,
                        "\"name\": \"\", \"timeLimit\": 1500, \"memoryLimit\": -1, \"tests\": "
                        "[{\"input\": \"1\", \"output\": \"2\"}]",
                        &error));
    ck_assert_int_eq(problem.limits.cpu_ns, 1500 * NS_PER_MS);
    ck_assert_int_eq(problem.limits.memory_bytes, 0);
    ck_assert_ptr_null(problem.contest);
}
END_TEST

static const char *const refusals[][2] = {
    {"\"tests\": []", "needs a \"name\""},
    {"\"name\": \"A\"", "\"tests\" must be a list"},
    {"\"name\": \"A\", \"tests\": [{\"input\": 1}]", "test 1 needs"},
    {"\"name\": \"A\", \"tests\": [], \"input\": {\"type\": \"file\", \"fileName\": \"../x\"}",
     "needs a plain name"},
};

START_TEST(refuses_what_is_no_problem)
{
    AUTO(sent_problem) problem = {0};
    ASSERT_FAILS(read_sent(&problem, refusals[_i][0], &error), ERROR_INPUT, refusals[_i][1]);
}
END_TEST

SUITE("package/companion")
{
    ADD_TABLE_TEST(makes_a_safe_folder_of_any_name, names);
    ADD_TEST(leaves_out_a_limit_that_makes_no_sense);
    ADD_TABLE_TEST(refuses_what_is_no_problem, refusals);
}
