#include "tests/package/fixture.h"

#define PLAN CURRENT "constants: {N: 5}|generators/g.py|generators/generators.yaml="
#define SECRET(entries) PLAN "data: {secret: {data: " entries "}}"

/* Each is a file, and then the cases that it gives. */
static const char *const namings[][2] = {
    {SECRET("{b: g.py, a: g.py}"), "secret/a|secret/b"},
    {SECRET("[{b: g.py}, {'': g.py}, {~: g.py}]"), "secret/1-b|secret/2|secret/3"},
    {PLAN "data: {secret: {data: [{a: {generate: g.py, count: 9}}]}, sample: {data: [{'': g.py}]}}",
     "sample/01|secret/02-a-1|secret/03-a-2|secret/04-a-3|secret/05-a-4|secret/06-a-5|"
     "secret/07-a-6|secret/08-a-7|secret/09-a-8|secret/10-a-9"},
    {SECRET("{z: {data: [{x: g.py}]}, a: {data: [{y: g.py}]}}"), "secret/a/1-y|secret/z/2-x"},
    {SECRET("[{g: {data: [{x: g.py}]}}, {y: g.py}, {h: {data: {z: g.py}}}]"),
     "secret/1-g/1-x|secret/2-h/z|secret/2-y"},
    {SECRET("{a: {in: x, count: -1..=1}}"), "secret/a--1|secret/a-00|secret/a-01"},
    {SECRET("{a: {in: x, count: [10, 2]}}"), "secret/a-10|secret/a-2"},
    {SECRET("[{g: {data: [{x: g.py}]}}, {h: {include: [g], data: [{y: g.py}]}}, {i: {include: [h, "
            "x]}}]"),
     "secret/1-g/1-x|secret/2-h/1-x|secret/2-h/2-y|secret/3-i/1-x|secret/3-i/2-y"},
    {SECRET("{a: g.py}") "|data/secret/old.*|data/secret/gone.in@nowhere", "secret/a"},
};

START_TEST(names_cases_as_bapctools_does)
{
    AUTO(package) package = {0};
    ASSERT_OK(load(&package, namings[_i][0], PURPOSE_GENERATING, &error));
    assert_cases(package.problem, namings[_i][1]);
}

/* The arguments of the last call. Each seed is SHA-512 of the salt and the command, modulo 2^31. */
static const char *const calls[][2] = {
    {SECRET("{a: 'g.py {seed}'}"), "522329072"},
    {SECRET("{a: ' g.py {seed} '}"), "522329072"},
    {SECRET("{a: 'g.py {seed}'}") "\nrandom_salt: abc", "788568177"},
    {SECRET("{a: {generate: 'g.py {seed}', count: 2, random_salt: abc}}") "\nrandom_salt: x",
     "484517291"},
    {SECRET("{a: 'g.py  {seed:7} {{N}}'}"), "1254508489|5"},
    {SECRET("{a: {generate: 'g.py {seed} {count}', count: [-1]}}"), "730720196|-1"},
    {SECRET("{a: 'g.py {name}.in {count} {seed:x}'}"), "testcase.in|{count}|{seed:x}"},
    {SECRET("{a: 'g.py ''a b'' \"c\\ \\\"d\" e\\ f \"\"'}"), "a b|c\\ \"d|e f|"},
};

START_TEST(gives_a_generator_its_arguments_and_its_seed)
{
    AUTO(package) package = {0};
    AUTO(strlist) args = {0};
    ASSERT_OK(load(&package, calls[_i][0], PURPOSE_GENERATING, &error));
    const struct generation *generation = &package.materials.generation;
    generation_call_args(generation, ARRAY_LAST(&generation->calls), 0, &args);
    assert_list(&args, calls[_i][1]);
}

START_TEST(keeps_the_blanks_of_a_written_input)
{
    AUTO(package) package = {0};
    write_files("p", PLAN);
    harness_write(
        "p/generators/generators.yaml",
        "data:\r\n  secret:\r\n    data:\r\n      a:\r\n        in: |\r\n          1 \r\n");
    ASSERT_OK(package_load_for(&package, "p", PURPOSE_GENERATING, &error));
    ck_assert_str_eq(package.materials.generation.cases.items->files.items->source, "1 \n");
}

START_TEST(knows_settings_before_they_are_written)
{
    AUTO(package) package = {0};
    ASSERT_OK(
        load(&package,
             SECRET("{g: {test_group.yaml: {input_validator_args: ['{{N}}']}, data: {a: g.py, "
                    "b: {copy: b}}}, h: {include: [b]}}") "|input_validators/v.py|generators/"
                                                          "b.in|generators/"
                                                          "b.yaml=input_validator_args: [x]",
             PURPOSE_GENERATING, &error));
    const struct data_check *checks = package.materials.checks.items;
    assert_list(checks[0].input_args.items, "5");
    assert_list(checks[1].input_args.items, "x");
    assert_list(checks[2].input_args.items, "x");
}

