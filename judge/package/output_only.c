/* Checks and completes an output-only problem. */
#include "package/output_only.h"

#include "base/clock.h"

/* For the programs that the setter makes the outputs with. */
enum {
    SOLUTION_SECONDS = 60
};

static const char *find_misfit(const struct problem *problem)
{
    if (problem->interactive || problem->passes > 1)
        return "interactive or multi-pass";
    if (program_present(&problem->static_validator) || problem->checks.count > 0)
        return "combined with checks of the code";
    if (problem->repeat.runs > 0 || signature_present(&problem->signature))
        return "combined with repeat or function";
    ARRAY_EACH (test, &problem->cases) {
        if (test->skips_validator)
            return "given further tests by an assignment";
    }
    return NULL;
}

/* A sample that earns nothing has its answer in the statement, so nobody hands in an output for it.
 * Samples come before the other cases. */
static void drop_unscored_samples(struct problem *problem)
{
    size_t count = 0;
    while (count < problem->cases.count && problem->cases.items[count].sample)
        count++;
    if (problem->rules.scores_samples || count == problem->cases.count)
        return;
    for (size_t i = 0; i < problem->cases.count; i++) {
        if (i < count)
            test_case_release(&problem->cases.items[i]);
        else
            problem->cases.items[i - count] = problem->cases.items[i];
    }
    problem->cases.count -= count;
    ARRAY_EACH (group, &problem->groups) {
        group->first_case = group->first_case > count ? group->first_case - count : 0;
        group->end_case = group->end_case > count ? group->end_case - count : 0;
    }
}

void output_only_settle(struct loader *loader)
{
    struct problem *problem = loader->problem;
    if (!problem->output_only)
        return;
    const char *misfit = find_misfit(problem);
    if (misfit)
        loader_report(loader, SEVERITY_FATAL, "", "an output-only problem cannot be %s", misfit);
    if (problem->limits.cpu_ns == 0)
        problem->limits.cpu_ns = SOLUTION_SECONDS * NS_PER_SECOND;
    test_cases_release(&problem->unanswered);
    if (loader->purpose != PURPOSE_GENERATING)
        drop_unscored_samples(problem);
}

int package_check_runs_programs(const struct package *package, const char *what,
                                struct error *error)
{
    if (!package->problem->output_only)
        return 0;
    return error_input(error, "%s is output-only, so there is no program for %s",
                       package->problem->name, what);
}
