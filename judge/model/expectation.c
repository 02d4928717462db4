/* Checking results against what a package expects. */
#include "model/expectation.h"

#include <fnmatch.h>
#include <string.h>

/* Scores are sums of fractions, and packages state them to a few decimals. */
static const double score_tolerance = 1e-6;

void expectation_release(struct expectation *rule)
{
    free(rule->origin);
    strlist_release(&rule->scope);
    free(rule->message);
    *rule = (struct expectation){0};
}

void expectations_release(struct expectations *expectations)
{
    ARRAY_EACH (rule, &expectations->rules)
        expectation_release(rule);
    ARRAY_RELEASE(&expectations->rules);
}

static bool in_scope(const struct expectation *rule, const char *name, int flags)
{
    ARRAY_EACH (pattern, &rule->scope) {
        if (fnmatch(*pattern, name, FNM_PATHNAME | flags) == 0)
            return true;
    }
    return false;
}

bool expectation_covers(const struct expectation *rule, const char *case_name)
{
    return rule->scope.count == 0 || in_scope(rule, case_name, FNM_LEADING_DIR);
}

bool expectations_need_all_cases(const struct expectations *expectations)
{
    ARRAY_EACH (rule, &expectations->rules) {
        bool first_failure_decides = rule->permitted == ONLY_AC && rule->scope.count == 0;
        if (!rule->final_suffices &&
            (rule->required || rule->message || (rule->permitted && !first_failure_decides)))
            return true;
    }
    return false;
}

static bool set_has(unsigned set, enum verdict verdict)
{
    unsigned counts_as = VERDICT_BIT(verdict);
    if (verdict == VERDICT_MLE)
        counts_as |= ONLY_RTE;
    if (verdict == VERDICT_OLE)
        counts_as |= ONLY_RTE | ONLY_WA;
    return (set & counts_as) != 0;
}

bool expectations_want_all_cases(const struct expectations *expectations,
                                 const struct result *result)
{
    ARRAY_EACH (rule, &expectations->rules) {
        if (rule->final_suffices && result->cases.count > 0 && result->verdict != VERDICT_JE &&
            result->cases.count < result->chosen_cases &&
            !set_has(rule->final, result->aggregate_verdict))
            return true;
    }
    return false;
}

static char *set_describe(unsigned set)
{
    AUTO(strlist) codes = {0};
    for (enum verdict verdict = VERDICT_AC; verdict <= VERDICT_JE; verdict++) {
        if (set & VERDICT_BIT(verdict))
            strlist_add(&codes, verdict_code(verdict));
    }
    return strlist_join(&codes, " or ");
}

char *expectations_describe(const struct expectations *expectations)
{
    unsigned narrowest = 0;
    ARRAY_EACH (rule, &expectations->rules) {
        if (rule->partial)
            return xstrdup("partial score");
        unsigned set = rule->final | rule->required;
        if (!set)
            set = rule->permitted;
        bool narrower = !narrowest || __builtin_popcount(set) < __builtin_popcount(narrowest);
        if (set && narrower && rule->scope.count == 0 && !rule->advisory)
            narrowest = set;
    }
    return narrowest ? set_describe(narrowest) : xstrdup("any verdict");
}

static void check_permitted(const struct expectation *rule, const struct result *result,
                            struct strlist *breaches)
{
    ARRAY_EACH (test, &result->cases) {
        if (set_has(rule->permitted, test->verdict) || !expectation_covers(rule, test->name))
            continue;
        AUTO_FREE char *permitted = set_describe(rule->permitted);
        strlist_addf(breaches, "%s got %s, but %s permits only %s", test->name,
                     verdict_code(test->verdict), rule->origin, permitted);
        return;
    }
}

