#include "base/clock.h"
#include "tests/package/fixture.h"

#define GROUP(name, settings) \
    "|data/secret/" name "/1.*|data/secret/" name "/test_group.yaml=" settings
#define OLD_GROUP(name, settings) \
    "|data/secret/" name "/1.*|data/secret/" name "/testdata.yaml=" settings

static const struct {
    const char *files;
    const char *cases;
    const char *groups;
} layouts[] = {
    {CURRENT
     "|data/secret/1-a.*|data/secret/1.*|data/secret/10.*|data/secret/2/x.*|data/sample/1.*",
     "sample/1|secret/1|secret/1-a|secret/10|secret/2/x",
     " pass-fail 100 stop|sample pass-fail 0 stop|secret pass-fail 100 stop"},
    {CURRENT SCORING "|data/sample/.gitkeep" ONE_CASE "|data/secret/2.*", "secret/1:50|secret/2:50",
     " sum 100|secret sum 100"},
    {CURRENT SCORING "|data/sample/1.*" GROUP("a", "max_score: 30")
         GROUP("b", "{max_score: 70, score_aggregation: min, require_pass: [sample, secret/a]}"),
     "sample/1|secret/a/1|secret/b/1:70",
     " sum 100|sample pass-fail 0 stop|secret sum 100|secret/a pass-fail 30 stop|"
     "secret/b min 70 stop after sample after secret/a"},
    {CURRENT SCORING ONE_CASE "|data/secret/test_group.yaml=max_score: unbounded", "secret/1:inf",
     " sum inf|secret sum inf"},
    {CURRENT SCORING ONE_CASE "|static_validator/v.py|data/secret/test_group.yaml="
                              "static_validation_score: 20",
     "secret/static-validation:20|secret/1:80", " sum 100|secret sum 100"},
    {CURRENT SCORING "constants: {all: 7}" ONE_CASE
                     "|data/secret/test_group.yaml=max_score: {{all}}",
     "secret/1:7", " sum 7|secret sum 7"},
    {DRAFT SCORING OLD_GROUP("a", "scoring: {score: 100, aggregation: sum}"), "secret/a/1:100",
     " sum 100|secret sum 100|secret/a sum 100"},
    {DRAFT SCORING OLD_GROUP("a", "{accept_score: 5, range: 0 5, grader_flags: min}"),
     "secret/a/1:5", " sum inf stop|secret sum inf stop|secret/a min 5 stop"},
    {LEGACY "|data/secret/a/1.*|data/secret/b@a|data/secret/empty/.gitkeep",
     "secret/a/1|secret/b/1",
     " pass-fail 100 stop|secret pass-fail 100 stop|secret/a pass-fail 0 stop|"
     "secret/b pass-fail 0 stop"},
    {LEGACY SCORING
     "|graders/g.py|data/testdata.yaml={on_reject: continue, range: 0 +inf}" OLD_GROUP(
         "a", "{on_reject: break, grader_flags: min avg, accept_score: 2}")
         OLD_GROUP("b", "{grading: custom, grader_flags: own}"),
     "secret/a/1:2|secret/b/1:1",
     " sum inf|secret sum inf|secret/a avg inf stop|secret/b custom inf"},
    {LEGACY SCORING "grading: {on_reject: grade, accept_score: 3, range: 0 9}" ONE_CASE,
     "secret/1:3", " sum 9|secret sum 9"},
};

START_TEST(reads_cases_and_groups)
{
    AUTO(package) package = {0};
    ASSERT_OK(load(&package, layouts[_i].files, PURPOSE_JUDGING, &error));
    assert_cases(package.problem, layouts[_i].cases);
    assert_groups(package.problem, layouts[_i].groups);
}

START_TEST(only_the_root_ignores_samples)
{
    AUTO(package) package = {0};
    ASSERT_OK(
        load(&package,
             LEGACY SCORING ONE_CASE
             "|data/testdata.yaml={on_reject: continue, grader_flags: ignore_sample first_error}",
             PURPOSE_JUDGING, &error));
    const struct group *groups = package.problem->groups.items;
    ck_assert(groups[0].legacy.ignore_sample && !groups[1].legacy.ignore_sample);
    ck_assert_int_eq(groups[1].legacy.verdict_mode, LEGACY_FIRST_ERROR);
}

