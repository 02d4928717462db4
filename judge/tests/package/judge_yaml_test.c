#include "tests/package/fixture.h"

#define GENERATED CURRENT "|g.c|r.c|judge.yaml=generator: g.c\nreference: r.c\n"
#define SEVERAL                           \
    CURRENT "|generators/tree.py=import " \
            "random|generators/path.c|own/grid.c|r.c|judge.yaml=reference: r.c\n"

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

START_TEST(finds_the_generator_of_each_call)
{
    AUTO(package) package = {0};
    ASSERT_OK(load(&package,
                   SEVERAL "cases: {secret/1: tree 5, secret/2: path.c, secret/3: own/grid.c 1 2,\n"
                           "  secret/4: tree 6}\nstress: path {seed}",
                   PURPOSE_GENERATING, &error));
    const struct generation *generation = &package.materials.generation;
    AUTO(strlist) calls = {0};
    ARRAY_EACH (call, &generation->calls) {
        strlist_add(&calls, generation->generators.items[call->generator].program.name);
        strlist_add_all(&calls, &call->args);
    }
    assert_list(&calls,
                "generators/tree.py|5|generators/path.c|own/grid.c|1|2|generators/tree.py|6");
    ck_assert_int_eq(generation->generators.items[0].seeding, SEEDING_UNKNOWN);
    ck_assert_int_eq(generation->generators.items[1].seeding, SEEDING_NONE);
    const struct stress_call *stress = generation->stress_calls.items;
    assert_files(&generation->generators.items[stress->generator].program, "path.c");
    ck_assert_str_eq(stress->args, "{seed}");
}

START_TEST(warns_of_a_generator_that_is_only_an_argument)
{
    AUTO(package) package = {0};
    ASSERT_OK(load(&package, GENERATED "cases: {secret/1: tree.py 5}|generators/tree.py",
                   PURPOSE_GENERATING, &error));
    assert_mentions(&package.warnings, "tree.py is only an argument here");
}

static const char *const missing_answers[][2] = {
    {"7.in", "7.ans"},
    {"1.in|1.out|7.in", "7.out"},
    {"input7.txt", "output7.txt"},
    {"tests/TASK.IN.7", "tests/TASK.OUT.7"},
    {"01|01.a|07", "07.a"},
    {"01|02", "02.a"},
    {"input/7.txt", "output/7.txt"},
    {"in/1.in|expected/1.ans|in/7.in", "expected/7.ans"},
};

START_TEST(names_a_missing_answer_in_the_style_of_its_folder)
{
    AUTO(package) package = {0};
    AUTO(package) again = {0};
    ASSERT_OK(load(&package, missing_answers[_i][0], PURPOSE_GENERATING, &error));
    const char *path = ARRAY_LAST(&package.problem->cases)->answer_path;
    ck_assert_str_eq(path + strlen(package.problem->path) + 1, missing_answers[_i][1]);
    ARRAY_EACH (test, &package.problem->cases)
        harness_write(test->answer_path, "");
    ASSERT_OK(package_load(&again, "p", &error));
    ck_assert_str_eq(ARRAY_LAST(&again.problem->cases)->answer_path, path);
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
    {CURRENT "|judge.yaml=cases: {secret/1: 1}",
     "judge.yaml:1: there is no generator \"1\"; unless"},
    {SEVERAL "cases: {secret/1: tre 1}", "there is no generator \"tre\"; did you mean \"tree\"?"},
    {SEVERAL "cases: {secret/1: tree 1}|generators/tree.c",
     "generators/tree.c or generators/tree.py"},
    {CURRENT ONE_CASE "|c.py|judge.yaml=checker: c.py", "checker is for a plain folder of tests"},
    {"1.*|judge.yaml=checker: c.py", "judge.yaml:1: the checker \"c.py\" does not exist"},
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
    ADD_TEST(finds_the_generator_of_each_call);
    ADD_TEST(warns_of_a_generator_that_is_only_an_argument);
    ADD_TABLE_TEST(names_a_missing_answer_in_the_style_of_its_folder, missing_answers);
    ADD_TABLE_TEST(refuses_a_bad_file, refusals);
}
