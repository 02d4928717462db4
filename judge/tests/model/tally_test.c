/* The rules of scoring, through the tally. */
#include "model/tally.h"

#include <string.h>

#include "base/text.h"
#include "package/package.h"
#include "tests/harness.h"

#define OF_GROUP "group: "

/* A problem is written as its root group: "[ SETTING... PART... ]". A part is a group, whose first
 * word is its name, or a case, which is written as the verdict that it gets. After a verdict, "=3"
 * is an award of a score and "*0.5" of a multiplier; a "?" before it means that the case is not
 * chosen. Cases are named by their index, and those in the group "sample" are samples.
 *
 * A result is written "VERDICT/AGGREGATE SCORE/MAX | GROUP VERDICT SCORE ... | CASE=SCORE ...". */
struct scenario {
    const char *setup; /* any of "legacy", "polygon", "percent", "scoring" and "all" */
    const char *problem;
    const char *result;
    const char *message; /* of the result, or after OF_GROUP of the last group */
};

static const struct scenario scenarios[] = {
    /* Pass-fail */
    {"", "[ stop AC AC ]", "AC/AC 100/100 | | 0 1", NULL},
    {"", "[ stop AC TLE WA ]", "TLE/TLE 0/100 | | 0 1", "1: remark 1"},
    {"all", "[ stop AC TLE WA ]", "TLE/TLE 0/100 | | 0 1 2", "1: remark 1"},
    {"", "[ stop [ sample WA ] [ secret AC ] ]", "WA/WA 0/100 | sample WA 0 secret - 0 | 0",
     OF_GROUP "not run: sample failed"},
    {"", "[ stop [ sample ] [ secret AC=5 ] ]", "AC/AC 100/100 | sample - 0 secret AC 100 | 0",
     OF_GROUP "remark 0"},
    {"", "[ stop [ sample AC ] [ secret ?AC ] ]", "AC/AC nan/100 | sample AC 0 secret - nan | 0",
     OF_GROUP "not run: none of its cases was chosen"},
    {"", "[ stop ?AC ]", "-/- nan/100 | |", NULL},
    {"", "[ ]", "-/- nan/100 | |", NULL},
    {"all", "[ [ a WA JE AC ] [ b AC ] ]", "JE/JE nan/100 | a JE nan b - nan | 0 1", "1: remark 1"},

    /* 2025-09 */
    {"scoring", "[ sum max=100 [ sample WA=1 AC=7 ] [ secret sum max=100 AC WA AC*0.5 AC=5 ] ]",
     "WA/WA 42.5/100 | sample WA 0 secret WA 42.5 | 0 1 2=25 3=0 4=12.5 5=5", "0: remark 0"},
    {"scoring", "[ min max=100 [ sample WA ] [ secret min max=100 AC AC=30 AC*0.5 ] ]",
     "WA/WA 30/100 | sample WA 0 secret AC 30 | 0 1=100 2=30 3=50", "0: remark 0"},
    {"scoring", "[ sum max=100 [ a max=60 stop AC RTE AC ] [ b max=40 AC ] ]",
     "RTE/RTE 40/100 | a RTE 0 b AC 40 | 0 1 3", "1: remark 1"},
    {"scoring", "[ sum [ a sum AC=1.5 AC=2 ] ]", "AC/AC 3.5/inf | a AC 3.5 | 0=1.5 1=2", NULL},
    {"scoring", "[ sum max=10 [ a sum max=10 AC RTE=5 ] ]", "RTE/RTE 5/10 | a RTE 5 | 0=5 1=0",
     "1: remark 1"},
    {"scoring", "[ min max=9 stop [ a sum max=8 AC WA ] [ b max=9 AC ] ]",
     "WA/WA 4/9 | a WA 4 b AC 9 | 0=4 1=0 2", "1: remark 1"},
    {"scoring", "[ min max=9 stop [ a sum max=9 WA ] [ b max=9 AC ] ]",
     "WA/WA 0/9 | a WA 0 b - 0 | 0=0", "0: remark 0"},
    {"scoring all", "[ sum max=9 stop AC WA AC ]", "WA/WA 3/9 | | 0=3 1=0 2=0", "1: remark 1"},

    /* require_pass */
    {"scoring", "[ sum max=9 [ a max=4 AC ] [ b max=5 needs=1 AC AC ] ]",
     "AC/AC 9/9 | a AC 4 b AC 5 | 0 1 2", NULL},
    {"scoring", "[ sum max=9 [ a max=1 WA ] [ b max=3 needs=1 AC ] [ c max=5 needs=2 AC ] ]",
     "WA/WA 0/9 | a WA 0 b - 0 c - 0 | 0", OF_GROUP "not run: b has to pass first"},
    {"scoring all", "[ sum max=9 [ a max=4 WA ] [ b sum max=5 needs=1 AC ] ]",
     "WA/WA 0/9 | a WA 0 b AC 0 | 0 1=0", OF_GROUP "not counted: a has to pass first"},
    {"scoring", "[ sum max=9 [ sample WA ] [ secret sum max=9 needs=1 [ a max=9 AC ] ] ]",
     "WA/WA 0/9 | sample WA 0 secret - 0 a - 0 | 0", OF_GROUP "not run: sample has to pass first"},
    {"scoring", "[ sum max=9 [ a max=4 ?WA ] [ b max=5 needs=1 AC ] ]",
     "AC/AC nan/9 | a - nan b AC 5 | 1", NULL},

    /* Judge errors */
    {"scoring", "[ sum AC ]", "JE/JE nan/inf | | 0",
     "0: the validator gave no score, and the case has no maximum"},
    {"scoring", "[ sum AC*1 ]", "JE/JE nan/inf | | 0",
     "0: the validator gave a score multiplier, but the case has no maximum"},
    {"scoring", "[ sum max=9 WA=0 ]", "JE/JE nan/9 | | 0",
     "0: the validator gave a score to an output that it rejected"},
    {"scoring", "[ max=9 AC=9 AC ]", "JE/JE nan/9 | | 0",
     "0: the validator gave a score in a pass-fail group"},
    {"scoring", "[ sum max=9 AC=9.001 ]", "JE/JE nan/9 | | 0",
     "0: the validator's score 9.001 exceeds the maximum of 9"},
    {"scoring", "[ sum max=9 AC=-1 ]", "JE/JE nan/9 | | 0",
     "0: the validator's score -1 is negative or not finite"},
    {"scoring", "[ sum AC=inf ]", "JE/JE nan/inf | | 0",
     "0: the validator's score inf is negative or not finite"},
    {"scoring", "[ sum max=9 AC*1.5 ]", "JE/JE nan/9 | | 0",
     "0: the validator's score multiplier 1.5 is not from 0 to 1"},
    {"scoring", "[ sum max=9 [ s sum max=9 [ a max=5 AC ] [ b max=5 AC ] ] ]",
     "JE/JE nan/9 | s JE nan a AC nan b AC nan | 0 1", "s: the score 10 exceeds the maximum of 9"},

    /* Polygon */
    {"polygon scoring", "[ sum [ a max=4 AC=4 ] [ b sum AC AC=2 ] ]",
     "AC/AC 6/inf | a AC 4 b AC 2 | 0 1=0 2=2", NULL},
    {"polygon scoring", "[ sum [ a max=4 AC=1 ] ]", "WA/WA 0/inf | a WA 0 | 0",
     "0: only partly right, and its group is all or nothing"},
    {"polygon scoring percent", "[ sum [ a max=4 AC=100 ] [ b sum max=8 AC=50 AC=100 ] ]",
     "AC/AC 10/inf | a AC 4 b AC 6 | 0 1=2 2=4", NULL},
    {"polygon scoring percent", "[ sum [ a max=4 AC=50 AC=75 AC ] ]",
     "AC/AC 2/inf | a AC 2 | 0 1 2", NULL},
    {"polygon scoring percent",
     "[ sum [ a max=4 AC=50 ] [ b max=8 needs=1 AC ] [ c sum max=16 needs=2 AC AC=25 ] ]",
     "AC/AC 12/inf | a AC 2 b AC 4 c AC 6 | 0 1 2=4 3=2", NULL},
    {"polygon scoring percent", "[ sum [ a sum max=8 AC AC=25 ] [ b max=20 needs=1 AC=50 ] ]",
     "AC/AC 10/inf | a AC 5 b AC 5 | 0=4 1=1 2", NULL},
    {"scoring", "[ sum [ a sum max=8 AC*0.5 ] [ b max=20 needs=1 AC ] ]",
     "AC/AC 24/inf | a AC 4 b AC 20 | 0=4 1", NULL},

    /* Legacy */
    {"legacy", "[ sum stop [ sample sum AC ] [ secret sum WA TLE RTE MLE ] ]",
     "WA/RTE 0/100 | sample AC 0 secret RTE 0 | 0 1 2 3 4", "1: remark 1"},
    {"legacy", "[ sum first_error OLE RTE ]", "OLE/OLE 0/100 | | 0 1", "0: remark 0"},
    {"legacy scoring", "[ sum accept=2 [ sample sum accept=1 AC ] AC AC=0.5 ]",
     "AC/AC 3.5/inf | sample AC 1 | 0=1 1=2 2=0.5", NULL},
    {"legacy scoring", "[ avg always_accept accept=8 reject=-2 AC WA=5 ]",
     "WA/AC 3/inf | | 0=8 1=-2", "1: remark 1"},
    {"legacy scoring", "[ most any_accepted WA AC=3 AC=2 ]", "WA/AC 3/inf | | 0=0 1=3 2=2",
     "0: remark 0"},
    {"legacy scoring", "[ most any_accepted WA TLE ]", "WA/TLE 0/inf | | 0=0 1=0", "0: remark 0"},
    {"legacy scoring",
     "[ sum ignore_sample [ sample sum WA AC=9 ] [ secret sum ignore_sample AC=1 AC=2 ] ]",
     "WA/AC 3/inf | sample WA 9 secret AC 3 | 0=0 1=9 2=1 3=2", "0: remark 0"},
    {"legacy scoring", "[ sum always_accept [ a sum stop AC=4 WA AC=1 ] [ b min AC=2 AC=3 ] ]",
     "WA/AC 6/inf | a WA 4 b AC 2 | 0=4 1=0 3=2 4=3", "1: remark 1"},
    {"legacy scoring all", "[ avg always_accept stop AC=4 WA AC=7 ]", "WA/AC 2/inf | | 0=4 1=0 2=0",
     "1: remark 1"},
    {"legacy scoring", "[ sum AC=4 WA ]", "WA/WA 0/inf | | 0=4 1=0", "1: remark 1"},
    {"legacy scoring", "[ sum max=1 AC=0.5000002 AC=0.5 ]", "AC/AC 1/1 | | 0=0.5 1=0.5", NULL},
    {"legacy scoring", "[ sum max=1 AC=2 ]", "JE/JE nan/1 | | 0=2",
     "the whole problem: the score 2 exceeds the maximum of 1"},
    {"legacy scoring", "[ sum [ a sum least=2 AC=1 ] ]", "JE/JE nan/inf | a JE nan | 0=1",
     "a: the score 1 is below the minimum of 2"},
    {"legacy scoring", "[ sum always_accept [ a sum least=2 WA ] ]", "WA/AC 0/inf | a WA 0 | 0=0",
     "0: remark 0"},

    /* Custom graders; see multiply */
    {"legacy scoring", "[ custom [ a custom reject=2 AC=3 WA ] AC=7 ]",
     "WA/AC 42/inf | a AC 6 | 0=3 1=2 2=7", "1: remark 1"},
    {"legacy scoring", "[ sum [ a custom AC=0 ] AC=1 ]", "JE/JE nan/inf | a JE nan | 0=0",
     "a: the grader crashed"},
    {"legacy scoring", "[ custom AC=0 ?AC ]", "AC/AC nan/inf | | 0=0", NULL},
};