START_TEST(reads_limits_and_rules)
{
    AUTO(package) package = {0};
    ASSERT_OK(load(&package,
                   CURRENT
                   "type: [interactive, multi-pass]\nallow_file_writing: true\n"
                   "languages: [c, java]\nlimits: {time_limit: 1.5, time_resolution: 0.5, "
                   "memory: 64, output: 2, code: 3, compilation_time: 4, validation_passes: "
                   "5, validation_memory: 6, time_multipliers: {ac_to_time_limit: 7}}"
                   "|output_validator/v.c|include/c/lib.h|data/secret/1.in",
                   PURPOSE_JUDGING, &error));
    const struct problem *problem = package.problem;
    ck_assert(problem->interactive && problem->passes == 5 && !problem->scoring);
    ck_assert_int_eq(problem->limits.cpu_ns, 1500 * NS_PER_MS);
    ck_assert(problem->limits.memory_bytes == 64 * MIB && problem->limits.output_bytes == 2 * MIB);
    ck_assert(problem->code_bytes == 3 * KIB && problem->file_writing == WRITING_ALLOWED);
    ck_assert_int_eq(problem->compile_limits.cpu_ns, 4 * NS_PER_SECOND);
    ck_assert_int_eq(problem->validator_limits.memory_bytes, 6 * MIB);
    ck_assert_int_eq(problem->validator_limits.cpu_ns, 60 * NS_PER_SECOND);
    ck_assert(package.materials.time_rules.accepted_to_limit == 7);
    ck_assert_ptr_null(problem->cases.items->answer_path);
    assert_list(&problem->languages, "c|java");
    assert_files(problem_inclusion(problem, "c"), "lib.h");
}

static const struct {
    const char *files;
    const char *title;
    int64_t limit_ms;
    double multiplier;
    enum file_writing writing;
} headers[] = {
    {CURRENT ONE_CASE, "T", 0, 2, WRITING_FORBIDDEN},
    {DRAFT "name: {sv: Hej, en: Hi}" ONE_CASE, "Hi", 0, 2, WRITING_FORBIDDEN},
    {LEGACY ONE_CASE "|problem_statement/problem.en.tex=\\problemname{ Old }", "Old", 0, 5,
     WRITING_UNSTATED},
    {LEGACY "limits: {time_multiplier: 2.5}" ONE_CASE "|.timelimit=\xef\xbb\xbf"
            "0.5 \r\n",
     "p", 500, 2.5, WRITING_UNSTATED},
    {LEGACY "limits: {time_limit: 3}" ONE_CASE "|.timelimit=4", "p", 3000, 5, WRITING_UNSTATED},
    {ONE_CASE "|domjudge-problem.ini=; note\r\nname = \"A; B\"\r\ntimelimit='2'\r\ncolor=#f00",
     "A; B", 2000, 5, WRITING_UNSTATED},
};

START_TEST(takes_title_and_time_from_where_they_are)
{
    AUTO(package) package = {0};
    ASSERT_OK(load(&package, headers[_i].files, PURPOSE_JUDGING, &error));
    ck_assert_str_eq(package.problem->title, headers[_i].title);
    ck_assert_int_eq(package.problem->limits.cpu_ns, headers[_i].limit_ms * NS_PER_MS);
    ck_assert(package.materials.time_rules.accepted_to_limit == headers[_i].multiplier);
    ck_assert_int_eq(package.problem->file_writing, headers[_i].writing);
}

static const struct {
    const char *files;
    const char *validator;
    const char *args;
} validators[] = {
    {CURRENT ONE_CASE "|output_validator/v.c|output_validator/v.h", "v.c v.h", ""},
    {CURRENT ONE_CASE "|output_validator/inner/v.c", "v.c", ""},
    {DRAFT ONE_CASE "|output_validators/v/v.c|output_validators/.gitkeep", "v.c", ""},
    {LEGACY ONE_CASE "|output_validators/v.c", "", ""},
    {LEGACY "{validation: custom, validator_flags: a b}" ONE_CASE
            "|output_validators/v.cc|../common.h"
            "|output_validators/v.h@../../common.h|output_validators/README.md"
            "|data/testdata.yaml=output_validator_flags: {name: v, flags: c}",
     "v.cc v.h", "a|b|c"},
    {LEGACY "validation: custom" ONE_CASE "|output_validators/build|output_validators/v.c",
     "build v.c", ""},
    {LEGACY "validator_flags: float_tolerance 1" ONE_CASE
            "|data/secret/testdata.yaml=output_validator_flags: float_absolute_tolerance 2",
     "", "float_absolute_tolerance|2|float_relative_tolerance|1"},
    {CURRENT "|data/secret/test_group.yaml=output_validator_args: [case_sensitive]" GROUP("a", ""),
     "", "case_sensitive"},
    {CURRENT ONE_CASE "|data/test_group.yaml=output_validator_args: [case_sensitive]"
                      "|data/secret/1.yaml=output_validator_args: []",
     "", ""},
};

