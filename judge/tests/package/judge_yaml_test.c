#include "tests/package/fixture.h"

#define GENERATED CURRENT "|g.c|r.c|judge.yaml=generator: g.c\nreference: r.c\n"

START_TEST(marks_repeated_cases)
{
    AUTO(package) package = {0};
    ASSERT_OK(load(&package,
                   CURRENT ONE_CASE "|data/sample/1.*|judge.yaml=processes: 4\n"
                                    "repeat: {runs: 9, cases: [secret], languages: {java: 3}}",
                   PURPOSE_JUDGING, &error));
    const struct problem *problem = package.problem;
    ck_assert(!problem->cases.items[0].repeated && problem->cases.items[1].repeated);
    ck_assert(problem_runs(problem, "c") == 9 && problem_runs(problem, "java") == 3);
    ck_assert_int_eq(problem->limits.processes, 4);
}

START_TEST(repeats_every_case_by_default)
{
    AUTO(package) package = {0};
    ASSERT_OK(load(&package, "1.*|judge.yaml=repeat: {runs: 2}", PURPOSE_JUDGING, &error));
    ck_assert(package.problem->cases.items->repeated);
}

START_TEST(plans_cases_that_do_not_exist_yet)
{
    AUTO(package) package = {0};
    ASSERT_OK(load(&package,
                   GENERATED "cases: {secret/b/1: [x y], secret/a: 1 2, sample/2: }"
                             "|data/sample/1.in|data/sample/2.in",
                   PURPOSE_GENERATING, &error));
    const struct generation *generation = &package.materials.generation;
    assert_cases(package.problem, "sample/1|sample/2|secret/a|secret/b/1");
    assert_list(&generation->calls.items[0].args, "x y");
    assert_list(&generation->calls.items[1].args, "1|2");
    assert_files(&generation->reference, "r.c");
    ck_assert_str_eq(generation->cases.items->answer_path,
                     package.problem->cases.items[3].answer_path);
}

static const struct refusal refusals[] = {
    {"1.*|judge.yaml=\nproceses: 2", "judge.yaml:2: unknown key \"proceses\"; did you mean"},
    {"1.*|judge.yaml=processes: 0", "processes must be a whole number from 1"},
    {"1.*|judge.yaml=\ninput_file: ../a", "judge.yaml:2: the input file needs a plain name"},
    {"1.*|judge.yaml=output_file: ''", "the output file needs a plain name"},
    {"1.*|judge.yaml={input_file: a, output_file: a}", "are both called \"a\""},
    {CURRENT "type: interactive|output_validator/v.c|judge.yaml=input_file: a" ONE_CASE,
     "an interactive problem cannot use named files"},
    {"1.*|judge.yaml=repeat: {cases: '1'}", "repeat needs the number of runs"},
    {"1.*|judge.yaml=repeat: {runs: 2, cases: secret}", "\"secret\" matches no case"},
    {CURRENT "type: interactive|output_validator/v.c|judge.yaml=repeat: {runs: 2}" ONE_CASE,
     "cannot be combined with an interactive problem"},
    {GENERATED "cases: {secret/../../x: 1}", "is not the name of a case"},
    {GENERATED "answers: none", "answers must be one of reference, empty"},
    {CURRENT "|judge.yaml=cases: {secret/1: 1}", "cases needs a generator"},
};

START_TEST(refuses_a_bad_file)
{
    AUTO(package) package = {0};
    ASSERT_FAILS(load(&package, refusals[_i].files, PURPOSE_GENERATING, &error), ERROR_INPUT,
                 refusals[_i].message);
}

SUITE("package/judge_yaml")
{
    ADD_TEST(marks_repeated_cases);
    ADD_TEST(repeats_every_case_by_default);
    ADD_TEST(plans_cases_that_do_not_exist_yet);
    ADD_TABLE_TEST(refuses_a_bad_file, refusals);
}