struct fixture {
    struct problem problem;
    ARRAY(struct case_result) outcomes;
    ARRAY(bool) chosen;
    struct result result;
};

static void fixture_release(struct fixture *fixture)
{
    problem_release(&fixture->problem);
    ARRAY_RELEASE(&fixture->outcomes);
    ARRAY_RELEASE(&fixture->chosen);
    result_release(&fixture->result);
}

static bool read_value(const char *word, const char *prefix, double *value)
{
    if (!text_starts_with(word, prefix))
        return false;
    *value = strtod(word + strlen(prefix), NULL);
    return true;
}

static bool read_setting(struct group *group, const char *word)
{
    static const char *const aggregations[] = {
        [AGGREGATE_SUM] = "sum",     [AGGREGATE_MIN] = "min",       [AGGREGATE_MAX] = "most",
        [AGGREGATE_AVERAGE] = "avg", [AGGREGATE_CUSTOM] = "custom",
    };
    if (*word < 'a')
        return false;
    for (size_t i = 0; i < COUNT_OF(aggregations); i++) {
        if (text_equal(word, aggregations[i]))
            group->aggregation = (enum aggregation)i;
    }
    group->stop_on_reject |= text_equal(word, "stop");
    group->legacy.ignore_sample |= text_equal(word, "ignore_sample");
    group->legacy.accept_if_any_accepted |= text_equal(word, "any_accepted");
    if (text_equal(word, "first_error"))
        group->legacy.verdict_mode = LEGACY_FIRST_ERROR;
    if (text_equal(word, "always_accept"))
        group->legacy.verdict_mode = LEGACY_ALWAYS_ACCEPT;
    read_value(word, "max=", &group->max_score);
    read_value(word, "least=", &group->legacy.min_score);
    read_value(word, "accept=", &group->legacy.accept_score);
    read_value(word, "reject=", &group->legacy.reject_score);
    double required;
    if (read_value(word, "needs=", &required))
        ARRAY_PUSH(&group->required, (size_t)required);
    return true;
}