START_TEST(chooses_the_validator_and_its_arguments)
{
    AUTO(package) package = {0};
    ASSERT_OK(load(&package, validators[_i].files, PURPOSE_JUDGING, &error));
    assert_files(&package.problem->output_validator, validators[_i].validator);
    assert_list(&package.problem->cases.items->validator_args, validators[_i].args);
}

START_TEST(reads_what_belongs_to_one_case)
{
    AUTO(package) package = {0};
    ASSERT_OK(load(&package,
                   CURRENT ONE_CASE
                   "|data/secret/1.yaml={args: [a b, c], full_feedback: true, hint: H}"
                   "|data/secret/1.files/sub/x.o|data/secret/2.*|data/secret/2.desc=D\n",
                   PURPOSE_JUDGING, &error));
    const struct test_case *cases = package.problem->cases.items;
    assert_list(&cases[0].args, "a b|c");
    assert_files(&cases[0].files, "sub/x.o");
    ck_assert(cases[0].full_feedback && !cases[1].full_feedback && !cases[0].loose_text);
    ck_assert_str_eq(cases[0].hint, "H");
    ck_assert_str_eq(cases[1].description, "D");
}

START_TEST(replaces_constants_once)
{
    AUTO(package) package = {0};
    AUTO(buffer) text = {0};
    ASSERT_OK(load(&package, CURRENT "constants: {a: '{{b}}', b: {value: 1.50, tex: x}}" ONE_CASE,
                   PURPOSE_JUDGING, &error));
    buffer_append_text(&text, "{{{a}}} {{a.value}} {{b}} {{b.tex}} {{c}}");
    ASSERT_OK(problem_replace_constants(package.problem, &text, KIB, &error));
    ck_assert_str_eq(text.data, "{{{b}}} {{b}} 1.50 x {{c}}");
    ASSERT_FAILS(problem_replace_constants(package.problem, &text, 4, &error), ERROR_INPUT,
                 "larger");
}

START_TEST(notes_what_it_passes_over)
{
    AUTO(package) package = {0};
    ASSERT_OK(load(&package, CURRENT ONE_CASE "|data/secret/2.ans|data/secret/a b.*",
                   PURPOSE_JUDGING, &error));
    assert_cases(package.problem, "secret/1");
    assert_mentions(&package.problem->notes, "data/secret/2.ans was not used");
    assert_mentions(&package.problem->notes, "data/secret/a b.in was not used");
}

START_TEST(lets_an_old_package_keep_keys_for_other_tools)
{
    AUTO(package) package = {0};
    ASSERT_OK(load(&package, LEGACY "difficulty: 3" ONE_CASE, PURPOSE_JUDGING, &error));
    assert_mentions(&package.warnings, "p/problem.yaml:1: unknown key \"difficulty\"");
}

