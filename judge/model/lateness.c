/* Times are compared on the platform's own clock, unless both have a zone. */
#include "model/lateness.h"

#include <math.h>
#include <sys/param.h>
#include <time.h>

#include "base/memory.h"

enum {
    DAY_SECONDS = 24 * 60 * 60
};

bool deadline_parse(const char *text, struct deadline *due)
{
    struct tm time = {.tm_hour = 23, .tm_min = 59, .tm_sec = 59};
    const char *rest = strptime(text, "%Y-%m-%d", &time);
    if (rest && (*rest == ' ' || *rest == 'T'))
        rest = strptime(rest + 1, "%H:%M", &time);
    if (rest && *rest == ':')
        rest = strptime(rest + 1, "%S", &time);
    due->zoned = rest && *rest;
    if (due->zoned)
        rest = strptime(rest, " %z", &time);
    int day = time.tm_mday;
    due->offset_s = time.tm_gmtoff;
    due->wall_s = timegm(&time);
    due->set = true;
    return rest && !*rest && time.tm_mday == day && due->wall_s > 0;
}

char *deadline_text(const struct deadline *due)
{
    time_t wall = due->wall_s;
    struct tm time;
    if (!due->set || !gmtime_r(&wall, &time))
        return NULL;
    time.tm_gmtoff = due->offset_s;
    char clock[sizeof "-2147483648-12-31 23:59:59"];
    char zone[sizeof " +0000"] = "";
    if (time.tm_sec != 59)
        strftime(clock, sizeof clock, "%F %T", &time);
    else if (time.tm_hour != 23 || time.tm_min != 59 || due->zoned)
        strftime(clock, sizeof clock, "%F %R", &time);
    else
        strftime(clock, sizeof clock, "%F", &time);
    if (due->zoned)
        strftime(zone, sizeof zone, " %z", &time);
    return xasprintf("%s%s", clock, zone);
}

struct lateness lateness_of(const struct arrival *arrival, const struct late_rules *rules,
                            const struct deadline *extension)
{
    const struct deadline *due = &rules->due;
    int64_t wall_s = arrival->time_s + (arrival->zoned ? due->offset_s : 0);
    int64_t over_s = wall_s - MAX(due->wall_s, arrival->due_s);
    if (extension->set) {
        if (arrival->zoned && extension->zoned)
            wall_s = arrival->time_s + extension->offset_s;
        if (arrival->time_s == 0 || wall_s <= extension->wall_s)
            return (struct lateness){0};
        over_s = MIN(over_s, wall_s - extension->wall_s);
    }
    if (due->set ? over_s <= 0 : !arrival->late)
        return (struct lateness){0};
    int days = due->set ? (int)((over_s - 1) / DAY_SECONDS + 1) : 0;
    return (struct lateness){true, days, fmin(rules->percent + rules->percent_per_day * days, 100)};
}
