/* The testlib protocol, in which the exit code alone is not enough. */
#include "engine/run/validator_output.h"
#include "tests/harness.h"

static const struct {
    int exit_code;
    const char *errors;
    bool scoring;
    enum verdict verdict;
    struct award award;
} replies[] = {
    {0, "ok 3 numbers\n", true, VERDICT_AC, {0}},
    {0, "", true, VERDICT_AC, {0}},
    {1, "wrong answer found 'x'\nok\n", true, VERDICT_WA, {0}},
    {2, "wrong output format Expected integer\n", true, VERDICT_WA, {0}},
    {8, "unexpected eof in the output\n", true, VERDICT_WA, {0}},
    {1, "", true, VERDICT_WA, {0}},
    {3, "FAIL the jury is wrong\n", true, VERDICT_JE, {0}},
    {1, "Traceback\nKeyError\n", true, VERDICT_JE, {0}},
    {99, "", true, VERDICT_JE, {0}},
    {7, "okay so far\npoints 2.5 close\n", true, VERDICT_AC, {AWARD_SCORE, 2.5}},
    {7, "points 0\n", true, VERDICT_WA, {0}},
    {7, "points points_info=a:3 fine\n", true, VERDICT_AC, {AWARD_UNKNOWN, 0}},
    {7, "points points_info=a:3\n", false, VERDICT_AC, {0}},
    {7, "points many\n", true, VERDICT_JE, {0}},
    {1, "partially correct (1) barely\n", true, VERDICT_AC, {AWARD_MULTIPLIER, 0.01}},
    {0, "partially correct (0) no\n", true, VERDICT_WA, {0}},
    {50, "partially correct (50)\n", false, VERDICT_WA, {0}},
};

START_TEST(reads_a_testlib_checker)
{
    struct language language = {0};
    strlist_add(&language.crash, "Traceback");
    AUTO(buffer) errors = {0};
    buffer_append_text(&errors, replies[_i].errors);
    AUTO(case_result) result = {0};
    validator_output_read_testlib(replies[_i].exit_code, &errors, &language, replies[_i].scoring,
                                  &result);
    ck_assert_str_eq(verdict_code(result.verdict), verdict_code(replies[_i].verdict));
    ck_assert_int_eq(result.award.kind, replies[_i].award.kind);
    ck_assert_double_eq(result.award.value, replies[_i].award.value);
    strlist_release(&language.crash);
}
END_TEST

SUITE("engine/validator_output")
{
    ADD_TABLE_TEST(reads_a_testlib_checker, replies);
}