static void check_some_case(const struct expectation *rule, const struct result *result,
                            struct strlist *breaches)
{
    bool has_verdict = !rule->required;
    bool has_message = !rule->message;
    ARRAY_EACH (test, &result->cases) {
        if (!expectation_covers(rule, test->name))
            continue;
        has_verdict |= set_has(rule->required, test->partly_right ? VERDICT_WA : test->verdict);
        has_message |=
            rule->message && test->judge_message && strstr(test->judge_message, rule->message);
    }
    AUTO_FREE char *scope = strlist_join(&rule->scope, ", ");
    AUTO_FREE char *required = set_describe(rule->required);
    const char *of = *scope ? " of " : "";
    if (!has_verdict)
        strlist_addf(breaches, "no case%s%s got %s, which %s requires", of, scope, required,
                     rule->origin);
    if (!has_message)
        strlist_addf(breaches, "no judge message%s%s holds \"%s\", which %s requires", of, scope,
                     rule->message, rule->origin);
}

static void check_score(const struct expectation *rule, const char *whose, double score,
                        struct strlist *breaches)
{
    double slack = score_tolerance * fmax(1, fabs(score));
    bool within = score >= rule->min_score - slack && score <= rule->max_score + slack;
    if (!isnan(score) && within != rule->partial)
        return;
    AUTO_FREE char *actual = isnan(score) ? xstrdup("nothing") : xasprintf("%.10g", score);
    AUTO_FREE char *wanted = rule->partial ? xstrdup("a partial score")
                             : rule->min_score < rule->max_score
                                 ? xasprintf("%.10g to %.10g", rule->min_score, rule->max_score)
                                 : xasprintf("%.10g", rule->min_score);
    strlist_addf(breaches, "%s scored %s, but %s expects %s", whose, actual, rule->origin, wanted);
}

static void check_scores(const struct expectation *rule, const struct result *result,
                         struct strlist *breaches)
{
    if (rule->scope.count == 0) {
        check_score(rule, "it", result->score, breaches);
        return;
    }
    bool found = false;
    ARRAY_EACH (group, &result->groups) {
        if (in_scope(rule, group->name, 0)) {
            check_score(rule, group->name, group->score, breaches);
            found = true;
        }
    }
    if (!found)
        strlist_addf(breaches, "%s expects a score of %s, which is no group", rule->origin,
                     rule->scope.items[0]);
}

static bool cases_make_up(const struct expectation *rule, const struct result *result)
{
    AUTO(strlist) breaches = {0};
    if (rule->permitted)
        check_permitted(rule, result, &breaches);
    check_some_case(rule, result, &breaches);
    return breaches.count == 0;
}

static void check_rule(const struct expectation *rule, const struct result *result,
                       struct strlist *breaches)
{
    bool final_holds = !rule->final || set_has(rule->final, result->aggregate_verdict);
    if (rule->final_suffices && (final_holds || cases_make_up(rule, result)))
        return;
    if (!final_holds) {
        AUTO_FREE char *wanted = set_describe(rule->final);
        strlist_addf(breaches, "it got %s, but %s expects %s",
                     verdict_code(result->aggregate_verdict), rule->origin, wanted);
        return;
    }
    if (rule->permitted)
        check_permitted(rule, result, breaches);
    if (rule->required || rule->message)
        check_some_case(rule, result, breaches);
    if (rule->has_score)
        check_scores(rule, result, breaches);
    ARRAY_EACH (check, &result->checks.all) {
        if (rule->passes_checks && !check->passed)
            strlist_addf(breaches, "it fails the check \"%s\"%s%s", check->name,
                         check->message ? ": " : "", check->message ? check->message : "");
    }
}

static bool may_fail_to_compile(const struct expectations *expectations)
{
    ARRAY_EACH (rule, &expectations->rules) {
        if (rule->final & ONLY_CE)
            return true;
    }
    return false;
}

bool expectations_check(const struct expectations *expectations, const struct result *result,
                        struct strlist *reasons, struct strlist *warnings)
{
    size_t known_reasons = reasons->count;
    if (result->verdict == VERDICT_JE || result->verdict == VERDICT_NONE) {
        strlist_add(reasons, "it could not be judged");
    } else if (result->verdict == VERDICT_CE) {
        if (!may_fail_to_compile(expectations))
            strlist_add(reasons, "it does not compile");
    } else {
        ARRAY_EACH (rule, &expectations->rules)
            check_rule(rule, result, rule->advisory ? warnings : reasons);
    }
    return reasons->count == known_reasons;
}