static void read_case(struct fixture *fixture, size_t group, const char *word)
{
    struct problem *problem = &fixture->problem;
    bool sample = text_equal(problem->groups.items[group].name, "sample");
    ARRAY_PUSH(&problem->cases,
               {.name = xasprintf("%zu", problem->cases.count), .group = group, .sample = sample});
    ARRAY_PUSH(&fixture->chosen, *word != '?');
    word += *word == '?';

    struct case_result outcome = {0};
    size_t length = strcspn(word, "=*");
    AUTO_FREE char *code = xstrndup(word, length);
    if (!verdict_from_code(code, &outcome.verdict))
        ck_abort_msg("%s is no verdict", code);
    if (read_value(word + length, "=", &outcome.award.value))
        outcome.award.kind = AWARD_SCORE;
    if (read_value(word + length, "*", &outcome.award.value))
        outcome.award.kind = AWARD_MULTIPLIER;
    ARRAY_PUSH(&fixture->outcomes, outcome);
}

/* Reads from after a "[" up to its "]", and returns the word after that. */
static char **read_group(struct fixture *fixture, size_t parent, char **word)
{
    struct problem *problem = &fixture->problem;
    size_t index = problem->groups.count;
    ARRAY_PUSH(&problem->groups, {.name = xstrdup(parent == NO_GROUP ? "" : *word++),
                                  .parent = parent,
                                  .first_case = problem->cases.count,
                                  .max_score = INFINITY,
                                  .legacy.min_score = -INFINITY});
    while (!text_equal(*word, "]")) {
        const char *part = *word++;
        if (text_equal(part, "["))
            word = read_group(fixture, index, word);
        else if (!read_setting(&problem->groups.items[index], part))
            read_case(fixture, index, part);
    }
    problem->groups.items[index].end_case = problem->cases.count;
    return word + 1;
}

