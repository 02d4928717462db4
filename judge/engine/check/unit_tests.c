/* The check that is a teacher's unit tests.
 *
 * A driver may run many tests in one process. If that ends early, another starts at the test that
 * was under way. So a test fails for a crash or a limit only with a process to itself, and never
 * costs the others. */
#include "engine/check/unit_tests.h"

#include <string.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/text.h"
#include "codec/encoding.h"
#include "engine/call/driver_files.h"
#include "engine/check/check_run.h"
#include "engine/check/unit_framework.h"
#include "engine/run/run_verdict.h"
#include "engine/run/submission_run.h"

#define MISSING_SYMBOL "\n  symbol:"

enum {
    MOST_UNIT_TESTS = 1000,
    MOST_UNIT_FILE_BYTES = 64 * MIB,
};

static const struct unit_framework *const frameworks[] = {&units_in_c, &units_in_cpp,
                                                          &units_in_java, &units_in_python};

int unit_files_add(struct recipe *recipe, const struct check *check, struct strlist *tests,
                   struct error *error)
{
    const struct language *language = recipe->toolchain->language;
    ARRAY_EACH (given, &check->program.files) {
        bool is_test = language_owns(language, given->name) ||
                       (language_is_c_like(language) && text_ends_with(given->name, ".c"));
        struct buffer *contents = &recipe_supply(recipe, given->name, "")->contents;
        if ((is_test ? encoding_read_file : file_read)(given->path, MOST_UNIT_FILE_BYTES, contents,
                                                       error) < 0)
            return -1;
        if (is_test)
            strlist_add(tests, given->name);
    }
    return tests->count > 0 ? 0
                            : error_system(error, "none of its tests is in %s", language->title);
}

static struct unit_test *numbered(struct unit_suite *suite, const char *text)
{
    int64_t number;
    bool exists = text && text_to_integer(text, &number) && number >= 1 &&
                  (size_t)number <= suite->tests.count;
    return exists ? &suite->tests.items[number - 1] : NULL;
}

/* The submission can write lines too, so one that makes no sense is passed over. */
static int read_line(struct unit_suite *suite, const char *line, bool *is_listed,
                     struct error *error)
{
    AUTO(strlist) fields = {0};
    strlist_split(&fields, line, "\t");
    const char *kind = fields.count > 0 ? fields.items[0] : "";
    const char *first = fields.count > 1 ? fields.items[1] : NULL;
    AUTO_FREE char *last = fields.count > 1 ? message_first_line(*ARRAY_LAST(&fields)) : NULL;
    struct unit_test *test = numbered(suite, first);
    if (text_equal(kind, "broken") && last)
        return error_system(error, "%s", last);
    if (text_equal(kind, "test") && last && !*is_listed) {
        if (suite->tests.count == MOST_UNIT_TESTS)
            return error_system(error, "there are more than %d unit tests", MOST_UNIT_TESTS);
        ARRAY_PUSH(&suite->tests, {.name = TAKE(last)});
    } else if (text_equal(kind, "listed")) {
        *is_listed = true;
    } else if (text_equal(kind, "raised") && !*is_listed) {
        replace_take(&suite->failure, TAKE(last));
    } else if ((text_equal(kind, "pass") || text_equal(kind, "fail")) && test && !test->is_done) {
        test->is_done = true;
        test->failure = text_equal(kind, "pass")   ? NULL
                        : fields.count > 2 && last ? TAKE(last)
                                                   : xstrdup("failed");
    }
    return 0;
}

struct driver_run {
    struct case_run case_run;
    struct buffer report; /* of the attempt that counts */
};

static int attempt_driver(void *context, struct case_result *result, struct error *error)
{
    struct driver_run *run = context;
    struct case_run *case_run = &run->case_run;
    buffer_release(&run->report);
    if (submission_run(case_run, case_run->files.input, submission_run_drop_output, NULL, result,
                       error) < 0)
        return -1;
    /* An attempt that was in time counts, and another would replace its report. */
    case_run->attempts.doubts.timing &= result->verdict == VERDICT_TLE;
    return driver_read_report(case_run, &run->report, error);
}

static int run_driver(struct unit_suite *suite, size_t number, bool *is_listed,
                      struct case_result *result, struct error *error)
{
    static const struct test_case no_input = {0};
    AUTO(case_files) files = NO_CASE_FILES;
    AUTO(strlist) lines = {0};
    if (case_files_open_bytes(&files, &no_input, &(struct buffer){0}, NULL, error) < 0)
        return -1;
    struct driver_run run = {.case_run = {.worker = suite->worker,
                                          .submission = &suite->submission,
                                          .test = &no_input,
                                          .files = files,
                                          .driver_number = number}};
    int status =
        run_steadily(suite->worker, &run.case_run.attempts, attempt_driver, &run, result, error);
    strlist_split(&lines, buffer_text(&run.report), "\n");
    buffer_release(&run.report);
    if (status < 0 || run.case_run.attempts.cancelled)
        return status < 0 ? -1 : error_cancelled(error);
    if (result->verdict == VERDICT_JE)
        return error_system(error, "%s", result->message);
    ARRAY_EACH (line, &lines) {
        if (read_line(suite, *line, is_listed, error) < 0)
            return -1;
    }
    return 0;
}

