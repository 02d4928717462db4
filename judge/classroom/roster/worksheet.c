/* Moodle writes a worksheet in the teacher's language, so outside English its columns are known by
 * their order:
 *
 *   identifier, [name, other fields], status, [opens, due, cut-off], [group], [marker],
 *   grade, maximum, [workflow], can be changed, handed in, [text], graded, [comments] */
#include "classroom/roster/worksheet.h"

#include <string.h>

#include "base/text.h"
#include "classroom/import/written_time.h"
#include "codec/folding.h"

#define STATUS_TITLES \
    "status statut estado stato estat stav tila durum статус 状態 状态 狀態 ステータス"
#define NO "no nein non nao nee nie nej nei ei ne nem nu hayir нет ні οχι 否 いいえ"

enum {
    OWN_DATES = 3,
    MINUTE_S = 60,
};

/* A row that was split at the wrong separator may begin with "Ann;20", which is no participant. */
const char *worksheet_participant(const struct row *row, size_t column)
{
    const char *text = row_text(row, column);
    const char *number = text + strcspn(text, TEXT_DIGITS ",;|\t");
    return number > text && text_made_of(number, TEXT_DIGITS) ? number : NULL;
}

size_t worksheet_identifier(const struct table *table)
{
    size_t column = row_find(&table->rows.items[0], "Identifier");
    return column == NO_COLUMN ? 0 : column;
}

/* Whether it has numbers enough for a date and a time of day, even if they cannot be read. */
static bool looks_like_time(const char *text)
{
    size_t numbers = 0;
    for (; *text; text++)
        numbers += strspn(text, TEXT_DIGITS) == 1;
    return numbers >= 4;
}

/* Whether each participant has a time in COLUMN, or else NONE. */
static bool holds_times(const struct table *table, size_t column, const char *none)
{
    ARRAY_EACH (row, &table->rows) {
        const char *text = row_text(row, column);
        if (worksheet_participant(row, 0) && !text_equal(text, none) && !looks_like_time(text))
            return false;
    }
    return true;
}

static void find_by_title(struct worksheet *worksheet, const struct row *header)
{
    worksheet->status = row_find(header, "Status");
    worksheet->due = row_find(header, "Due date");
    worksheet->changeable = row_find(header, "Grade can be changed");
    worksheet->handed_in = row_find(header, "Last modified (submission)");
    worksheet->comments = row_find(header, "Feedback comments");
}

/* Returns the column that has the groups if there are any, though it may be the marker's. */
static size_t find_before_grade(struct worksheet *worksheet, const struct table *table,
                                size_t grade)
{
    worksheet->status = worksheet->due = NO_COLUMN;
    for (size_t column = 1; column < grade; column++) {
        if (folded_is_among(row_text(&table->rows.items[0], column), STATUS_TITLES))
            worksheet->status = column;
    }
    if (worksheet->status == NO_COLUMN)
        return grade > 2 ? grade - 1 : NO_COLUMN;
    size_t next = worksheet->status + 1;
    bool has_dates = next + OWN_DATES <= grade;
    for (size_t i = 0; i < OWN_DATES; i++)
        has_dates = has_dates && holds_times(table, next + i, "");
    if (has_dates) {
        worksheet->due = next + 1;
        next += OWN_DATES;
    }
    return next < grade ? next : NO_COLUMN;
}

/* A lone column of times is that of the grading, which an import cannot do without. */
static void find_after_grade(struct worksheet *worksheet, const struct table *table, size_t grade)
{
    ARRAY(size_t) times = {0};
    for (size_t column = grade + 2; column < table->rows.items[0].cells.count; column++) {
        if (holds_times(table, column, "-"))
            ARRAY_PUSH(&times, column);
    }
    bool whole = times.count >= 2 && times.items[0] > grade + 2;
    worksheet->handed_in = whole ? times.items[0] : NO_COLUMN;
    worksheet->changeable = whole ? times.items[0] - 1 : NO_COLUMN;
    bool has_comments = whole && times.items[1] + 1 < table->rows.items[0].cells.count;
    worksheet->comments = has_comments ? times.items[1] + 1 : NO_COLUMN;
    ARRAY_RELEASE(&times);
}

/* Under blind marking the status comes second, and says the same of many. */
static bool has_names(const struct worksheet *worksheet, const struct table *table, size_t grade)
{
    if (worksheet->status != NO_COLUMN)
        return worksheet->status > 1;
    AUTO(map) texts = {0};
    for (size_t i = 1; i < table->rows.count; i++)
        map_put(&texts, row_text(&table->rows.items[i], 1), 0);
    return grade > 2 && 2 * texts.count >= table->rows.count;
}

