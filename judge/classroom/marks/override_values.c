/* Reads numbers and times as a teacher types them, and as a spreadsheet saves them again. */
#include "classroom/marks/override_values.h"

#include <math.h>
#include <string.h>

#include "base/text.h"
#include "classroom/import/scan.h"
#include "classroom/import/written_time.h"
#include "codec/csv.h"

enum {
    MINUTE_S = 60
};

static int check_not_thousands(const char *text, double number, double most, struct error *error)
{
    double thousands = round(number * 1000);
    if (cell_may_be_thousands(text) && thousands <= most)
        return error_input(error, "the grade \"%s\" may be %g or %g; write it as %g or %.4f", text,
                           thousands, number, thousands, number);
    return 0;
}

/* A spreadsheet may put the sign after an apostrophe, an equals sign or a direction mark, or after
 * the number, and accounts have a negative number in brackets. An exponent's sign is neither. */
static bool is_signed(const char *text)
{
    static const char *const signs[] = {"+", "-", "\u2212", "\u2013", "\uff0b", "\uff0d", "\u00b1"};
    size_t before_digits = strcspn(text, TEXT_DIGITS);
    if (!text[before_digits])
        return false;
    for (size_t i = 0; i < COUNT_OF(signs); i++) {
        if (memmem(text, before_digits, signs[i], strlen(signs[i])) ||
            text_ends_with(text, signs[i]))
            return true;
    }
    return *text == '(' && text_ends_with(text, ")");
}

int override_read_grade(const char *text, double most, double *grade, struct error *error)
{
    if (is_signed(text))
        return error_input(error,
                           "the grade \"%s\" has a sign, but an override replaces the mark and is "
                           "not added to it; write the new mark, from 0 to %g, or use adjust_by",
                           text, most);
    if (!cell_to_double(text, grade) || *grade < 0 || *grade > most)
        return error_input(error, "the grade must be a number from 0 to %g, not \"%s\"", most,
                           text);
    return check_not_thousands(text, *grade, most, error);
}

int override_read_adjustment(const char *text, double most, double *adjust_by, struct error *error)
{
    const char *digits = text + strspn(text, "'=");
    bool negative =
        scan_text(&digits, "-") || scan_text(&digits, "\u2212") || scan_text(&digits, "\u2013");
    if (!negative)
        scan_text(&digits, "+");
    digits += strspn(digits, " ");
    double size;
    if (is_signed(digits) || !cell_to_double(digits, &size) || size > most)
        return error_input(error,
                           "a bonus or a deduction must be a number from -%g to +%g, not \"%s\"",
                           most, most, text);
    *adjust_by = negative ? -size : size;
    return check_not_thousands(digits, size, most, error);
}

/* A spreadsheet adds ":00" to a time that was given to the minute, and "00:00:00" to a day. */
int override_read_due(const char *text, struct deadline *due, struct error *error)
{
    text += *text == '\'';
    AUTO_FREE char *day = xstrndup(text, strcspn(text, " T"));
    bool is_day = text_equal(text + strlen(day), " 00:00:00");
    if (!deadline_parse(is_day ? day : text, due)) {
        *due = (struct deadline){.set = true};
        if (!written_time_read(text, &due->wall_s))
            return error_input(
                error, "the due time must be like 2026-09-25 or 2026-09-25 18:00, not \"%s\"",
                text);
    }
    if (due->wall_s % MINUTE_S == 0)
        due->wall_s += MINUTE_S - 1;
    return 0;
}

int override_read_attempt(const char *text, size_t *attempt, struct error *error)
{
    double number;
    if (!cell_to_double(text, &number) || number < 1 || number > INT32_MAX ||
        number != floor(number))
        return error_input(error, "the attempt must be a whole number from 1, not \"%s\"", text);
    *attempt = (size_t)number;
    return 0;
}