static void fixture_init(struct fixture *fixture, const char *setup, const char *text)
{
    *fixture = (struct fixture){.problem = {.format = FORMAT_2025_09}};
    struct problem *problem = &fixture->problem;
    problem->scoring = strstr(setup, "scoring");
    problem->points_are_percent = strstr(setup, "percent");
    if (strstr(setup, "legacy"))
        problem->format = FORMAT_LEGACY;
    if (strstr(setup, "polygon"))
        problem->format = FORMAT_POLYGON;
    problem->rules = package_format_rules[problem->format];

    AUTO(strlist) words = {0};
    strlist_split(&words, text, " ");
    read_group(fixture, NO_GROUP, words.items + 1);
    ARRAY_EACH (item, &problem->cases) {
        const struct group *group = &problem->groups.items[item->group];
        item->max_score = group->max_score;
        if (group->aggregation == AGGREGATE_SUM)
            item->max_score /= (double)(group->end_case - group->first_case);
    }
}

/* A grader that accepts, with the product of the scores. It fails where that is 0. */
static int multiply(void *context, const struct group *group, const struct grade *parts,
                    size_t count, struct grade *outcome, struct error *error)
{
    ck_assert(context && group->aggregation == AGGREGATE_CUSTOM);
    *outcome = (struct grade){VERDICT_AC, 1};
    for (size_t i = 0; i < count; i++)
        outcome->score *= parts[i].score;
    return outcome->score == 0 ? error_system(error, "the grader crashed") : 0;
}

