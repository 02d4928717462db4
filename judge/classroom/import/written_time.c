/* Cuts a text into its numbers and the words between them, and takes the last numbers for the
 * time. The C library would need each language's locale to be installed. */
#include "classroom/import/written_time.h"

#include <string.h>
#include <time.h>

#include "base/strlist.h"
#include "base/text.h"
#include "codec/folding.h"

enum {
    MOST_TIME_BYTES = 512,
    FIRST_YEAR = 1971,
    LAST_YEAR = 2400, /* the Buddhist calendar is past this */
};

/* English, German, French, Spanish, Portuguese, Italian, Dutch and Russian, in folded form. */
static const char *const months[] = {
    "january jan januar janner janvier enero janeiro gennaio januari января январь",
    "february feb februar fevrier febrero fevereiro fev febbraio februari февраля февраль",
    "march mar marz mars marzo marco maart марта март",
    "april apr avril abril abr aprile апреля апрель",
    "may mai mayo maio maggio mei мая маи",
    "june jun juni juin junio junho giugno июня июнь",
    "july jul juli juillet julio julho luglio июля июль",
    "august aug aout agosto ago augustus августа август",
    "september sep sept septembre septiembre setembro set settembre сентября сентябрь",
    "october oct oktober octobre octubre outubro out ottobre октября октябрь",
    "november nov novembre noviembre novembro ноября ноябрь",
    "december dec dezember decembre diciembre dezembro dez dicembre декабря декабрь",
};

struct time_parts {
    struct strlist numbers;
    struct strlist gaps; /* what comes before each number, and after the last */
};

static void time_parts_release(struct time_parts *parts)
{
    strlist_release(&parts->numbers);
    strlist_release(&parts->gaps);
}

static void cut(const char *text, struct time_parts *parts)
{
    for (;;) {
        size_t length = strcspn(text, TEXT_DIGITS);
        strlist_add_take(&parts->gaps, xstrndup(text, length));
        text += length;
        if (!*text)
            return;
        length = strspn(text, TEXT_DIGITS);
        strlist_add_take(&parts->numbers, xstrndup(text, length));
        text += length;
    }
}

/* -1 unless number INDEX has from FEWEST to MOST digits. */
static int number_at(const struct time_parts *parts, size_t index, size_t fewest, size_t most)
{
    const char *digits = parts->numbers.items[index];
    return strlen(digits) >= fewest && strlen(digits) <= most ? (int)strtol(digits, NULL, 10) : -1;
}

/* The last month that TEXT names, from 0; or -1. */
static int month_in(const char *text)
{
    AUTO_FREE char *joined = folded_words(text, MOST_TIME_BYTES);
    AUTO(strlist) words = {0};
    strlist_split(&words, joined, "_");
    int month = -1;
    ARRAY_EACH (word, &words) {
        for (size_t i = 0; i < COUNT_OF(months); i++) {
            if (folded_is_among(*word, months[i]))
                month = (int)i;
        }
    }
    return month;
}

/* Returns how many numbers the date has. A part that is not there is set below 0. */
static size_t read_date(const struct time_parts *parts, struct tm *time)
{
    time->tm_year = number_at(parts, 0, 4, 4);
    if (time->tm_year >= 0) {
        time->tm_mon = number_at(parts, 1, 1, 2) - 1;
        time->tm_mday = number_at(parts, 2, 1, 2);
        return 3;
    }
    time->tm_mday = number_at(parts, 0, 1, 2);
    time->tm_year = number_at(parts, 1, 4, 4);

    /* Before a day and a month that we do not know, "mar" would be a day of the week. */
    bool month_comes_first = text_made_of(parts->gaps.items[1], ", ");
    time->tm_mon = month_in(parts->gaps.items[month_comes_first ? 0 : 1]);
    return 2;
}

static bool ends_with_any(const char *text, const char *endings)
{
    AUTO_FREE char *plain = folded(text);
    AUTO(strlist) words = {0};
    strlist_split(&words, endings, " ");
    ARRAY_EACH (word, &words) {
        AUTO_FREE char *ending = folded(*word);
        if (text_ends_with(plain, ending))
            return true;
    }
    return false;
}

/* The hour is number FIRST. */
static bool read_clock(const struct time_parts *parts, size_t first, struct tm *time)
{
    size_t count = parts->numbers.count;
    bool has_seconds = count == first + 3 && text_equal(parts->gaps.items[first + 2], ":");
    if (count != first + 2 && !has_seconds)
        return false;
    time->tm_hour = number_at(parts, first, 1, 2);
    time->tm_min = number_at(parts, first + 1, 2, 2);
    time->tm_sec = has_seconds ? number_at(parts, first + 2, 2, 2) : 0;

    AUTO_FREE char *after = folded(*ARRAY_LAST(&parts->gaps));
    const char *before = parts->gaps.items[first];
    bool morning = text_equal(after, "am") || ends_with_any(before, "上午 午前 오전");
    bool afternoon = text_equal(after, "pm") || ends_with_any(before, "下午 午後 오후");
    if (morning && time->tm_hour == 12)
        time->tm_hour = 0;
    else if (afternoon && time->tm_hour >= 0 && time->tm_hour < 12)
        time->tm_hour += 12;
    return (!*after || folded_is_among(after, "am pm h uhr uur 分")) &&
           !(morning && time->tm_hour > 12);
}

bool written_time_read(const char *text, int64_t *time_s)
{
    AUTO(time_parts) parts = {0};
    struct tm time = {0};
    if (strlen(text) > MOST_TIME_BYTES)
        return false;
    cut(text, &parts);
    if (parts.numbers.count < 4 || !read_clock(&parts, read_date(&parts, &time), &time) ||
        time.tm_year < FIRST_YEAR || time.tm_year > LAST_YEAR)
        return false;

    /* timegm carries over whatever is out of range, as in the 30th of February. */
    time.tm_year -= 1900;
    const struct tm written = time;
    int64_t seconds = timegm(&time);
    if (time.tm_mon != written.tm_mon || time.tm_mday != written.tm_mday ||
        time.tm_hour != written.tm_hour || time.tm_min != written.tm_min)
        return false;
    *time_s = seconds;
    return true;
}
