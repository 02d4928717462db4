/* Keeps the cases on which edits are tried open, with their answers at hand. */
#include <string.h>

#include "base/file.h"
#include "base/map.h"
#include "base/text.h"
#include "compare/compare.h"
#include "engine/run/evidence.h"
#include "engine/suggest/fix_search.h"

enum {
    MOST_FAILING = 4,
    MOST_AT_FIRST = 8,
    MOST_CASES = 16,
    MOST_GENERATED = 30, /* that are looked through for small failures */
    SMALL_BYTES = 256,
    LARGE_NUMBER_DIGITS = 5, /* its square may overflow */
};

static bool has_large_number(const struct buffer *text)
{
    for (const char *at = buffer_text(text); (at = strpbrk(at, TEXT_DIGITS));) {
        size_t digits = strspn(at, TEXT_DIGITS);
        if (digits >= LARGE_NUMBER_DIGITS)
            return true;
        at += digits;
    }
    return false;
}

static int open_case(struct sample_case *item, struct error *error)
{
    const struct generated_case *generated = item->generated;
    struct compare_options options;
    if ((generated ? case_files_open_bytes(&item->files, item->test, &generated->input,
                                           &generated->answer, error)
                   : case_files_open(&item->files, item->test, error)) < 0)
        return -1;
    AUTO(error) for_a_validator = {0};
    item->minds_blanks = compare_options_of_case(&options, item->test, &for_a_validator) == 0 &&
                         (options.space_change_sensitive || options.match == MATCH_LINES ||
                          options.match == MATCH_EXACT || options.match == MATCH_WHITE_DIFF);
    struct sample input = {0};
    struct sample answer = {0};
    sample_read(&input, item->files.input);
    sample_read(&answer, item->files.answer);
    item->answer = answer.start;
    item->input_bytes = input.total_bytes;
    item->has_large_numbers = has_large_number(&input.start) || has_large_number(&answer.start);
    buffer_release(&input.start);
    return 0;
}

/* A case of repeated runs would take the whole effort. */
static bool is_usable(const struct test_case *test)
{
    return !test->repeated && !test->is_static;
}

int sample_add(struct fix_search *search, const struct test_case *test,
               const struct generated_case *generated, enum verdict verdict, bool *added,
               struct error *error)
{
    *added = is_usable(test) && search->sample.count < MOST_CASES;
    ARRAY_EACH (item, &search->sample)
        *added &= item->test != test || item->generated != generated;
    if (!*added)
        return 0;
    ARRAY_PUSH(&search->sample, {test, generated, .files = NO_CASE_FILES, .verdict = verdict});
    return open_case(ARRAY_LAST(&search->sample), error);
}

struct candidate_cases {
    ARRAY(struct candidate_case {
        const struct test_case *test;
        const struct generated_case *generated;
        int64_t bytes;
        size_t number;
        enum verdict verdict;
    }) all;
};

static void candidate_cases_release(struct candidate_cases *cases)
{
    ARRAY_RELEASE(&cases->all);
}

static bool fails(const struct candidate_case *item)
{
    return item->verdict != VERDICT_NONE && item->verdict != VERDICT_AC;
}

static int by_size(const void *left, const void *right)
{
    const struct candidate_case *a = left;
    const struct candidate_case *b = right;
    if (a->bytes != b->bytes)
        return a->bytes < b->bytes ? -1 : 1;
    return (a->number > b->number) - (a->number < b->number);
}

static void list_own_cases(struct candidate_cases *cases, const struct job *judged)
{
    AUTO(map) verdicts = {0};
    ARRAY_EACH (item, &judged->result.cases)
        map_put(&verdicts, item->name, item->verdict);
    for (size_t i = 0; i < judged->problem->cases.count; i++) {
        const struct test_case *test = &judged->problem->cases.items[i];
        size_t verdict = VERDICT_NONE;
        map_get(&verdicts, test->name, &verdict);
        if (is_usable(test) && (!judged->chosen || judged->chosen[i]))
            ARRAY_PUSH(&cases->all, {test, NULL, test->input_path ? file_size(test->input_path) : 0,
                                     cases->all.count, (enum verdict)verdict});
    }
}

/* They are often much smaller than the case that failed. After a timeout each might take as long.
 */
static int list_generated_failures(struct candidate_cases *cases, struct fix_search *search,
                                   struct error *error)
{
    int found = 0;
    bool is_slow = result_failure(&search->request->judged->result)->verdict == VERDICT_TLE;
    ARRAY_EACH (item, &search->request->generated->all) {
        if (is_slow || found == MOST_FAILING / 2 ||
            item - search->request->generated->all.items == MOST_GENERATED)
            break;
        AUTO(case_result) result = {0};
        const struct in_memory_case given = {item->model, &item->input, .answer = &item->answer};
        if (built_submission_judge(search->original, search->worker, &given, &result, error) < 0)
            return -1;
        is_slow = result.verdict == VERDICT_TLE;
        if (result.verdict == VERDICT_AC)
            continue;
        ARRAY_PUSH(&cases->all, {item->model, item, (int64_t)item->input.length, cases->all.count,
                                 result.verdict});
        found++;
    }
    return 0;
}

int sample_choose(struct fix_search *search, struct error *error)
{
    AUTO(candidate_cases) cases = {0};
    list_own_cases(&cases, search->request->judged);
    bool has_small_failure = false;
    ARRAY_EACH (item, &cases.all)
        has_small_failure |= fails(item) && item->bytes <= SMALL_BYTES;
    if (!has_small_failure && list_generated_failures(&cases, search, error) < 0)
        return -1;
    ARRAY_SORT(&cases.all, by_size);
    bool added;
    ARRAY_EACH (item, &cases.all) {
        if (fails(item) && search->sample.count < MOST_FAILING &&
            sample_add(search, item->test, item->generated, item->verdict, &added, error) < 0)
            return -1;
    }
    for (size_t i = 0; i < cases.all.count && search->sample.count > 0; i++) {
        const struct candidate_case *item = &cases.all.items[i];
        if (!fails(item) && search->sample.count < MOST_AT_FIRST &&
            sample_add(search, item->test, item->generated, item->verdict, &added, error) < 0)
            return -1;
    }
    return 0;
}

void sample_release(struct fix_search *search)
{
    ARRAY_EACH (item, &search->sample) {
        case_files_release(&item->files);
        buffer_release(&item->answer);
    }
    ARRAY_RELEASE(&search->sample);
}
