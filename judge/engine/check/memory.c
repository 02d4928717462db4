/* The check that no test makes a program leak memory, or use any that is not its own.
 *
 * Each case is run once more in the sanitized build, in the same sandbox as ever; see
 * language/runtime/leaks.c. An assignment without cases has its unit tests run instead. */
#include "base/map.h"
#include "base/text.h"
#include "diagnose/sanitizer.h"
#include "engine/check/check_run.h"
#include "engine/check/unit_tests.h"
#include "engine/run/prepared_problem.h"
#include "engine/run/run_verdict.h"
#include "engine/run/sanitized_run.h"
#include "engine/run/submission_run.h"
#include "language/runtime/leaks.h"

enum {
    TIME_FACTOR = 10
};

struct memory_search {
    struct check_run *run;
    struct user_code code;
    size_t searched;   /* runs that came to an end with nothing found */
    size_t unfinished; /* and those that did not come to one */
};

static void memory_search_release(struct memory_search *search)
{
    user_code_release(&search->code);
}

static bool has_found(const struct memory_search *search)
{
    return search->run->results.all.count > 0;
}

/* A leak counts only if the user's code made it. A bad access in the teacher's code is the doing of
 * a pointer that the user's gave it. */
static int look_into(struct memory_search *search, const struct case_result *result,
                     const char *test_name, bool is_open, struct error *error)
{
    AUTO(strlist) lines = {0};
    AUTO(diagnosis) found = {0};
    stderr_split_lines(&result->evidence->errors, &lines);
    if (!strlist_contains(&lines, LEAKS_STARTED) && result->cpu_ns > 0) {
        AUTO_FREE char *line = message_first_line(buffer_text(&result->evidence->errors));
        return error_system(error, "the program does not start with AddressSanitizer%s%s",
                            line ? ": " : "", line ? line : "");
    }
    sanitizer_read_memory(&lines, &search->code, &found);
    if (!found.text && sanitizer_found_bad_access(&lines)) {
        found.text = xstrdup("the caller was given a pointer to memory that it may not use");
        found.secret_text = xstrdup(found.text);
    }
    if (found.text) {
        struct check_result *failure = check_run_conclude_take(
            search->run, false, xasprintf("%s, in the test \"%s\"", found.text, test_name));
        failure->public_message =
            is_open ? NULL : xasprintf("%s, in a hidden test", found.secret_text);
        return 0;
    }
    bool finished = strlist_contains(&lines, LEAKS_FINISHED);
    search->searched += finished;
    search->unfinished += !finished;
    search->run->unsteady |= result->verdict == VERDICT_TLE;
    return 0;
}

static int attempt_case(void *context, struct case_result *result, struct error *error)
{
    struct case_run *case_run = context;
    if (case_run->submission->problem->interactive)
        return case_run_attempt(case_run, result, error);
    return submission_run(case_run, case_run->files.input, submission_run_drop_output, NULL, result,
                          error);
}

static int search_case(struct memory_search *search, const struct built_submission *sanitized,
                       const struct test_case *test, struct error *error)
{
    AUTO(case_files) files = NO_CASE_FILES;
    AUTO(case_result) result = {0};
    if (case_files_open(&files, test, error) < 0)
        return -1;
    struct case_run case_run = {
        .worker = search->run->worker, .submission = sanitized, .test = test, .files = files};
    if (run_steadily(case_run.worker, &case_run.attempts, attempt_case, &case_run, &result, error) <
        0)
        return -1;
    if (case_run.attempts.cancelled)
        return error_cancelled(error);
    if (result.verdict == VERDICT_JE)
        return error_system(error, "%s", result.message);
    return look_into(search, &result, test->name, test->full_feedback, error);
}

/* A program that passed a limit would only do so again, and more slowly. */
static void list_hopeless(const struct result *cases, struct map *names)
{
    ARRAY_EACH (item, &cases->cases) {
        if (item->verdict == VERDICT_TLE || item->verdict == VERDICT_MLE ||
            item->verdict == VERDICT_OLE)
            map_put(names, item->name, 0);
    }
}

/* The open cases come first, since a student can be told more about them. */
static int search_cases(struct memory_search *search, struct error *error)
{
    struct built_submission sanitized = *search->run->submission;
    const struct problem *problem = sanitized.problem;
    sanitized.finds_leaks = true;
    if (sanitized_submission_make(&sanitized, search->run->worker, TIME_FACTOR, error) < 0)
        return -1;
    AUTO(map) hopeless = {0};
    list_hopeless(search->run->cases, &hopeless);
    for (int open = 1; open >= 0; open--) {
        for (size_t i = 0; i < problem->cases.count && !has_found(search); i++) {
            const struct test_case *test = &problem->cases.items[i];
            const struct case_identity *identity = &sanitized.prepared->cases[i];
            if (test->full_feedback != open || test->is_static || identity->first_sibling != i)
                continue;
            if (map_get(&hopeless, test->name, NULL))
                search->unfinished++;
            else if (search_case(search, &sanitized, test, error) < 0)
                return -1;
        }
    }
    return 0;
}

static int search_unit_tests(struct memory_search *search, const struct check *units,
                             struct error *error)
{
    struct built_submission sanitized = *search->run->submission;
    sanitized.finds_leaks = true;
    sanitized.allowance = sanitized_allowance(sanitized.allowance, TIME_FACTOR);
    AUTO(unit_suite) suite = {0};
    if (unit_suite_init(&suite, search->run->worker, &sanitized, units, VARIANT_SANITIZED, error) <
        0)
        return -1;
    for (size_t i = 0; i < suite.tests.count && !has_found(search); i++) {
        AUTO(case_result) result = {0};
        if (unit_suite_run_from(&suite, i, &result, error) < 0 ||
            look_into(search, &result, suite.tests.items[i].name, !units->hidden, error) < 0)
            return -1;
    }
    return 0;
}

int check_memory(struct check_run *run, struct error *error)
{
    const struct problem *problem = run->submission->problem;
    const struct language *language = run->submission->allowance.language;
    if (!language_is_c_like(language)) {
        check_run_conclude_take(run, true,
                                xasprintf("there is nothing to check in %s", language->title));
        return 0;
    }
    AUTO(memory_search) search = {.run = run, .code = user_code_of(run->submission)};
    if (problem->cases.count > 0 && search_cases(&search, error) < 0)
        return -1;
    ARRAY_EACH (other, &problem->checks) {
        if (problem->cases.count == 0 && other->kind == CHECK_UNIT_TESTS && !has_found(&search) &&
            search_unit_tests(&search, other, error) < 0)
            return -1;
    }
    if (has_found(&search))
        return 0;
    char *message =
        search.searched == 0    ? xstrdup("no test ran to its end, so none could be checked")
        : search.unfinished > 0 ? xasprintf("not checked on %zu test%s that did not run to the end",
                                            search.unfinished, text_plural(search.unfinished))
                                : NULL;
    check_run_conclude_take(run, search.searched > 0, message);
    return 0;
}
