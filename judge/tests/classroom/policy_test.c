/* The policy file, and lateness. */
#include "classroom/marks/policy.h"

#include "classroom/import/platform.h"
#include "tests/harness.h"

#define DUE_S 1789948799 /* 2026-09-20 23:59:59 UTC */
#define DAY_S 86400
#define DAILY "late: {percent: 5, percent_per_day: 10, due: "

static int read_policy(struct policy *policy, const char *text, struct error *error)
{
    char name[] = "cards";
    const struct problem *problem = &(struct problem){.name = name};
    AUTO(class_marks) marks = {0};
    harness_write("policy.yaml", text);
    if (policy_init(policy, "policy.yaml", error) < 0)
        return -1;
    return policy_set_up_marks(policy, &problem, 1, &marks, error);
}

static const struct {
    const char *policy;
    struct attempt attempt;
    bool late;
    int days;
    double percent;
} attempts[] = {
    {"", {.late = true}, true, 0, 0},
    {"late: {percent: 20}", {.late = true}, true, 0, 20},
    {"late: {percent: 20}", {.late = false}, false, 0, 0},
    {DAILY "2026-09-20}", {.time_s = DUE_S}, false, 0, 0},
    {DAILY "2026-09-20 23:59}", {.time_s = DUE_S, .late = true}, false, 0, 0},
    {DAILY "2026-09-20T23:59:58}", {.time_s = DUE_S}, true, 1, 15},
    {DAILY "2026-09-20}", {.time_s = DUE_S + DAY_S}, true, 1, 15},
    {DAILY "2026-09-20}", {.time_s = DUE_S + DAY_S + 1}, true, 2, 25},
    {DAILY "2026-09-20}", {.time_s = DUE_S + 30 * DAY_S}, true, 30, 100},
    {DAILY "2026-09-20}", {.time_s = DUE_S + DAY_S, .due_s = DUE_S + DAY_S}, false, 0, 0},
    {DAILY "2026-09-20}", {.time_s = DUE_S + 3 * DAY_S, .due_s = DUE_S + DAY_S}, true, 2, 25},
    {DAILY "2026-09-20}", {.time_s = DUE_S, .due_s = DUE_S - DAY_S}, false, 0, 0},
    {DAILY "2026-09-20 23:59 +02:00}", {.time_s = DUE_S}, false, 0, 0},
    {DAILY "2026-09-20 23:59 +02:00}", {.time_s = DUE_S - 7199, .zoned = true}, true, 1, 15},
    {DAILY "2026-09-20 23:59 -0700}", {.time_s = DUE_S + 25200, .zoned = true}, false, 0, 0},
    {DAILY "2026-09-20 23:59Z}", {.time_s = DUE_S + 1, .zoned = true}, true, 1, 15},
};

START_TEST(marks_lateness)
{
    AUTO(policy) policy = {0};
    ASSERT_OK(read_policy(&policy, attempts[_i].policy, &error));
    ASSERT_OK(policy_check_attempt(&policy, &attempts[_i].attempt, &error));
    const struct arrival arrival = attempt_arrival(&attempts[_i].attempt);
    const struct lateness lateness = lateness_of(&arrival, &policy.late, &(struct deadline){0});
    ck_assert_int_eq(lateness.late, attempts[_i].late);
    ck_assert_int_eq(lateness.days, attempts[_i].days);
    ck_assert_double_eq(lateness.penalty_percent, attempts[_i].percent);
}

START_TEST(refuses_a_due_time_that_cannot_be_applied)
{
    AUTO(policy) policy = {0};
    const struct attempt zoned = {.time_s = DUE_S, .zoned = true};
    ASSERT_OK(read_policy(&policy, "late:\n  due: 2026-09-20\n", &error));
    ASSERT_FAILS(
        policy_check_download(&policy, &(struct download){.platform = &moodle_platform}, &error),
        ERROR_INPUT, "policy.yaml:2: due cannot be applied");
    ASSERT_OK(policy_check_download(&policy, &(struct download){.gives_times = true}, &error));
    ASSERT_OK(policy_check_attempt(&policy, &(struct attempt){0}, &error));
    ASSERT_FAILS(policy_check_attempt(&policy, &zoned, &error), ERROR_INPUT, "needs an offset");
}

/* The last attempt is the one that is marked. */
static const struct {
    const char *policy;
    int64_t times_s[2];
    size_t count;
    const char *doubt;
} timeless[] = {
    {DAILY "2026-09-20}", {0}, 1, "may be late"},  {DAILY "2026-09-20}", {DUE_S}, 1, NULL},
    {"late: {due: 2026-09-20}", {0}, 1, NULL},     {"", {0}, 1, NULL},
    {"", {0, DUE_S}, 2, "their order is unknown"}, {"attempt: best", {0, DUE_S}, 2, NULL},
};

START_TEST(doubts_a_mark_that_hangs_on_an_unknown_time)
{
    AUTO(policy) policy = {0};
    AUTO(student) student = {0};
    ASSERT_OK(read_policy(&policy, timeless[_i].policy, &error));
    for (size_t i = 0; i < timeless[_i].count; i++)
        ARRAY_PUSH(&student.attempts, {.time_s = timeless[_i].times_s[i]});
    const char *doubt =
        policy_doubt_attempt(&policy, &student, ARRAY_LAST(&student.attempts), false);
    if (timeless[_i].doubt)
        harness_assert_contains(doubt, timeless[_i].doubt);
    else
        ck_assert_ptr_null(doubt);
}

static const struct {
    const char *policy;
    const char *message;
} faults[] = {
    {"\nscael: 10", "policy.yaml:2:"},
    {"scael: 10", "scale"},
    {"late: {due_date: 2026-09-20, percentage: 1}", "the keys are due, percent, percent_per_day"},
    {"late: {percent_lost: 1}", "did you mean \"percent\"?"},
    {"scale: 0", "scale"},
    {"attempt: latest", "last"},
    {"forgive: {voidmain: true}", "void_main"},
    {"weights: {card: 1}", "cards"},
    {"weights: {}", "weights has none for cards"},
    {"weights: {cards: 0}", "every weight is 0"},
    {"late: {percent: 101}", "percent"},
    {"late: {percent_per_day: 1}", "needs a due time"},
    {"late: {due: 2026-02-30}", "due must be a time"},
    {"late: {due: 20.09.2026}", "due must be a time"},
    {"late: {due: 26-09-20}", "due must be a time"},
    {"late: {due: 2026-09-20 11:59 PM}", "due must be a time"},
};

START_TEST(names_the_fault)
{
    AUTO(policy) policy = {0};
    ASSERT_FAILS(read_policy(&policy, faults[_i].policy, &error), ERROR_INPUT, faults[_i].message);
}

SUITE("classroom/policy")
{
    ADD_TABLE_TEST(marks_lateness, attempts);
    ADD_TEST(refuses_a_due_time_that_cannot_be_applied);
    ADD_TABLE_TEST(doubts_a_mark_that_hangs_on_an_unknown_time, timeless);
    ADD_TABLE_TEST(names_the_fault, faults);
}
