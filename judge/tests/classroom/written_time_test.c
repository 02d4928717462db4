/* Times as Moodle writes them in several languages. */
#include "classroom/import/written_time.h"

#include <time.h>

#include "tests/harness.h"

static const struct {
    const char *text;
    const char *time; /* null if it must not be read */
} times[] = {
    {"Sunday, 20 September 2026, 9:35 PM", "2026-09-20 21:35"},
    {"Sunday, September 20, 2026, 12:05 AM", "2026-09-20 00:05"},
    {"Sunday, 20 September 2026, 12:05\u202fpm", "2026-09-20 12:05"},
    {"Sunday, 20 September 2026, 21:35 PM", "2026-09-20 21:35"},
    {"Extension granted until: Friday, 01 May 2026, 09:00", "2026-05-01 09:00"},
    {"Freitag, 20. März 2026, 21:35", "2026-03-20 21:35"},
    {"jeudi 20 août 2026 à 21h35", "2026-08-20 21:35"},
    {"mar., 22 de diciembre de 2026, 9:35 p. m.", "2026-12-22 21:35"},
    {"domingo, 20 set. 2026, 21:35", "2026-09-20 21:35"},
    {"среда, 20 мая 2026, 21:35", "2026-05-20 21:35"},
    {"2026年 09月 20日(日曜日) 21:35", "2026-09-20 21:35"},
    {"2026年09月20日 星期日 下午 9:35", "2026-09-20 21:35"},
    {"2026-09-20T21:35:07", "2026-09-20 21:35"},
    {"01/02/2026 21:35"},
    {"20.09.26 21:35"},
    {"mar 20 syyskuuta 2026, 21.35"},
    {"Sunday, 20 September 2026, 9:35 μμ"},
    {"Sunday, 20 September 2026, 21:35 AM"},
    {"Sunday, 20 September 2026, 24:00"},
    {"Sunday, 20 September 2026"},
    {"30 February 2026, 21:35"},
    {"20 September 2569, 21:35"},
    {"2026-09-20 21:35 +02:00"},
    {"2026-09-20 21:35 +02"},
    {"2026-09-20 21:35 UTC"},
    {""},
};

START_TEST(reads_a_time_or_does_not_guess)
{
    int64_t time_s = 0;
    char found[32];
    struct tm parts;
    bool read = written_time_read(times[_i].text, &time_s);
    strftime(found, sizeof found, "%F %R", gmtime_r(&(time_t){time_s}, &parts));
    ck_assert_pstr_eq(read ? found : NULL, times[_i].time);
}

SUITE("classroom/written_time")
{
    ADD_TABLE_TEST(reads_a_time_or_does_not_guess, times);
}