static void judge(struct fixture *fixture, bool all)
{
    struct tally_options options = {.chosen = fixture->chosen.items, .all = all};
    struct tally *tally = tally_new(&fixture->problem, &options, &fixture->result);
    for (size_t next; (next = tally_next(tally)) < fixture->outcomes.count;) {
        struct case_result outcome = fixture->outcomes.items[next];
        outcome.message = xasprintf("remark %zu", next);
        outcome.evidence = xcalloc(1, sizeof *outcome.evidence);
        tally_add_take(tally, &outcome, multiply, fixture);
    }
    tally_finish(tally);
    tally_free(tally);
}

static char *describe(const struct result *result)
{
    struct buffer text = {0};
    buffer_printf(&text, "%s/%s %g/%g |", verdict_code(result->verdict),
                  verdict_code(result->aggregate_verdict), result->score, result->max_score);
    ARRAY_EACH (group, &result->groups)
        buffer_printf(&text, " %s %s %g", group->name, verdict_code(group->verdict), group->score);
    buffer_append_text(&text, " |");
    ARRAY_EACH (item, &result->cases) {
        buffer_printf(&text, " %s", item->name);
        if (!isnan(item->score))
            buffer_printf(&text, "=%g", item->score);
    }
    return buffer_take(&text);
}

START_TEST(applies_the_rules)
{
    const struct scenario *scenario = &scenarios[_i];
    AUTO(fixture) fixture;
    fixture_init(&fixture, scenario->setup, scenario->problem);
    judge(&fixture, strstr(scenario->setup, "all"));

    const struct result *result = &fixture.result;
    AUTO_FREE char *description = describe(result);
    ck_assert_str_eq(description, scenario->result);
    ck_assert_int_eq(result->complete, !strchr(scenario->problem, '?'));
    if (scenario->message && text_starts_with(scenario->message, OF_GROUP))
        ck_assert_pstr_eq(ARRAY_LAST(&result->groups)->message,
                          scenario->message + strlen(OF_GROUP));
    else
        ck_assert_pstr_eq(result->message, scenario->message);
    ARRAY_EACH (item, &result->cases)
        ck_assert_int_eq(item->evidence != NULL, item == result_failure(result));

    /* `all` changes no score. */
    AUTO(fixture) other;
    fixture_init(&other, scenario->setup, scenario->problem);
    judge(&other, !strstr(scenario->setup, "all"));
    ck_assert(isnan(result->score) ? isnan(other.result.score)
                                   : other.result.score == result->score);
    ck_assert_int_eq(other.result.aggregate_verdict, result->aggregate_verdict);
}

static const size_t case_counts[] = {3, 7, 11, 49, 100003};

START_TEST(sums_shares_to_exactly_the_maximum)
{
    AUTO(buffer) text = {0};
    buffer_append_text(&text, "[ sum max=100");
    for (size_t i = 0; i < case_counts[_i]; i++)
        buffer_append_text(&text, " AC");
    buffer_append_text(&text, " ]");
    AUTO(fixture) fixture;
    fixture_init(&fixture, "scoring", text.data);
    judge(&fixture, false);
    ck_assert_double_eq(fixture.result.score, 100);
    ck_assert_uint_eq(fixture.result.chosen_cases, case_counts[_i]);
}

static const struct {
    enum verdict verdict;
    const char *problem;
    const char *result;
} refusals[] = {
    {VERDICT_CE, "[ sum max=9 [ a max=9 AC ] ]", "CE/CE 0/9 | a - 0 |"},
    {VERDICT_CE, "[ sum max=9 [ a max=9 AC ?AC ] ]", "CE/CE nan/9 | a - nan |"},
    {VERDICT_JE, "[ sum max=9 [ a max=9 AC ] ]", "JE/JE nan/9 | a - nan |"},
};

START_TEST(refuses_a_submission)
{
    AUTO(fixture) fixture;
    fixture_init(&fixture, "scoring", refusals[_i].problem);
    struct tally_options options = {.chosen = fixture.chosen.items};
    tally_refuse(&fixture.problem, &options, refusals[_i].verdict, "why", &fixture.result);
    AUTO_FREE char *description = describe(&fixture.result);
    ck_assert_str_eq(description, refusals[_i].result);
    ck_assert_str_eq(fixture.result.message, "why");
    ck_assert_uint_eq(fixture.result.chosen_cases, 1);
}

SUITE("model/tally")
{
    ADD_TABLE_TEST(applies_the_rules, scenarios);
    ADD_TABLE_TEST(sums_shares_to_exactly_the_maximum, case_counts);
    ADD_TABLE_TEST(refuses_a_submission, refusals);
}
