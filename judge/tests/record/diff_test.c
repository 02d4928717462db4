/* What counts as a change, and what as a regression. */
#include "base/text.h"
#include "record/diff.h"
#include "tests/harness.h"

/* In these records ' stands for ". */
#define RESULT(verdict, fields)                                                           \
    "{'schema':1,'type':'result','problem':'p','limits':{'cpu_ms':1000},'complete':true," \
    "'verdict':'" #verdict "'" fields "}\n"
#define EXPECTED ",'as_expected':true"
#define UNEXPECTED ",'as_expected':false"
#define SCORE(score) ",'score':" #score
#define NAMED(name) ",'submission':'" name "'"
#define STUDENT(name, id) ",'student':{'name':'" name "','id':" id "}"
#define CHOSEN(count) ",'chosen_cases':" #count
#define CASES(list) ",'cases':[" list "]"
#define GROUPS(list) ",'groups':[" list "]"
#define PART(name, verdict, fields) "{'name':'" #name "','verdict':'" #verdict "'" fields "}"
#define TIMED(verdict, ms) CASES(PART(a, verdict, ",'cpu_ms':" #ms))
#define SIZED(verdict, kib) CASES(PART(a, verdict, ",'memory_kib':" #kib))

static const struct {
    const char *before;
    const char *after;
    const char *changes; /* ! marks a regression */
} rows[] = {
    {RESULT(AC, ), RESULT(AC, ), ""},
    {RESULT(AC, SCORE(100)), RESULT(WA, SCORE(0)), "verdict! score!"},
    {RESULT(WA, SCORE(0)), RESULT(AC, SCORE(100)), "verdict score"},
    {RESULT(WA, ), RESULT(TLE, ), "verdict"},
    {RESULT(WA, SCORE(0)), RESULT(JE, ), "verdict! score"},
    {RESULT(WA, SCORE(60) EXPECTED), RESULT(WA, SCORE(59.9) EXPECTED), "score!"},
    {RESULT(WA, SCORE(0.3)), RESULT(WA, SCORE(0.30000000000001)), ""},

    /* Expectations */
    {RESULT(WA, EXPECTED), RESULT(AC, UNEXPECTED), "verdict as_expected!"},
    {RESULT(AC, SCORE(100) UNEXPECTED), RESULT(WA, SCORE(0) EXPECTED), "verdict score as_expected"},
    {RESULT(WA, ), RESULT(WA, UNEXPECTED), "as_expected!"},
    {RESULT(WA, UNEXPECTED), RESULT(WA, UNEXPECTED), ""},
    {RESULT(WA, EXPECTED TIMED(AC, 1)), RESULT(WA, EXPECTED TIMED(WA, 1)), "a:verdict"},
    {RESULT(WA, TIMED(AC, 1)), RESULT(WA, TIMED(WA, 1)), "a:verdict!"},

    /* Identity */
    {RESULT(AC, NAMED("x")), RESULT(WA, NAMED("y")), "new vanished!"},
    {"", RESULT(WA, UNEXPECTED) RESULT(JE, ), "new! new!"},
    {RESULT(AC, NAMED("x")) RESULT(WA, NAMED("y")), RESULT(WA, NAMED("y")) RESULT(AC, NAMED("x")),
     ""},
    {RESULT(AC, ) RESULT(WA, ) RESULT(CE, ), RESULT(AC, ) RESULT(WA, ), "vanished!"},
    {RESULT(AC, STUDENT("Kim", "'1'")), RESULT(AC, STUDENT("Kim Lee", "'1'")), ""},
    {RESULT(AC, STUDENT("Kim", "'1'")), RESULT(AC, STUDENT("Kim", "'2'")), "new vanished!"},
    {RESULT(AC, STUDENT("Kim", "null")), RESULT(AC, STUDENT("Lee", "null")), "new vanished!"},

    /* Groups and cases */
    {RESULT(WA, GROUPS(PART(g, AC, SCORE(50)) "," PART(h, WA, SCORE(0)))),
     RESULT(WA, GROUPS(PART(g, WA, SCORE(0)) "," PART(h, AC, SCORE(50)))),
     "g:verdict! g:score! h:verdict h:score"},
    {RESULT(AC, GROUPS(PART(g, AC, ))), RESULT(AC, GROUPS(PART(h, AC, ))), "h:new g:vanished"},
    {RESULT(AC, CASES(PART(a, AC, ))), RESULT(AC, CASES(PART(b, AC, ))), "b:new a:vanished"},
    {RESULT(WA, CHOSEN(2) CASES(PART(a, WA, ) "," PART(b, AC, ))),
     RESULT(WA, CHOSEN(2) CASES(PART(a, WA, ))), ""},
    {RESULT(WA, CHOSEN(2) CASES(PART(a, WA, ))),
     RESULT(WA, CHOSEN(2) CASES(PART(a, WA, ) "," PART(b, AC, ))), ""},

    /* Noise */
    {RESULT(AC, TIMED(AC, 0.5)), RESULT(AC, TIMED(AC, 100)), ""},
    {RESULT(AC, TIMED(AC, 400)), RESULT(AC, TIMED(AC, 800)), ""},
    {RESULT(AC, TIMED(AC, 400)), RESULT(AC, TIMED(AC, 801)), "a:time!"},
    {RESULT(AC, TIMED(AC, 900)), RESULT(AC, TIMED(AC, 1)), ""},
    {RESULT(TLE, TIMED(TLE, 1)), RESULT(TLE, TIMED(TLE, 1000)), ""},
    {RESULT(WA, EXPECTED TIMED(AC, 1)), RESULT(WA, EXPECTED TIMED(AC, 900)), "a:time"},
    {RESULT(AC, SIZED(AC, 600)), RESULT(AC, SIZED(AC, 16000)), ""},
    {RESULT(AC, SIZED(AC, 100000)), RESULT(AC, SIZED(AC, 150000)), ""},
    {RESULT(AC, SIZED(AC, 100000)), RESULT(AC, SIZED(AC, 150001)), "a:memory!"},
    {RESULT(TLE, TIMED(AC, 600)), RESULT(TLE, TIMED(TLE, 1001)), ""},
    {RESULT(TLE, TIMED(TLE, 1001)), RESULT(TLE, TIMED(WA, 990)), ""},
    {RESULT(TLE, TIMED(AC, 400)), RESULT(TLE, TIMED(TLE, 1001)), "a:verdict!"},
    {RESULT(AC, TIMED(AC, 990)), RESULT(TLE, TIMED(TLE, 1001)), "verdict! a:verdict!"},
};