static char *describe_ending(const struct case_result *result)
{
    return xstrdup(result->verdict == VERDICT_AC ? "ended the program" : result->message);
}

static int list_tests(struct unit_suite *suite, struct error *error)
{
    AUTO(case_result) result = {0};
    bool is_listed = false;
    if (run_driver(suite, 0, &is_listed, &result, error) < 0)
        return -1;
    if (is_listed)
        return suite->tests.count > 0 ? 0 : error_system(error, "its files hold no test");
    AUTO_FREE char *cause = suite->failure ? TAKE(suite->failure) : describe_ending(&result);
    suite->failure = xasprintf("the tests cannot be loaded with this submission: %s", cause);
    ARRAY_EACH (test, &suite->tests) {
        free(test->name);
        free(test->failure);
    }
    suite->tests.count = 0;
    return 0;
}

int unit_suite_init(struct unit_suite *suite, struct worker *worker,
                    const struct built_submission *submission, const struct check *check,
                    enum variant variant, struct error *error)
{
    *suite = (struct unit_suite){.worker = worker, .submission = *submission};
    const struct language *language = submission->allowance.language;
    size_t i = 0;
    while (i < COUNT_OF(frameworks) && !text_equal(frameworks[i]->language, language->counts_as))
        i++;
    if (i == COUNT_OF(frameworks))
        return error_system(error, "the judge cannot run unit tests in %s", language->title);
    const struct unit_request request = {worker, submission->build, check, variant};
    const struct build *build = suite->submission.build = frameworks[i]->build(&request, error);
    if (!build)
        return -1;
    suite->submission.allowance.limits.cpu_ns += frameworks[i]->start_seconds * NS_PER_SECOND;
    if (!build->failure)
        return list_tests(suite, error);
    /* javac says on a later line which symbol it cannot find. */
    const char *symbol = build->log ? strstr(build->log, MISSING_SYMBOL) : NULL;
    AUTO_FREE char *named = symbol && text_ends_with(build->failure, "cannot find symbol")
                                ? message_first_line(symbol + strlen(MISSING_SYMBOL))
                                : NULL;
    suite->failure = xasprintf("the tests do not compile with this submission: %s%s%s",
                               build->failure, named ? ": " : "", named ? named : "");
    return 0;
}

int unit_suite_run_from(struct unit_suite *suite, size_t index, struct case_result *result,
                        struct error *error)
{
    bool is_listed = true;
    if (run_driver(suite, index + 1, &is_listed, result, error) < 0)
        return -1;
    struct unit_test *test = &suite->tests.items[index];
    if (!test->is_done)
        test->failure = describe_ending(result);
    test->is_done = true;
    return 0;
}

void unit_suite_release(struct unit_suite *suite)
{
    free(suite->failure);
    ARRAY_EACH (test, &suite->tests) {
        free(test->name);
        free(test->failure);
    }
    ARRAY_RELEASE(&suite->tests);
}

/* The length of the "Class." with which all the names begin, or 0. */
static size_t shared_prefix(const struct unit_suite *suite)
{
    const char *first = suite->tests.items[0].name;
    size_t length = strcspn(first, ".[ ") + 1;
    ARRAY_EACH (test, &suite->tests) {
        if (first[length - 1] != '.' || strncmp(test->name, first, length) != 0)
            return 0;
    }
    return length;
}

int check_unit_tests(struct check_run *run, struct error *error)
{
    AUTO(unit_suite) suite = {0};
    if (unit_suite_init(&suite, run->worker, run->submission, run->check, VARIANT_RELEASE, error) <
        0)
        return -1;
    if (suite.tests.count == 0) {
        run->unsteady = !suite.submission.build->failure;
        check_run_conclude_take(run, false, TAKE(suite.failure));
        return 0;
    }
    size_t prefix = shared_prefix(&suite);
    for (size_t i = 0; i < suite.tests.count; i++) {
        struct unit_test *test = &suite.tests.items[i];
        AUTO(case_result) result = {0};
        if (!test->is_done && unit_suite_run_from(&suite, i, &result, error) < 0)
            return -1;
        AUTO_FREE char *name = xasprintf("%s/%s", run->check->name, test->name + prefix);
        check_results_add_take(&run->results, name, !test->failure, xstrdup(test->failure));
    }
    return 0;
}
