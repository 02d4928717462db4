/* Keys and file names that are nearly right. */
#include "tests/package/fixture.h"

#define MEANT(wrong, right) "unknown key \"" wrong "\"; did you mean \"" right "\"?"
#define GROUP ONE_CASE "|data/secret/test_group.yaml="
#define OLD_GROUP ONE_CASE "|output_validators/v.c|input_validators/v.c|data/secret/testdata.yaml="
#define RULES CURRENT ONE_CASE "|submissions/accepted/a.c|submissions/submissions.yaml="

enum outcome {
    REFUSED,
    NOTED,    /* in every result, and by verify */
    REPORTED, /* by verify alone */
};

static const struct {
    const char *files;
    enum outcome outcome;
    const char *message;
} slips[] = {
    {CURRENT "limts: {}" ONE_CASE, REFUSED, MEANT("limts", "limits")},
    {CURRENT "limits: {Memory: 1}" ONE_CASE, REFUSED, MEANT("Memory", "memory")},
    {CURRENT "limits:\ntime_limit: 1" ONE_CASE, REFUSED, "it belongs under limits"},
    {LEGACY "memory: 1" ONE_CASE, REFUSED, "it belongs under limits"},
    {CURRENT "limits: {time_multipliers: {ac_to_timelimit: 2}}" ONE_CASE, REFUSED,
     MEANT("ac_to_timelimit", "ac_to_time_limit")},
    {DRAFT "validation: {interactiv: true}" ONE_CASE, REFUSED, MEANT("interactiv", "interactive")},
    {DRAFT "validation: {scorng: false}" ONE_CASE, REPORTED, MEANT("scorng", "scoring")},
    {LEGACY "grading: {objectiv: min}" ONE_CASE, REFUSED, MEANT("objectiv", "objective")},
    {LEGACY "autor: A" ONE_CASE, NOTED, "problem.yaml:1: " MEANT("autor", "author")},
    {CURRENT "credits: {autors: A}" ONE_CASE, REPORTED, MEANT("autors", "authors")},
    {CURRENT "credits: {translators: {da: [{emial: a}]}}" ONE_CASE, REPORTED,
     MEANT("emial", "email")},
    {CURRENT "source: [A, {ulr: b}]" ONE_CASE, REPORTED, MEANT("ulr", "url")},
    {CURRENT GROUP "maxscore: 1", REFUSED, MEANT("maxscore", "max_score")},
    {DRAFT SCORING GROUP "scoring: {agregation: sum}", REFUSED, MEANT("agregation", "aggregation")},
    {CURRENT ONE_CASE "|data/secret/1.yaml=hnit: a", REFUSED, MEANT("hnit", "hint")},
    {LEGACY "validation: custom" OLD_GROUP "output_validator_flags: {name: v, flag: a}", NOTED,
     "data/secret/testdata.yaml:1: " MEANT("flag", "flags")},
    {LEGACY OLD_GROUP "input_validator_flags: {nme: v, flags: a}", NOTED, MEANT("nme", "name")},
    {"1.*|judge.yaml=repeat: {runs: 2, case: '1'}", REFUSED, MEANT("case", "cases")},
    {"1.*|judge.yaml=repeat: {runs: 2, languages: {python: 1}}", NOTED, MEANT("python", "python3")},
    {"1.*|judge.yaml=function: {retruns: int}", REFUSED, MEANT("retruns", "returns")},
    {RULES "acepted: {}", REPORTED, "matches no submission; did you mean \"accepted\"?"},
    {RULES "accepted: {permited: AC}", REPORTED, MEANT("permited", "permitted")},
    {RULES "accepted: {authors: {nmae: A}}", REPORTED, MEANT("nmae", "name")},

    {"problem.yml" ONE_CASE, NOTED, "not read; did you mean problem.yaml?"},
    {"1.*|Judge.yaml", NOTED, "not read; did you mean judge.yaml?"},
    {"1.*|judge.yaml.txt", NOTED, "not read; did you mean judge.yaml?"},
    {CURRENT ONE_CASE "|data/secret/test-group.yaml", NOTED, "did you mean test_group.yaml?"},
    {CURRENT ONE_CASE "|data/secret/1.yml", NOTED, "not read; did you mean 1.yaml?"},
};

START_TEST(names_what_was_meant)
{
    AUTO(package) package = {0};
    AUTO(error) refusal = {0};
    setenv("XDG_CONFIG_HOME", "/nonexistent", 1);
    int status = load(&package, slips[_i].files, PURPOSE_FULL, &refusal);
    ck_assert_msg((status < 0) == (slips[_i].outcome == REFUSED), "%s", refusal.message);
    strlist_add_all(&package.faults, &package.warnings);
    assert_mentions(&package.faults, slips[_i].message);
    if (slips[_i].outcome == NOTED)
        assert_mentions(&package.problem->notes, slips[_i].message);
    if (slips[_i].outcome == REPORTED)
        assert_list(&package.problem->notes, "");
}

START_TEST(says_nothing_of_what_is_right)
{
    AUTO(package) package = {0};
    ASSERT_OK(load(&package,
                   CURRENT "source: {name: A, url: b}\n"
                           "credits: {authors: [A, {name: B}], translators: {da: {name: C}}}"
                           "|problem.yml|generators.yaml|statement/problem.en.md" ONE_CASE
                           "|data/secret/1.yaml|data/sample/1.*",
                   PURPOSE_JUDGING, &error));
    assert_list(&package.warnings, "");
    assert_list(&package.problem->notes, "");
}

SUITE("package/spelling")
{
    ADD_TABLE_TEST(names_what_was_meant, slips);
    ADD_TEST(says_nothing_of_what_is_right);
}
