#include "tests/package/fixture.h"

#define RULES "|submissions/submissions.yaml="

static void describe_set(struct buffer *text, const char *label, unsigned set)
{
    if (set)
        buffer_printf(text, " %s", label);
    for (enum verdict verdict = VERDICT_AC; verdict <= VERDICT_JE; verdict++) {
        if (set & VERDICT_BIT(verdict))
            buffer_printf(text, ":%s", verdict_code(verdict));
    }
}

static char *describe(const struct expectation *rule)
{
    AUTO(buffer) text = {0};
    ARRAY_EACH (pattern, &rule->scope)
        buffer_printf(&text, " in:%s", *pattern);
    describe_set(&text, "all", rule->permitted);
    describe_set(&text, "some", rule->required);
    describe_set(&text, "final", rule->final);
    if (rule->has_score)
        buffer_printf(&text, " %s:%g-%g", rule->partial ? "not" : "score", rule->min_score,
                      rule->max_score);
    if (rule->message)
        buffer_printf(&text, " says:%s", rule->message);
    buffer_printf(&text, "%s%s%s", rule->lower_bound ? " lower" : "",
                  rule->upper_bound ? " upper" : "", rule->advisory ? " advisory" : "");
    return text_trimmed(buffer_text(&text));
}

static const struct {
    const char *files;
    const char *rules;
} examples[] = {
    {CURRENT "|submissions/accepted/a.c|submissions/accepted/a.exe|submissions/accepted/.gitkeep",
     "all:AC lower"},
    {CURRENT "|submissions/wrong_answer/a.c", "all:AC:WA some:WA lower"},
    {CURRENT "|submissions/time_limit_exceeded/a/main.c", "all:AC:TLE some:TLE upper"},
    {CURRENT "|submissions/run_time_exception/a.c", "all:AC:RTE some:RTE lower"},
    {CURRENT "|submissions/rejected/a.c", "some:WA:TLE:RTE"},
    {CURRENT "|submissions/brute_force/a.c", "all:AC:TLE:RTE some:TLE:RTE"},
    {CURRENT "|submissions/compiler_error/a.c", "final:CE"},
    {LEGACY "|submissions/accepted/a.c|submissions/slow/b.c", "final:AC lower"},
    {LEGACY "|submissions/runtime_error/a.c", "some:RTE final:RTE"},
    {LEGACY "|submissions/time_limit_exceeded/a.c", "all:AC:WA:TLE some:TLE final:TLE upper"},
    {LEGACY SCORING "|data/testdata.yaml=range: 0 9|submissions/accepted/a.c",
     "final:AC lower|in:secret all:AC|in:sample all:AC advisory|score:9-9 advisory"},
    {LEGACY SCORING "|data/testdata.yaml=range: 0 9|submissions/partially_accepted/a.c",
     "final:AC not:9-9"},
    {LEGACY SCORING "grading: {objective: min, range: 1 9}|submissions/partially_accepted/a.c",
     "final:AC not:1-1"},
    {LEGACY "|submissions/accepted/a.c=/* @EXPECTED_RESULTS@: CORRECT, TIMELIMIT */",
     "final:AC:TLE"},
    {CURRENT "|submissions/mixed/a.py=# @expected_results@: run-error,NO-OUTPUT\r\n",
     "final:WA:RTE"},
    {CURRENT "|submissions/time_limit_exceeded/a.c" RULES
             "time_limit_exceeded: {permitted: [WA, TLE]}",
     "all:WA:TLE some:TLE upper"},
    {CURRENT "|submissions/accepted/a.c" RULES "accepted: {use_for_time_limit: false}", "all:AC"},
    {CURRENT "|submissions/accepted/a.c" RULES
             "'*/{ b, a }.{c,py}': {message: hi}\naccepted/b*: {message: no}",
     "all:AC lower|says:hi"},
    {CURRENT SCORING "|submissions/tle/a.c" RULES
                     "tle: {score: [1, 2], sample: {use_for_time_limit: lower}, 'secret/{1,2}': "
                     "{use_for_time_limit: upper}}",
     "score:1-2|in:sample all:AC:WA:RTE lower|in:secret/1 in:secret/2 some:TLE upper"},
};

START_TEST(gives_each_example_its_rules)
{
    AUTO(package) package = {0};
    write_files("p", "data/sample/1.*" ONE_CASE);
    ASSERT_OK(load(&package, examples[_i].files, PURPOSE_FULL, &error));
    ck_assert_uint_eq(package.materials.examples.count, 1);
    AUTO(strlist) rules = {0};
    ARRAY_EACH (rule, &package.materials.examples.items->expectations.rules)
        strlist_add_take(&rules, describe(rule));
    assert_list(&rules, examples[_i].rules);
    ARRAY_EACH (fault, &package.faults)
        harness_assert_contains(*fault, "there is no accepted submission");
}

START_TEST(takes_language_and_entry_point)
{
    AUTO(package) package = {0};
    ASSERT_OK(load(&package,
                   CURRENT ONE_CASE
                   "|submissions/accepted/a/x.py" RULES
                   "accepted/a: {language: python2, entrypoint: x.py, authors: {name: N}}",
                   PURPOSE_FULL, &error));
    const struct program *program = &package.materials.examples.items->program;
    ck_assert_str_eq(program->name, "accepted/a");
    ck_assert_str_eq(program->language, "python2");
    ck_assert_str_eq(program->entry_point, "x.py");
    assert_list(&package.faults, "");
}

