/* Ownership of checks and their results, and the sharing of their points. */
#include "model/check.h"

#include <string.h>

void check_release(struct check *check)
{
    free(check->name);
    strlist_release(&check->names);
    program_release(&check->program);
    free(check->hint);
}

void check_results_release(struct check_results *results)
{
    ARRAY_EACH (result, &results->all) {
        free(result->name);
        free(result->message);
        free(result->public_message);
        free(result->public_name);
        free(result->hint);
    }
    ARRAY_RELEASE(&results->all);
}

struct check_result *check_results_add_take(struct check_results *results, const char *name,
                                            bool passed, char *message)
{
    ARRAY_PUSH(&results->all, {.name = xstrdup(name), .passed = passed});
    ARRAY_LAST(&results->all)->message = message;
    return ARRAY_LAST(&results->all);
}

void check_results_score(struct check_results *results, const struct check *check)
{
    ARRAY_EACH (result, &results->all) {
        result->hidden = check->hidden;
        if (check->hidden && strcmp(result->name, check->name) != 0)
            replace_take(&result->public_name,
                         xasprintf("%s/test %td", check->name, result - results->all.items + 1));
        replace_take(&result->hint, result->passed ? NULL : xstrdup(check->hint));
        result->max_score = check->points / (double)results->all.count;
        result->score = result->passed ? result->max_score : 0;
    }
}

const char *check_result_public_name(const struct check_result *result)
{
    return result->public_name ? result->public_name : result->name;
}

size_t check_results_count_failed(const struct check_results *results)
{
    size_t failed = 0;
    ARRAY_EACH (result, &results->all)
        failed += !result->passed;
    return failed;
}

const struct check_result *check_results_failure(const struct check_results *results)
{
    ARRAY_EACH (result, &results->all) {
        if (!result->passed)
            return result;
    }
    return NULL;
}
