/* JUnit XML. */
#include "base/clock.h"
#include "report/junit.h"
#include "tests/harness.h"

static char *document_of(const struct junit_test *tests, size_t count)
{
    char *text = NULL;
    size_t length;
    FILE *stream = open_memstream(&text, &length);
    junit_write(stream, tests, count);
    fclose(stream);
    return text;
}

START_TEST(groups_counts_and_escapes)
{
    const struct junit_test tests[] = {
        {"a", "ok", JUNIT_PASSED, NULL, NULL},
        {"<b>", "\"\n\xff", JUNIT_FAILED, "x & y\n]]>\x01\xef\xbf\xbf", NULL},
        {"a", "go", JUNIT_SKIPPED, "no toolchain", NULL},
        {"a", "broken", JUNIT_ERROR, NULL, NULL},
    };
    AUTO_FREE char *text = document_of(tests, COUNT_OF(tests));
    ck_assert_str_eq(
        text,
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
        "<testsuites name=\"judge\" tests=\"4\" failures=\"1\" errors=\"1\" skipped=\"1\""
        " time=\"0.000\">\n"
        "  <testsuite name=\"a\" tests=\"3\" failures=\"0\" errors=\"1\" skipped=\"1\""
        " time=\"0.000\">\n"
        "    <testcase classname=\"a\" name=\"ok\" time=\"0.000\"/>\n"
        "    <testcase classname=\"a\" name=\"go\" time=\"0.000\">\n"
        "      <skipped message=\"no toolchain\">no toolchain</skipped>\n"
        "    </testcase>\n"
        "    <testcase classname=\"a\" name=\"broken\" time=\"0.000\">\n"
        "      <error message=\"\"></error>\n"
        "    </testcase>\n"
        "  </testsuite>\n"
        "  <testsuite name=\"&lt;b&gt;\" tests=\"1\" failures=\"1\" errors=\"0\" skipped=\"0\""
        " time=\"0.000\">\n"
        "    <testcase classname=\"&lt;b&gt;\" name=\"&quot;\\n\\xff\" time=\"0.000\">\n"
        "      <failure message=\"x &amp; y\">x &amp; y\n]]&gt;\\x01\\u{ffff}</failure>\n"
        "    </testcase>\n"
        "  </testsuite>\n"
        "</testsuites>\n");
}
END_TEST

static const struct {
    enum verdict verdict;
    const char *part;
} verdicts[] = {
    {VERDICT_AC, "name=\"mine.c\" time=\"1.500\"/>"},
    {VERDICT_WA, "<failure message=\"why\" type=\"WA\">why\n\nWrong answer (WA)  mine.c on p\n"},
    {VERDICT_JE, "<error message=\"why\" type=\"JE\">"},
    {VERDICT_NONE, "<skipped message=\"why\">"},
};

START_TEST(reports_a_result)
{
    AUTO(result) result = {.problem = xstrdup("p"),
                           .submission = xstrdup("mine.c"),
                           .verdict = verdicts[_i].verdict,
                           .message = xstrdup("why")};
    ARRAY_PUSH(&result.cases,
               {.name = xstrdup("1"), .verdict = result.verdict, .wall_ns = 1500 * NS_PER_MS});
    struct junit_test test = junit_test_accepted(&result);
    AUTO_FREE char *text = document_of(&test, 1);
    harness_assert_contains(text, verdicts[_i].part);
}
END_TEST

SUITE("report/junit")
{
    ADD_TEST(groups_counts_and_escapes);
    ADD_TABLE_TEST(reports_a_result, verdicts);
}
