#include "model/expectation.h"

#include "base/clock.h"
#include "model/materials.h"
#include "tests/harness.h"

/* A result with the VERDICTS of sample/1, secret/a/1 and secret/b/1, where a is worth 40 of 100. */
static struct result make_result(const char *verdicts)
{
    static const char *const names[] = {"sample/1", "secret/a/1", "secret/b/1"};
    AUTO(strlist) codes = {0};
    struct result result = {.verdict = VERDICT_AC};
    strlist_split(&codes, verdicts, " ");
    for (size_t i = 0; i < codes.count && i < COUNT_OF(names); i++) {
        struct case_result test = {.name = xstrdup(names[i]), .judge_message = xstrdup(names[i])};
        ck_assert(verdict_from_code(codes.items[i], &test.verdict));
        ARRAY_PUSH(&result.cases, test);
        if (result.verdict == VERDICT_AC)
            result.verdict = test.verdict;
    }
    result.aggregate_verdict = result.verdict;
    result.score = result.verdict == VERDICT_AC ? 100 : 40;
    ARRAY_PUSH(&result.groups, {.name = xstrdup("secret/a"), .score = 40});
    return result;
}

#define SCORE(least, most) .has_score = true, .min_score = (least), .max_score = (most)

static const struct {
    struct expectation rule;
    const char *scope;
    const char *message;
    const char *verdicts;
    const char *reason; /* null if it is as expected */
} checks[] = {
    {{.permitted = ONLY_AC}, NULL, NULL, "AC AC AC", NULL},
    {{.permitted = ONLY_AC}, NULL, NULL, "AC WA TLE", "secret/a/1 got WA, but R permits only AC"},
    {{.permitted = ONLY_AC}, "secret/a", NULL, "WA AC WA", NULL},
    {{.permitted = ONLY_AC}, "*/b", NULL, "AC AC WA", "secret/b/1 got WA, but R permits only AC"},
    {{.required = ONLY_TLE}, NULL, NULL, "AC WA TLE", NULL},
    {{.required = ONLY_TLE | ONLY_WA},
     "sample",
     NULL,
     "AC WA TLE",
     "no case of sample got WA or TLE, which R requires"},
    {{.required = ONLY_RTE}, NULL, NULL, "AC MLE", NULL},
    {{.required = ONLY_RTE}, NULL, NULL, "AC OLE", NULL},
    {{.required = ONLY_WA}, NULL, NULL, "AC OLE", NULL},
    {{.required = ONLY_WA}, NULL, NULL, "AC MLE", "no case got WA, which R requires"},
    {{.required = ONLY_MLE}, NULL, NULL, "AC RTE", "no case got MLE, which R requires"},
    {{.final = ONLY_WA}, NULL, NULL, "AC WA TLE", NULL},
    {{.final = ONLY_TLE}, NULL, NULL, "AC WA TLE", "it got WA, but R expects TLE"},
    {{.final = ONLY_CE | ONLY_WA}, NULL, NULL, "CE", NULL},
    {{.final = ONLY_CE}, NULL, NULL, "AC", "it got AC, but R expects CE"},
    {{0}, NULL, NULL, "CE", "it does not compile"},
    {{0}, NULL, NULL, "JE", "it could not be judged"},
    {{0}, NULL, "t/b", "AC AC AC", NULL},
    {{0},
     "sample",
     "t/b",
     "AC AC AC",
     "no judge message of sample holds \"t/b\", which R requires"},
    {{SCORE(40.00000001, 40.00000001)}, NULL, NULL, "AC AC WA", NULL},
    {{SCORE(50, 60)}, NULL, NULL, "AC AC WA", "it scored 40, but R expects 50 to 60"},
    {{SCORE(0, 0)}, "secret/*", NULL, "AC", "secret/a scored 40, but R expects 0"},
    {{SCORE(0, 0)}, "other", NULL, "AC", "R expects a score of other, which is no group"},
    {{SCORE(100, 100), .partial = true}, NULL, NULL, "AC AC WA", NULL},
    {{SCORE(100, 100), .partial = true},
     NULL,
     NULL,
     "AC",
     "it scored 100, but R expects a partial score"},
};

START_TEST(says_why_a_result_is_unexpected)
{
    AUTO(expectations) expectations = {0};
    ARRAY_PUSH(&expectations.rules, checks[_i].rule);
    struct expectation *rule = expectations.rules.items;
    rule->origin = xstrdup("R");
    rule->message = xstrdup(checks[_i].message);
    if (checks[_i].scope)
        strlist_add(&rule->scope, checks[_i].scope);

    AUTO(result) result = make_result(checks[_i].verdicts);
    AUTO(strlist) reasons = {0};
    AUTO(strlist) warnings = {0};
    bool met = expectations_check(&expectations, &result, &reasons, &warnings);
    ck_assert_pstr_eq(reasons.count > 0 ? reasons.items[0] : NULL, checks[_i].reason);
    ck_assert(met == !checks[_i].reason && warnings.count == 0);
}

START_TEST(an_advisory_rule_only_warns)
{
    AUTO(expectations) expectations = {0};
    ARRAY_PUSH(&expectations.rules, {xstrdup("R"), .permitted = ONLY_AC, .advisory = true});
    AUTO(result) result = make_result("WA");
    AUTO(strlist) reasons = {0};
    AUTO(strlist) warnings = {0};
    ck_assert(expectations_check(&expectations, &result, &reasons, &warnings));
    ck_assert_uint_eq(warnings.count, 1);
}

static const struct {
    struct expectation rule;
    const char *description;
    bool needs_all;
} summaries[] = {
    {{.permitted = ONLY_AC}, "AC", false},
    {{.permitted = ONLY_AC | ONLY_WA, .required = ONLY_WA}, "WA", true},
    {{.final = ONLY_RTE | ONLY_TLE}, "TLE or RTE", false},
    {{.final = ONLY_AC, .partial = true}, "partial score", false},
    {{0}, "any verdict", false},
};

START_TEST(sums_up_the_rules)
{
    AUTO(expectations) expectations = {0};
    ARRAY_PUSH(&expectations.rules, summaries[_i].rule);
    AUTO_FREE char *description = expectations_describe(&expectations);
    ck_assert_str_eq(description, summaries[_i].description);
    ck_assert(expectations_need_all_cases(&expectations) == summaries[_i].needs_all);
}

static const struct {
    double multiplier;
    int64_t resolution_ms, slowest_ms, limit_ms;
} limits[] = {
    {5, 1000, 0, 1000},
    {5, 1000, 200, 1000},
    {5, 1000, 201, 2000},
    {1.1, 100, 1000, 1100},
};

START_TEST(derives_a_time_limit)
{
    struct time_rules rules = {limits[_i].multiplier, 2, limits[_i].resolution_ms * NS_PER_MS};
    ck_assert_int_eq(time_rules_limit_ns(&rules, limits[_i].slowest_ms * NS_PER_MS),
                     limits[_i].limit_ms * NS_PER_MS);
}

SUITE("model/expectation")
{
    ADD_TABLE_TEST(says_why_a_result_is_unexpected, checks);
    ADD_TEST(an_advisory_rule_only_warns);
    ADD_TABLE_TEST(sums_up_the_rules, summaries);
    ADD_TABLE_TEST(derives_a_time_limit, limits);
}