static void read_records(const char *text, struct recorded_results *results)
{
    AUTO_FREE char *json = text_replaced(text, "'", "\"");
    harness_write("records", json);
    ASSERT_OK(record_read_results("records", results, &error));
}

START_TEST(finds_changes)
{
    static const char *const kinds[] = {"new",         "vanished", "verdict", "score",
                                        "as_expected", "time",     "memory"};
    AUTO(recorded_results) before = {0};
    AUTO(recorded_results) after = {0};
    read_records(rows[_i].before, &before);
    read_records(rows[_i].after, &after);
    AUTO(changes) changes = {0};
    changes_init(&changes, &before, &after);

    AUTO(strlist) found = {0};
    ARRAY_EACH (result, &changes.results) {
        ARRAY_EACH (change, &result->changes)
            strlist_addf(&found, "%s%s%s%s", change->name ? change->name : "",
                         change->name ? ":" : "", kinds[change->kind],
                         change->regression ? "!" : "");
    }
    AUTO_FREE char *text = strlist_join(&found, " ");
    ck_assert_str_eq(text, rows[_i].changes);
    ck_assert_int_eq(changes.regressed > 0, strchr(text, '!') != NULL);
}
END_TEST

SUITE("record/diff")
{
    ADD_TABLE_TEST(finds_changes, rows);
}
