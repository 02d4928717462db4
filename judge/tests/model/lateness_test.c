/* Due times as text, and extensions. */
#include "model/lateness.h"

#include "tests/harness.h"

static const char *const due_times[] = {"2026-09-20", "2026-09-20 18:00", "2026-09-20 18:00:05",
                                        "2026-09-20 23:59 +0200", "2026-01-01 00:00 -0330"};

START_TEST(writes_a_due_time_as_it_is_read)
{
    struct deadline due;
    ck_assert(deadline_parse(due_times[_i], &due));
    AUTO_FREE char *text = deadline_text(&due);
    ck_assert_str_eq(text, due_times[_i]);
}

/* Late work loses 5%, and 10% for each day. A time with a zone is in UTC. */
static const struct {
    const char *due;
    const char *handed_in; /* null if it is only flagged as late */
    bool zoned;
    const char *extension;
    double percent;
} extensions[] = {
    {"2026-09-20", "2026-09-23 10:00:00", false, "2026-09-23 10:00", 0},
    {"2026-09-20", "2026-09-23 10:01:00", false, "2026-09-23 10:00", 15},
    {"2026-09-20", "2026-09-23 10:00:00", false, "2026-09-21", 25},
    {"2026-09-20", "2026-09-23 10:00:00", false, "2026-09-01", 35},
    {"2026-09-20", "2026-09-19 10:00:00", false, "2026-09-01", 0},
    {"2026-09-20 23:59 +02:00", "2026-09-21 22:30:00", true, "2026-09-21", 15},
    {"2026-09-20 23:59 +02:00", "2026-09-21 22:30:00", true, "2026-09-21 23:59 +00:00", 0},
    {NULL, NULL, false, "2026-09-01", 0},
    {NULL, "2026-09-23 10:00:00", false, "2026-09-22", 5},
};

START_TEST(applies_an_extension)
{
    struct late_rules rules = {.percent = 5, .percent_per_day = 10};
    struct deadline time = {0};
    struct deadline extension;
    ck_assert(!extensions[_i].due || deadline_parse(extensions[_i].due, &rules.due));
    ck_assert(!extensions[_i].handed_in || deadline_parse(extensions[_i].handed_in, &time));
    ck_assert(deadline_parse(extensions[_i].extension, &extension));
    const struct arrival arrival = {time.wall_s, extensions[_i].zoned, .late = !rules.due.set};
    const struct lateness lateness = lateness_of(&arrival, &rules, &extension);
    ck_assert_double_eq(lateness.penalty_percent, extensions[_i].percent);
    ck_assert_int_eq(lateness.late, extensions[_i].percent > 0);
}

SUITE("model/lateness")
{
    ADD_TABLE_TEST(writes_a_due_time_as_it_is_read, due_times);
    ADD_TABLE_TEST(applies_an_extension, extensions);
}
