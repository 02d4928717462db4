/* Reads an earlier grades.csv back. */
#include "classroom/marks/grade_changes.h"

#include "base/map.h"
#include "base/text.h"
#include "codec/csv.h"
#include "codec/escape.h"
#include "report/grades_csv.h"

static bool is_header(const struct row *row, const struct row *next)
{
    (void)next;
    return row_find(row, "grade") == GRADES_GRADE;
}

static char *describe(const char *status, double grade)
{
    return isnan(grade) ? xstrdup(status) : xasprintf("%.15g", grade);
}

static double number_in(const struct row *row, size_t column)
{
    double number;
    return text_to_double(row_text(row, column), &number) ? number : NO_SCORE;
}

static bool differ(double a, double b)
{
    return !isnan(a) != !isnan(b) || fabs(a - b) > 1e-9;
}

static void compare(const struct row *row, const size_t *columns, const struct mark_sheet *sheet,
                    struct strlist *changes)
{
    AUTO_FREE char *title = mark_sheet_title(sheet);
    AUTO_FREE char *after = describe(mark_status_name(sheet->status), sheet->grade);
    if (!row) {
        strlist_addf(changes, "%s: new, %s", title, after);
        return;
    }
    AUTO_FREE char *before = describe(row_text(row, GRADES_STATUS), number_in(row, GRADES_GRADE));
    bool moved = false;
    for (size_t i = 0; i < sheet->marks.count; i++)
        moved |= differ(number_in(row, columns[i]),
                        score_rounded(sheet->marks.items[i].score, GRADES_SCORE_DECIMALS));
    if (!text_equal(before, after))
        strlist_addf(changes, "%s: from %s to %s", title, before, after);
    else if (moved)
        strlist_addf(changes, "%s: still %s, but a problem's score changed", title, after);
}

/* The column of each problem, or NO_COLUMN. */
static size_t *find_score_columns(const struct row *header, const struct class_marks *marks)
{
    AUTO(map) titles = {0};
    for (size_t column = 0; column < header->cells.count; column++) {
        /* A title that looks like a formula was given an apostrophe. */
        const char *cell = row_text(header, column);
        AUTO_FREE char *title = unescaped(cell + (*cell == '\''));
        map_put(&titles, title, column);
    }
    size_t *columns = xcalloc(marks->problems.count, sizeof *columns);
    for (size_t i = 0; i < marks->problems.count; i++) {
        AUTO_FREE char *title = grades_score_title(marks->problems.items[i].name);
        if (!map_get(&titles, title, &columns[i]))
            columns[i] = NO_COLUMN;
    }
    return columns;
}

bool grade_changes_find(const char *path, const struct class_marks *marks, bool of_a_shard,
                        struct strlist *changes)
{
    AUTO(table) table = {0};
    AUTO(error) ignored = {0};
    if (table_read(&table, path, is_header, "grades", &ignored) < 0)
        return false;
    const struct row *rows = table.rows.items;
    AUTO_FREE size_t *columns = find_score_columns(&rows[0], marks);

    /* The cell of an id may have had to be changed, but not that of a path. */
    AUTO(map) places = {0};
    for (size_t i = 1; i < table.rows.count; i++) {
        AUTO_FREE char *id = unescaped(row_text(&rows[i], GRADES_ID));
        map_put(&places, id, i);
        map_put(&places, ARRAY_LAST(&rows[i].cells)->text, i);
    }
    AUTO_FREE bool *seen = xcalloc(table.rows.count, sizeof *seen);
    ARRAY_EACH (sheet, &marks->sheets) {
        size_t place = 0;
        bool found =
            map_get(&places, sheet->feedback_path, &place) || map_get(&places, sheet->id, &place);
        seen[place] = true;
        compare(found ? &rows[place] : NULL, columns, sheet, changes);
    }
    for (size_t i = 1; i < table.rows.count; i++) {
        if (!seen[i])
            strlist_addf(changes, "%s: no longer in %s", row_text(&rows[i], GRADES_NAME),
                         of_a_shard ? "this shard" : "the class");
    }
    return true;
}
