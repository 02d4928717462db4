/* JUnit XML, in the dialect of Ant and Surefire. */
#include "report/junit.h"

#include <string.h>

#include "base/clock.h"
#include "base/map.h"
#include "codec/escape.h"
#include "report/text/summary.h"

struct counts {
    size_t tests;
    size_t outcomes[JUNIT_SKIPPED + 1];
    int64_t wall_ns;
};

struct suite {
    ARRAY(const struct junit_test *) tests;
    struct counts counts;
};

struct junit_test junit_test_accepted(const struct result *result)
{
    struct junit_test test = {result->problem, result->submission, JUNIT_FAILED, result->message,
                              result};
    if (result_passed(result))
        test.outcome = JUNIT_PASSED;
    else if (result->verdict == VERDICT_JE)
        test.outcome = JUNIT_ERROR;
    else if (result->verdict == VERDICT_NONE)
        test.outcome = JUNIT_SKIPPED;
    return test;
}

/* XML has no way to write most control characters, so they are escaped as for a terminal first. */
static void write_text(FILE *stream, const char *text, size_t length)
{
    static const char specials[] = "&<>\"";
    static const char *const entities[] = {"&amp;", "&lt;", "&gt;", "&quot;"};
    AUTO(buffer) shown = {0};
    escape_text(&shown, text, length);
    for (const char *at = buffer_text(&shown); *at; at++) {
        const char *special = strchr(specials, *at);
        if (special)
            fputs(entities[special - specials], stream);
        else
            fputc(*at, stream);
    }
}

static void write_attribute(FILE *stream, const char *name, const char *value)
{
    AUTO_FREE char *line = escaped_line(value);
    fprintf(stream, " %s=\"", name);
    write_text(stream, line, strlen(line));
    fputc('"', stream);
}

static int64_t wall_ns_of(const struct junit_test *test)
{
    int64_t wall_ns = 0;
    if (test->result) {
        ARRAY_EACH (item, &test->result->cases)
            wall_ns += item->wall_ns;
    }
    return wall_ns;
}

static void count_test(struct counts *counts, const struct junit_test *test)
{
    counts->tests++;
    counts->outcomes[test->outcome]++;
    counts->wall_ns += wall_ns_of(test);
}

static void write_counts(FILE *stream, const struct counts *counts)
{
    fprintf(stream, " tests=\"%zu\" failures=\"%zu\" errors=\"%zu\" skipped=\"%zu\" time=\"%.3f\"",
            counts->tests, counts->outcomes[JUNIT_FAILED], counts->outcomes[JUNIT_ERROR],
            counts->outcomes[JUNIT_SKIPPED], ns_to_seconds(counts->wall_ns));
}

static void write_summary(FILE *stream, const struct result *result)
{
    AUTO_FREE char *text = summary_text(result, &(struct summary_options){0});
    write_text(stream, text, strlen(text));
}

static void write_fault(FILE *stream, const struct junit_test *test)
{
    static const char *const elements[] = {
        [JUNIT_FAILED] = "failure",
        [JUNIT_ERROR] = "error",
        [JUNIT_SKIPPED] = "skipped",
    };
    const char *reason = test->reason ? test->reason : "";
    AUTO_FREE char *first_line = xstrndup(reason, strcspn(reason, "\n"));
    fprintf(stream, "      <%s", elements[test->outcome]);
    write_attribute(stream, "message", first_line);
    if (test->result && test->outcome != JUNIT_SKIPPED)
        write_attribute(stream, "type", verdict_code(test->result->verdict));
    fputc('>', stream);
    write_text(stream, reason, strlen(reason));
    if (test->result) {
        fputs(*reason ? "\n\n" : "", stream);
        write_summary(stream, test->result);
    }
    fprintf(stream, "</%s>\n", elements[test->outcome]);
}

static void write_test(FILE *stream, const struct junit_test *test)
{
    fputs("    <testcase", stream);
    write_attribute(stream, "classname", test->suite);
    write_attribute(stream, "name", test->name);
    fprintf(stream, " time=\"%.3f\"", ns_to_seconds(wall_ns_of(test)));
    if (test->outcome == JUNIT_PASSED) {
        fputs("/>\n", stream);
        return;
    }
    fputs(">\n", stream);
    write_fault(stream, test);
    fputs("    </testcase>\n", stream);
}

static void write_suite(FILE *stream, const struct suite *suite)
{
    fputs("  <testsuite", stream);
    write_attribute(stream, "name", suite->tests.items[0]->suite);
    write_counts(stream, &suite->counts);
    fputs(">\n", stream);
    ARRAY_EACH (test, &suite->tests)
        write_test(stream, *test);
    fputs("  </testsuite>\n", stream);
}

void junit_write(FILE *stream, const struct junit_test *tests, size_t count)
{
    AUTO_FREE struct suite *suites = xcalloc(count, sizeof *suites);
    AUTO(map) indexes = {0};
    struct counts all = {0};
    for (size_t i = 0; i < count; i++) {
        size_t index = indexes.count;
        if (!map_get(&indexes, tests[i].suite, &index))
            map_put(&indexes, tests[i].suite, index);
        ARRAY_PUSH(&suites[index].tests, &tests[i]);
        count_test(&suites[index].counts, &tests[i]);
        count_test(&all, &tests[i]);
    }

    fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"judge\"", stream);
    write_counts(stream, &all);
    fputs(">\n", stream);
    for (size_t i = 0; i < indexes.count; i++) {
        write_suite(stream, &suites[i]);
        ARRAY_RELEASE(&suites[i].tests);
    }
    fputs("</testsuites>\n", stream);
}
