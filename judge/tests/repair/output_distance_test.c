#include "repair/output_distance.h"

#include "tests/harness.h"

static const struct {
    const char *answer;
    const char *nearer;
    const char *further;
} orders[] = {
    {"3\n", "3\n", "3"},
    {"3\n", "Enter three numbers: 3\n", ""},
    {"00:01:00\n", "0:1:0\n", "0 1 0\n"},
    {"1 2 3\n", "1 2 3 \n", "1 2 \n"},
};

static double distance(const char *output, const char *answer)
{
    AUTO(buffer) a = {0};
    AUTO(buffer) b = {0};
    buffer_append_text(&a, output);
    buffer_append_text(&b, answer);
    return output_distance(&a, &b);
}

START_TEST(tells_the_nearer_output)
{
    ck_assert_double_lt(distance(orders[_i].nearer, orders[_i].answer),
                        distance(orders[_i].further, orders[_i].answer));
}
END_TEST

static const struct {
    const char *output;
    const char *answer;
    const char *hunks;
} differences[] = {
    {"same\n", "same\n", ""},
    {"Total: 12", "Sum: 12\n", "[Total>Sum][>\n]"},
    {"1,2,3\n", "1;2;3\n", "[,>;]"},
    {"", "", ""},
};

START_TEST(lists_each_difference_once)
{
    AUTO(hunks) hunks = {0};
    hunks_add(&hunks, differences[_i].output, differences[_i].answer);
    AUTO(buffer) list = {0};
    ARRAY_EACH (hunk, &hunks.all)
        buffer_printf(&list, "[%s>%s]", hunk->old, hunk->new);
    ck_assert_str_eq(buffer_text(&list), differences[_i].hunks);
}
END_TEST

SUITE("repair/output_distance")
{
    ADD_TABLE_TEST(tells_the_nearer_output, orders);
    ADD_TABLE_TEST(lists_each_difference_once, differences);
}
