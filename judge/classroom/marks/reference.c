/* Judges the reference, and compares a result with its own. */
#include "classroom/marks/reference.h"

#include "base/map.h"
#include "base/text.h"

static bool is_taken(struct engine *engine, const struct problem *problem, const char *name)
{
    const struct language *language = languages_lookup(engine_languages(engine), name ? name : "");
    return language && problem_takes_language(problem, language->name, language->counts_as);
}

int reference_judge(struct engine *engine, struct job *job, struct error *error)
{
    AUTO(error) failure = {0};
    job->submission = &job->problem->reference;
    job->all = true;
    if (!program_present(job->submission))
        return 0;
    if (engine_run(engine, job, &failure) < 0 && error_is_cancel(&failure))
        return error_copy(error, &failure);
    if (!is_taken(engine, job->problem, job->result.language)) {
        result_release(&job->result);
        job->result = (struct result){0};
    }
    return 0;
}

static char *find_shared_case(const struct result *reference, const struct result *result,
                              const struct problem *problem, bool with_calls)
{
    AUTO(map) failed = {0};
    AUTO(map) shared = {0};
    ARRAY_EACH (item, &reference->cases) {
        if (item->verdict != VERDICT_AC && item->verdict != VERDICT_JE)
            map_put(&failed, item->name, 0);
    }
    ARRAY_EACH (item, &result->cases) {
        if (item->verdict != VERDICT_AC && map_get(&failed, item->name, NULL))
            map_put(&shared, item->name, 0);
    }
    ARRAY_EACH (test, &problem->cases) {
        if ((with_calls || !test->call) && map_get(&shared, test->name, NULL))
            return xasprintf("fails the test \"%s\"", test->name);
    }
    return NULL;
}

static char *find_shared_check(const struct result *reference, const struct result *result)
{
    ARRAY_EACH (check, &reference->checks.all) {
        for (size_t i = 0; !check->passed && i < result->checks.all.count; i++) {
            const struct check_result *own = &result->checks.all.items[i];
            bool costs_points = !own->passed && (own->max_score > 0 || result->unmet_check);
            if (costs_points && text_equal(own->name, check->name))
                return xasprintf("fails the check \"%s\"", check_result_public_name(check));
        }
    }
    return NULL;
}

/* Only a test of output means the same in every language. */
char *reference_find_shared_failure(const struct result *reference, const struct result *result,
                                    const struct problem *problem)
{
    bool is_alike = text_equal(reference->language, result->language);
    if (reference->verdict == VERDICT_CE)
        return is_alike && result->verdict == VERDICT_CE ? xstrdup("fails to compile") : NULL;
    char *failure = find_shared_case(reference, result, problem, is_alike);
    return failure || !is_alike ? failure : find_shared_check(reference, result);
}
