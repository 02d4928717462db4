/* Matches the names of cases against shell patterns. */
#include "model/case_patterns.h"

#include <fnmatch.h>

#include "base/path.h"

static bool choose_matches(const struct problem *problem, const char *pattern, bool samples_only,
                           bool *chosen)
{
    bool found = false;
    for (int by_last_part = 0; by_last_part <= 1 && !found; by_last_part++) {
        for (size_t i = 0; i < problem->cases.count; i++) {
            const struct test_case *test = &problem->cases.items[i];
            const char *name = by_last_part ? path_name(test->name) : test->name;
            if ((test->sample || !samples_only) && fnmatch(pattern, name, FNM_LEADING_DIR) == 0)
                chosen[i] = found = true;
        }
    }
    return found;
}

int case_patterns_choose(const struct problem *problem, const struct strlist *patterns,
                         bool samples_only, bool **chosen, struct error *error)
{
    *chosen = NULL;
    if (patterns->count == 0 && !samples_only)
        return 0;

    if (problem->cases.count == 0)
        return error_input(error, "%s has no cases to choose from, only checks", problem->name);
    *chosen = xcalloc(problem->cases.count, sizeof **chosen);
    if (patterns->count == 0 && !choose_matches(problem, "*", true, *chosen))
        return error_input(error, "%s has no samples", problem->name);
    ARRAY_EACH (pattern, patterns) {
        if (!choose_matches(problem, *pattern, samples_only, *chosen))
            return error_input(error, "no %s of %s matches \"%s\"; their names are like %s",
                               samples_only ? "sample" : "case", problem->name, *pattern,
                               problem->cases.items[0].name);
    }
    return 0;
}
