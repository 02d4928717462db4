/* Ownership of problems, and look-ups in them. */
#include "model/problem.h"

#include "base/text.h"

void test_case_release(struct test_case *test)
{
    free(test->name);
    free(test->input_path);
    free(test->answer_path);
    program_release(&test->files);
    strlist_release(&test->args);
    strlist_release(&test->validator_args);
    free(test->hint);
    free(test->description);
}

static void group_release(struct group *group)
{
    free(group->name);
    ARRAY_RELEASE(&group->required);
    strlist_release(&group->legacy.grader_args);
}

static void release_programs(struct problem *problem)
{
    program_release(&problem->output_validator);
    program_release(&problem->interactor);
    program_release(&problem->static_validator);
    program_release(&problem->grader);
    ARRAY_EACH (inclusion, &problem->inclusions) {
        free(inclusion->language);
        program_release(&inclusion->files);
    }
    ARRAY_RELEASE(&problem->inclusions);
    ARRAY_EACH (constant, &problem->constants) {
        free(constant->sequence);
        free(constant->value);
    }
    ARRAY_RELEASE(&problem->constants);
}

void problem_release(struct problem *problem)
{
    free(problem->name);
    free(problem->title);
    free(problem->path);
    strlist_release(&problem->languages);
    ARRAY_EACH (test, &problem->cases)
        test_case_release(test);
    ARRAY_RELEASE(&problem->cases);
    ARRAY_EACH (group, &problem->groups)
        group_release(group);
    ARRAY_RELEASE(&problem->groups);
    ARRAY_EACH (exception, &problem->repeat.exceptions)
        free(exception->language);
    ARRAY_RELEASE(&problem->repeat.exceptions);
    release_programs(problem);
    strlist_release(&problem->notes);
    *problem = (struct problem){0};
}

int problem_runs(const struct problem *problem, const char *language)
{
    ARRAY_EACH (exception, &problem->repeat.exceptions) {
        if (text_equal(exception->language, language))
            return exception->runs;
    }
    return problem->repeat.runs;
}

const struct program *problem_inclusion(const struct problem *problem, const char *language)
{
    const struct program *fallback = NULL;
    ARRAY_EACH (inclusion, &problem->inclusions) {
        if (text_equal(inclusion->language, language))
            return &inclusion->files;
        if (text_equal(inclusion->language, "default"))
            fallback = &inclusion->files;
    }
    return fallback;
}
