/* Ownership of problems, and look-ups in them. */
#include "model/problem.h"

#include <string.h>

#include "base/text.h"
#include "model/result.h"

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
    free(test->call);
    free(test->returns);
    ARRAY_EACH (file, &test->output_files) {
        free(file->name);
        free(file->path);
    }
    ARRAY_RELEASE(&test->output_files);
}

void test_cases_release(struct test_cases *tests)
{
    ARRAY_EACH (test, &tests->all)
        test_case_release(test);
    ARRAY_RELEASE(&tests->all);
}

bool test_case_is_plain(const struct test_case *test)
{
    return !test->is_static && !test->call && !test->any_output && test->exit_code == 0 &&
           test->output_files.count == 0 && test->match != MATCH_CONTAINS &&
           test->match != MATCH_REGEX;
}

const struct output_file *test_case_returned_file(const struct test_case *test)
{
    ARRAY_EACH (file, &test->output_files) {
        if (file->is_returned)
            return file;
    }
    return NULL;
}

bool test_case_needs_reference(const struct test_case *test)
{
    bool needs = test->answer_from_reference;
    ARRAY_EACH (file, &test->output_files)
        needs |= file->from_reference;
    return needs;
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
        free(inclusion->imported_as);
        program_release(&inclusion->files);
    }
    ARRAY_RELEASE(&problem->inclusions);
    ARRAY_EACH (constant, &problem->constants) {
        free(constant->sequence);
        free(constant->value);
    }
    ARRAY_RELEASE(&problem->constants);
}

static void release_assignment(struct problem *problem)
{
    ARRAY_EACH (flags, &problem->flags) {
        free(flags->language);
        strlist_release(&flags->words);
    }
    ARRAY_RELEASE(&problem->flags);
    ARRAY_EACH (check, &problem->checks)
        check_release(check);
    ARRAY_RELEASE(&problem->checks);
    ARRAY_EACH (item, &problem->rubric)
        free(item->name);
    ARRAY_RELEASE(&problem->rubric);
    free(problem->executable);
    free(problem->prelude);
    program_release(&problem->reference);
    problem_drop(problem->base);
    free(problem->base_path);
    workspace_release(&problem->made_files);
}

void problem_release(struct problem *problem)
{
    if (problem->attachment)
        problem->attachment->release(problem->attachment);
    free(problem->name);
    free(problem->title);
    free(problem->path);
    free(problem->named_files.input);
    free(problem->named_files.output);
    strlist_release(&problem->languages);
    ARRAY_EACH (test, &problem->cases)
        test_case_release(test);
    ARRAY_RELEASE(&problem->cases);
    test_cases_release(&problem->unanswered);
    ARRAY_EACH (group, &problem->groups)
        group_release(group);
    ARRAY_RELEASE(&problem->groups);
    ARRAY_EACH (exception, &problem->repeat.exceptions)
        free(exception->language);
    ARRAY_RELEASE(&problem->repeat.exceptions);
    signature_release(&problem->signature);
    release_programs(problem);
    release_assignment(problem);
    strlist_release(&problem->notes);
    workspace_release(&problem->unpacked);
    *problem = (struct problem){0};
}

struct problem *problem_new(void)
{
    return xcalloc(1, sizeof(struct problem));
}

const struct problem *problem_hold(const struct problem *problem)
{
    if (problem)
        atomic_fetch_add(&((struct problem *)problem)->further_holders, 1);
    return problem;
}

void problem_drop(const struct problem *problem)
{
    struct problem *held = (struct problem *)problem;
    if (!held || atomic_fetch_sub(&held->further_holders, 1) > 0)
        return;
    problem_release(held);
    free(held);
}

bool problem_takes_language(const struct problem *problem, const char *name, const char *counts_as)
{
    return problem->languages.count == 0 || strlist_contains(&problem->languages, name) ||
           strlist_contains(&problem->languages, counts_as);
}

const struct test_case *problem_find_case(const struct problem *problem, const char *name)
{
    ARRAY_EACH (test, &problem->cases) {
        if (text_equal(test->name, name))
            return test;
    }
    return NULL;
}

const struct program *problem_judging_program(const struct problem *problem)
{
    return program_present(&problem->interactor) ? &problem->interactor
                                                 : &problem->output_validator;
}

bool problem_has_calls(const struct problem *problem)
{
    ARRAY_EACH (test, &problem->cases) {
        if (test->call)
            return true;
    }
    return false;
}

bool problem_tests_functions(const struct problem *problem)
{
    ARRAY_EACH (check, &problem->checks) {
        if (check->kind == CHECK_UNIT_TESTS)
            return true;
    }
    return problem_has_calls(problem);
}

bool problem_runs_programs(const struct problem *problem)
{
    ARRAY_EACH (test, &problem->cases) {
        if (!test->call)
            return true;
    }
    return false;
}

double problem_max_score(const struct problem *problem)
{
    double points = problem->scoring ? problem->groups.items[0].max_score : PASS_FAIL_SCORE;
    ARRAY_EACH (check, &problem->checks)
        points += check->points;
    return points;
}

int problem_runs(const struct problem *problem, const char *language)
{
    ARRAY_EACH (exception, &problem->repeat.exceptions) {
        if (text_equal(exception->language, language))
            return exception->runs;
    }
    return problem->repeat.runs;
}

const struct inclusion *problem_find_inclusion(const struct problem *problem, const char *language)
{
    const struct inclusion *fallback = NULL;
    ARRAY_EACH (inclusion, &problem->inclusions) {
        if (text_equal(inclusion->language, language))
            return inclusion;
        if (text_equal(inclusion->language, "default"))
            fallback = inclusion;
    }
    return fallback;
}

const struct program *problem_inclusion(const struct problem *problem, const char *language)
{
    const struct inclusion *inclusion = problem_find_inclusion(problem, language);
    return inclusion ? &inclusion->files : NULL;
}

static const struct constant *constant_at(const struct problem *problem, const char *text)
{
    ARRAY_EACH (constant, &problem->constants) {
        if (text_starts_with(text, constant->sequence))
            return constant;
    }
    return NULL;
}

int problem_replace_constants(const struct problem *problem, struct buffer *text, size_t limit,
                              struct error *error)
{
    AUTO(buffer) replaced = {0};
    size_t copied = 0;
    for (size_t i = 0; i < text->length; i++) {
        const struct constant *constant =
            text->data[i] == '{' ? constant_at(problem, text->data + i) : NULL;
        if (!constant)
            continue;
        buffer_append(&replaced, text->data + copied, i - copied);
        buffer_append_text(&replaced, constant->value);
        copied = i + strlen(constant->sequence);
        i = copied - 1;
        if (replaced.length + (text->length - copied) > limit)
            return error_input(error, "larger than %zu KiB with its constants replaced",
                               limit / 1024);
    }
    if (copied == 0)
        return 0;
    buffer_append(&replaced, text->data + copied, text->length - copied);
    buffer_release(text);
    *text = replaced;
    replaced = (struct buffer){0};
    return 0;
}