START_TEST(its_solution_is_the_reference)
{
    AUTO(package) package = {0};
    ASSERT_OK(load(&package, SECRET("{a: g.py}") "\nsolution: /s.py|s.py|submissions/accepted/a.py",
                   PURPOSE_GENERATING, &error));
    assert_files(materials_find_reference(&package.materials), "s.py");
}

START_TEST(the_solution_of_one_case_answers_no_other)
{
    AUTO(package) package = {0};
    ASSERT_OK(
        load(&package,
             SECRET("{a: {in: x, solution: /s.py}, b: g.py}") "|s.py|submissions/accepted/a.py",
             PURPOSE_GENERATING, &error));
    const struct generation *generation = &package.materials.generation;
    assert_files(&generation->solutions.items[generation->cases.items[1].solution], "a.py");
    assert_files(materials_find_reference(&package.materials), "a.py");
}

START_TEST(gives_way_to_the_cases_of_judge_yaml)
{
    AUTO(package) package = {0};
    ASSERT_OK(load(&package, SECRET("{a: g.py}") "|judge.yaml=answers: empty\ncases: {secret/b: g}",
                   PURPOSE_GENERATING, &error));
    assert_cases(package.problem, "secret/b");
    assert_mentions(&package.warnings, "generators.yaml: not read");
}

static const struct refusal refusals[] = {
    {SECRET("{a: h.py}"), "generators.yaml:1: there is no generator \"h.py\""},
    {SECRET("{a: 'g.py {seed} {seed:1}'}"), "{seed} may appear only once"},
    {SECRET("{a: 'g.py \"x'}"), "a quote that is not closed"},
    {SECRET("{a: {generate: ''}}"), "the command is empty"},
    {SECRET("{a: {ans: x}}"), "secret/a needs generate, copy or in"},
    {SECRET("{a: }"), "secret/a needs generate, copy or in"},
    {SECRET("{a: {copy: b}}"), "there is no generators/b.in to copy"},
    {SECRET("{a: {in: x, count: 101}}"), "count must be a number from 1 to 100"},
    {SECRET("{a: {in: x, count: [1, 1]}}"), "count has 1 twice"},
    {SECRET("{a: {in: x, match: '('}}"), "the pattern has a mistake"},
    {SECRET("{a: {in: x, solution: /r.py}}"), "the solution \"/r.py\" does not exist"},
    {SECRET("{a: {in: {link: ans}}}"), "in must be text"},
    {SECRET("{../a: g.py}"), "\"../a\" cannot be the name of a case"},
    {SECRET("{..: {data: {a: g.py}}}"), "\"..\" cannot be the name of a case"},
    {SECRET("[{a: , generate: g.py}]"), "check the indentation"},
    {SECRET("{a: {include: [b]}, b: g.py}"), "no earlier case or group has that key"},
    {SECRET("[{a: g.py}, {a: g.py}, {b: {include: [a]}}]"), "several entries have that key"},
    {SECRET("{a: g.py, b: {include: [a], data: {c: g.py}}, d: {include: [b], data: {a: g.py}}}"),
     "there are two cases called secret/d/a"},
    {PLAN "data: {secrets: {data: {a: g.py}}}", "did you mean \"secret\"?"},
    {SECRET("{a: m}") "\ngenerators: {m: [g.py, lib.py]}", "m needs the file lib.py"},
};

START_TEST(refuses_a_bad_file)
{
    AUTO(package) package = {0};
    ASSERT_FAILS(load(&package, refusals[_i].files, PURPOSE_GENERATING, &error), ERROR_INPUT,
                 refusals[_i].message);
}

static const char *const unfitting[][2] = {
    {SECRET("{1: g.py, a: h.py}") ONE_CASE, "there is no generator"},
    {SECRET("[{a: g.py}]") ONE_CASE "|" LEGACY, "the data was not checked against it"},
};

START_TEST(data_is_verified_without_a_file_that_does_not_fit_it)
{
    AUTO(package) package = {0};
    ASSERT_OK(load(&package, unfitting[_i][0], PURPOSE_FULL, &error));
    assert_mentions(&package.warnings, unfitting[_i][1]);
    ARRAY_EACH (fault, &package.faults)
        ck_assert(!strstr(*fault, "generators.yaml"));
    ck_assert_uint_eq(package.materials.generation.cases.count, 0);
}

SUITE("package/generators_yaml")
{
    ADD_TABLE_TEST(names_cases_as_bapctools_does, namings);
    ADD_TABLE_TEST(gives_a_generator_its_arguments_and_its_seed, calls);
    ADD_TEST(keeps_the_blanks_of_a_written_input);
    ADD_TEST(knows_settings_before_they_are_written);
    ADD_TEST(its_solution_is_the_reference);
    ADD_TEST(the_solution_of_one_case_answers_no_other);
    ADD_TEST(gives_way_to_the_cases_of_judge_yaml);
    ADD_TABLE_TEST(refuses_a_bad_file, refusals);
    ADD_TABLE_TEST(data_is_verified_without_a_file_that_does_not_fit_it, unfitting);
}