void worksheet_read(struct worksheet *worksheet, struct roster *roster, size_t grade)
{
    const struct table *table = &roster->table;
    const struct row *header = &table->rows.items[0];
    worksheet->in_english = row_find(header, "Identifier") != NO_COLUMN;
    worksheet->identifier = worksheet_identifier(table);
    struct roster_columns *columns = &roster->columns;
    if (worksheet->in_english) {
        find_by_title(worksheet, header);
    } else {
        columns->group = find_before_grade(worksheet, table, grade);
        find_after_grade(worksheet, table, grade);
        columns->name = has_names(worksheet, table, grade) ? 1 : NO_COLUMN;
        columns->first_name = columns->last_name = NO_COLUMN;
        ARRAY_PUSH(&columns->ids, worksheet->identifier);
    }
    bool has_name = columns->name != NO_COLUMN || columns->last_name != NO_COLUMN;
    roster->needs_names =
        columns->group != NO_COLUMN || (!has_name && worksheet->status != NO_COLUMN);
    for (size_t i = 1; i < table->rows.count; i++) {
        const char *number = worksheet_participant(&table->rows.items[i], worksheet->identifier);
        if (number)
            roster_add_entry(roster, i, number, worksheet->identifier);
    }
}

bool worksheet_is_locked(const struct worksheet *worksheet, const struct row *row)
{
    return folded_is_among(row_text(row, worksheet->changeable), NO);
}

void worksheet_describe_download(const struct worksheet *worksheet, const struct roster *roster,
                                 struct download *download)
{
    const char *first = row_text(roster_row(roster, roster->entries.items), worksheet->identifier);
    AUTO_FREE char *word = xstrndup(first, strcspn(first, TEXT_DIGITS));
    AUTO_FREE char *participant = folded(word);
    ARRAY_EACH (student, &download->students) {
        const char *hyphen = strrchr(student->name, '-'); /* after the group, in an old download */
        AUTO_FREE char *name = folded(hyphen ? hyphen : student->name);
        student->anonymous |= text_equal(name, participant);
    }
    download->gives_times = true;
    download->flags_late = worksheet->in_english && worksheet->status != NO_COLUMN;
}

/* Of "Draft (not submitted) - 2 days late - Extension granted until: …". */
struct status {
    bool draft;
    bool late;
    char *extension;
};

static void status_release(struct status *status)
{
    free(status->extension);
}

/* Translations keep the brackets of a draft, and no part but an extension has a date. */
static struct status read_status(const char *text)
{
    AUTO_FREE char *lines = text_replaced(text, " -", "\n");
    AUTO(strlist) parts = {0};
    strlist_split(&parts, lines, "\n");
    struct status status = {0};
    ARRAY_EACH (part, &parts) {
        if (looks_like_time(*part))
            replace_take(&status.extension, text_trimmed(*part));
        else if (part == parts.items)
            status.draft = strchr(*part, '(') || strstr(*part, "（");
        status.late |= text_ends_with(*part, " late");
    }
    return status;
}

/* Leaves *TIME_S alone if TEXT says that there is no time. */
static int read_time(const char *text, int64_t *time_s, struct error *error)
{
    if (!*text || text_equal(text, "-") || written_time_read(text, time_s))
        return 0;
    return error_input(error,
                       "late.due needs the time in \"%s\", which cannot be read without a guess; "
                       "download the worksheet with Moodle set to English, and use it unchanged",
                       text);
}

/* An extension takes the place of an override, as it does in Moodle. */
static int read_times(const struct worksheet *worksheet, const struct row *row,
                      const struct status *status, struct attempt *attempt, struct error *error)
{
    const char *due = status->extension ? status->extension : row_text(row, worksheet->due);
    int64_t due_s = 0;
    if (read_time(row_text(row, worksheet->handed_in), &attempt->time_s, error) < 0 ||
        read_time(due, &due_s, error) < 0)
        return -1;
    if (due_s > attempt->due_s)
        attempt->due_s = due_s - due_s % MINUTE_S + MINUTE_S - 1;
    return 0;
}

static int check_time_columns(const struct worksheet *worksheet, const struct table *table,
                              struct error *error)
{
    if (worksheet->handed_in != NO_COLUMN && worksheet->status != NO_COLUMN)
        return 0;
    return error_input(error,
                       "%s:%d: late.due needs the column %s; download the worksheet with Moodle "
                       "set to English, and keep all its columns",
                       table->path, table->rows.items[0].line,
                       worksheet->handed_in == NO_COLUMN ? "\"Last modified (submission)\""
                                                         : "\"Status\", which has the extensions");
}

int worksheet_apply(const struct worksheet *worksheet, const struct roster *roster,
                    struct class_marks *marks, bool times_matter, struct error *error)
{
    if (times_matter && check_time_columns(worksheet, &roster->table, error) < 0)
        return -1;
    ARRAY_EACH (entry, &roster->entries) {
        const struct row *row = roster_row(roster, entry);
        struct student *student = marks->sheets.items[entry->sheet].student;
        if (!student)
            continue;
        AUTO(status) status = read_status(row_text(row, worksheet->status));
        ARRAY_EACH (attempt, &student->attempts) {
            attempt->draft |= status.draft;
            attempt->late |= status.late;
            if (times_matter && read_times(worksheet, row, &status, attempt, error) < 0)
                return error_wrap(error, "%s:%d", roster->table.path, row->line);
        }
    }
    return 0;
}

bool worksheet_has_hand_in(const struct worksheet *worksheet, const struct row *row)
{
    AUTO(status) status = read_status(row_text(row, worksheet->status));
    return !status.draft && looks_like_time(row_text(row, worksheet->handed_in));
}

bool worksheet_has_extension(const struct worksheet *worksheet, const struct row *row)
{
    AUTO(status) status = read_status(row_text(row, worksheet->status));
    return status.extension != NULL;
}