START_TEST(lists_what_the_validators_must_say)
{
    static const char *const words[] = {"-", "valid", "invalid"};
    AUTO(package) package = {0};
    ASSERT_OK(
        load(&package,
             CURRENT ONE_CASE
             "|input_validators/a.c|input_validators/a.h|input_validators/b.ctd"
             "|input_validators/c.viva|data/sample/1.*|data/sample/2.*|data/sample/2.ans.statement"
             "|data/secret/test_group.yaml=input_validator_args: {a: [big]}"
             "|data/secret/1.yaml=args: [own]|data/invalid_input/1.in|data/invalid_output/1.*"
             "|data/invalid_output/1.out|data/valid_output/1.*|data/valid_output/1.out",
             PURPOSE_FULL, &error));
    const struct materials *materials = &package.materials;
    AUTO(strlist) checks = {0};
    ARRAY_EACH (check, &materials->checks) {
        ck_assert_uint_eq(check->input_args.count, 3);
        ck_assert((check->output == VALIDITY_UNSTATED) == !check->output_path);
        strlist_addf(&checks, "%s %s %s", check->test.name, words[check->input],
                     words[check->output]);
    }
    assert_list(&checks, "sample/1 valid valid|sample/2 valid -|secret/1 valid -|"
                         "invalid_input/1 invalid -|invalid_output/1 valid invalid|"
                         "valid_output/1 valid valid");
    assert_list(&materials->checks.items[2].input_args.items[0], "big|own");
    assert_files(&materials->input_validators.items[0].program, "a.c a.h");
    ck_assert_int_eq(materials->input_validators.items[1].kind, VALIDATOR_CHECKTESTDATA);
    ck_assert_int_eq(materials->input_validators.items[2].kind, VALIDATOR_VIVA);
    harness_assert_contains(materials->samples.items[1].output_path, "2.ans.statement");
}

START_TEST(reports_every_fault)
{
    AUTO(package) package = {0};
    ASSERT_FAILS(load(&package,
                      CURRENT
                      "licence: x\nlimits: {memory: much}" ONE_CASE
                      "|data/secret/2.in|data/invalid_output/1.*|submissions/accepted/a.c" RULES
                      "accepted:\n  permitted: [OK]\n  requird: [AC]\n  secret/9: {}\n'{a': {}",
                      PURPOSE_FULL, &error),
                 ERROR_INPUT, "unknown key \"licence\"");
    assert_list(
        &package.faults,
        "p/problem.yaml:4: unknown key \"licence\"; did you mean \"license\"?|"
        "p/problem.yaml:5: memory must be a whole number from 1 to 1048576, not \"much\"|"
        "p/data/secret/2.in: this input has no answer file|"
        "p/data/invalid_output/1.in: this input has no .out file|"
        "p/submissions/submissions.yaml:2: \"OK\" is none of AC, WA, TLE and RTE|"
        "p/submissions/submissions.yaml:3: unknown key \"requird\"; did you mean \"required\"?|"
        "p/submissions/submissions.yaml:4: \"secret/9\" matches no case|"
        "p/submissions/submissions.yaml:5: a brace in \"{a\" is not closed");
}

static const struct refusal faults[] = {
    {"submissions/accepted/a.c" RULES "[", "submissions.yaml:2: not valid YAML"},
    {"submissions/accepted/a.c" RULES "accepted: {score: 1}", "score needs \"type: scoring\""},
    {"submissions/accepted/a.c" RULES "accepted: {use_for_time_limit: upper}", "is no upper bound"},
    {"submissions/accepted/a.c" RULES "'**': {}", "** is not supported"},
    {"submissions/accepted/a.c" RULES
     "'{a,b,c}{a,b,c}{a,b,c}{a,b,c}{a,b,c}{a,b,c}{a,b,c}{a,b,c}': {}",
     "more than 4096 names"},
    {"submissions/accepted/a.c=\n// @EXPECTED_RESULTS@: FINE",
     "a.c:2: @EXPECTED_RESULTS@ names no"},
    {"data/secret/1.yaml=input_validator_args: {gone: []}", "names no input validator"},
    {"judge.yaml=generator: gone.c", "judge.yaml:1: the generator \"gone.c\" does not exist"},
};

START_TEST(a_fault_in_the_materials_does_not_stop_judging)
{
    AUTO(package) package = {0};
    write_files("p", CURRENT ONE_CASE);
    ASSERT_OK(load(&package, faults[_i].files, PURPOSE_FULL, &error));
    assert_mentions(&package.faults, faults[_i].message);
}

SUITE("package/materials")
{
    ADD_TABLE_TEST(gives_each_example_its_rules, examples);
    ADD_TEST(takes_language_and_entry_point);
    ADD_TEST(lists_what_the_validators_must_say);
    ADD_TEST(reports_every_fault);
    ADD_TABLE_TEST(a_fault_in_the_materials_does_not_stop_judging, faults);
}