static const struct refusal refusals[] = {
    {LEGACY "a: b: c" ONE_CASE, "p/problem.yaml:1: not valid YAML"},
    {LEGACY "- a" ONE_CASE, "p/problem.yaml:1: expected a map"},
    {LEGACY "problem_format_version: 2031-01" ONE_CASE, "not \"2031-01\""},
    {CURRENT "limit: {}" ONE_CASE,
     "problem.yaml:4: unknown key \"limit\"; did you mean \"limits\"?"},
    {LEGACY "validaton: custom" ONE_CASE, "did you mean \"validation\"?"},
    {LEGACY "time_limit: 3" ONE_CASE, "unknown key \"time_limit\""},
    {CURRENT "limits: {time_limt: 1}" ONE_CASE, "did you mean \"time_limit\"?"},
    {CURRENT "limits: {memory: 0}" ONE_CASE, "memory must be a whole number from 1"},
    {CURRENT "limits: {validation_passes: 3}" ONE_CASE, "needs the type multi-pass"},
    {CURRENT "type: [submit-answer, interactive]|output_validator/v.c" ONE_CASE,
     "an output-only problem cannot be interactive"},
    {CURRENT "type: [scoring, pass-fail]" ONE_CASE, "both pass-fail and scoring"},
    {CURRENT "type: interactive" ONE_CASE, "problem.yaml:4: the problem needs an output validator"},
    {CURRENT "constants: {a: {tex: 1}}" ONE_CASE, "the constant a has no value"},
    {LEGACY "validation: custom" ONE_CASE, "problem.yaml:1: the problem needs an output validator"},
    {LEGACY "validation: custom" ONE_CASE "|output_validators/a.c|output_validators/b.c",
     "holds both a.c and b.c"},
    {LEGACY ONE_CASE "|output_validator/v.c", "p/output_validator: problem.yaml needs"},
    {LEGACY "\nvalidator_flags: case_sensitiv" ONE_CASE, "p/problem.yaml:2: "},
    {LEGACY ONE_CASE "|.timelimit=1,5", "p/.timelimit:1: expected a number"},
    {LEGACY ONE_CASE "|domjudge-problem.ini=\nspecial_run=x",
     "ini:2: special_run is not supported"},
    {LEGACY ONE_CASE "|domjudge-problem.ini=time_limit=1", "did you mean \"timelimit\"?"},
    {CURRENT, "p/data/secret: there are no test cases"},
    {CURRENT "|data/secret/1.in", "p/data/secret/1.in: this input has no answer file"},
    {CURRENT ONE_CASE "|data/secret/2.ans|data/secret/2.in@gone",
     "2.in: the link leads to no file"},
    {LEGACY ONE_CASE "|data/secret/a@.|data/secret/b@.", "a link leads in a circle"},
    {CURRENT ONE_CASE "|data/secret/1.yaml=arg: [1]", "1.yaml:1: unknown key \"arg\""},
    {CURRENT GROUP("a", "max_score: 1"), "max_score needs \"type: scoring\""},
    {CURRENT SCORING GROUP("a", ""), "a pass-fail group needs a max_score"},
    {CURRENT SCORING GROUP("a", "score_aggregation: sum"), "a group in it has no max_score"},
    {CURRENT SCORING GROUP("a", "max_score: 101"), "its groups are worth 101"},
    {CURRENT SCORING GROUP("a", "max_score: 100") ONE_CASE, "both groups and cases"},
    {CURRENT SCORING GROUP("a", "{max_score: 100, require_pass: secret}"), "not an earlier group"},
    {CURRENT SCORING GROUP("a", "max_score: 50") "|data/secret/b/test_group.yaml=max_score: 50",
     "p/data/secret/b: the group has no cases"},
    {CURRENT GROUP("a", "static_validation_score: pass-fail"), "needs a static_validator/"},
    {CURRENT GROUP("a", "static_validation_score: 5") "|static_validator/v.c", "must be pass-fail"},
    {LEGACY SCORING OLD_GROUP("a", "range: 5 1"), "range must be two numbers"},
    {LEGACY SCORING OLD_GROUP("a", "grader_flags: minimum"), "has no flag \"minimum\""},
    {LEGACY SCORING OLD_GROUP("a", "grading: custom"), "p/graders: holds no grader"},
};

START_TEST(refuses_what_it_cannot_judge_rightly)
{
    assert_refused(&refusals[_i]);
}

SUITE("package/kattis")
{
    ADD_TABLE_TEST(reads_cases_and_groups, layouts);
    ADD_TEST(only_the_root_ignores_samples);
    ADD_TEST(reads_limits_and_rules);
    ADD_TABLE_TEST(takes_title_and_time_from_where_they_are, headers);
    ADD_TABLE_TEST(chooses_the_validator_and_its_arguments, validators);
    ADD_TEST(reads_what_belongs_to_one_case);
    ADD_TEST(replaces_constants_once);
    ADD_TEST(notes_what_it_passes_over);
    ADD_TEST(lets_an_old_package_keep_keys_for_other_tools);
    ADD_TABLE_TEST(refuses_what_it_cannot_judge_rightly, refusals);
}
