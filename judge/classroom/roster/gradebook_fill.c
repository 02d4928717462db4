/* Puts the grades into a gradebook, and keeps zeros from where they do not belong. */
#include "base/path.h"
#include "base/text.h"
#include "classroom/roster/gradebook_format.h"
#include "codec/folding.h"

/* The maximum and the grades are surely numbers. Elsewhere "1,2" may be two sections, so it counts
 * only if no number has a point. */
static char find_decimal_mark(const struct gradebook *gradebook)
{
    const struct table *table = &gradebook->roster.table;
    char decimal_mark = gradebook->decimal_mark;
    for (size_t i = 1; i < table->rows.count && !decimal_mark; i++)
        decimal_mark = cell_decimal_mark(row_text(&table->rows.items[i], gradebook->column));
    if (decimal_mark)
        return decimal_mark;
    ARRAY_EACH (row, &table->rows) {
        ARRAY_EACH (cell, &row->cells) {
            char found = cell_decimal_mark(cell->text);
            if (found && decimal_mark != '.')
                decimal_mark = found;
        }
    }
    return decimal_mark;
}

/* As Blackboard says of a student who has handed in. */
static bool awaits_grade(const char *cell)
{
    return folded_is_among(cell, "needsgrading");
}

bool gradebook_describes_download(const struct gradebook *gradebook)
{
    return gradebook->roster.platform && gradebook->platform->gradebook->is_worksheet;
}

/* What ROW has that speaks against a student being missing, or null. */
static const char *find_sign_of_work(const struct gradebook *gradebook, const struct row *row,
                                     bool missing_is_zero)
{
    const char *cell = row_text(row, gradebook->column);
    bool is_worksheet = gradebook_describes_download(gradebook);
    double grade;
    if (awaits_grade(cell) || (is_worksheet && worksheet_has_hand_in(&gradebook->worksheet, row)))
        return "a hand-in that the download lacks";
    if (!missing_is_zero)
        return NULL;
    if (cell_to_double(cell, &grade) && grade > 0)
        return "a grade already, though the download has nothing";
    if (is_worksheet && worksheet_has_extension(&gradebook->worksheet, row))
        return "an extension, so the work may still come";
    return NULL;
}

void gradebook_doubt_absentees(const struct gradebook *gradebook, struct class_marks *marks)
{
    const struct roster *roster = &gradebook->roster;
    ARRAY_EACH (entry, &roster->entries) {
        const struct row *row = roster_row(roster, entry);
        struct mark_sheet *sheet = &marks->sheets.items[entry->sheet];
        const char *sign = find_sign_of_work(gradebook, row, marks->missing_is_zero);
        if (sign && !sheet->student && !sheet->doubt)
            sheet->doubt =
                xasprintf("line %d of %s has %s", row->line, path_name(roster->table.path), sign);
    }
}

/* Returns whether the cell now holds GRADE. */
static bool fill_cell(struct gradebook *gradebook, const struct roster_entry *entry, double grade,
                      const char *decimal_mark, struct strlist *remarks)
{
    struct table *table = &gradebook->roster.table;
    const struct row *row = roster_row(&gradebook->roster, entry);
    const char *old = row_text(row, gradebook->column);
    double number = NO_SCORE;
    bool remarkable = *old && !text_equal(old, "-") && !awaits_grade(old);
    if (remarkable && cell_to_double(old, &number) && number == grade)
        return true;
    bool kept = remarkable && (isnan(number) || isnan(grade));
    AUTO_FREE char *pointed = xasprintf("%.15g", grade);
    AUTO_FREE char *text = text_replaced(pointed, ".", decimal_mark);
    bool locked = !isnan(grade) && gradebook->platform->gradebook->is_worksheet &&
                  worksheet_is_locked(&gradebook->worksheet, row);
    if (locked)
        strlist_addf(remarks, "%s is locked in %s, and so does not get %s", entry->names.items[0],
                     gradebook->platform->title, text);
    else if (kept)
        strlist_addf(remarks, "%s keeps \"%s\", which was there", entry->names.items[0], old);
    else if (remarkable)
        strlist_addf(remarks, "%s had %s, and now has %s", entry->names.items[0], old, text);
    if (locked || kept || isnan(grade))
        return false;
    table_replace(table, entry->row, gradebook->column, text);
    return true;
}

int gradebook_fill(struct gradebook *gradebook, const struct class_marks *marks,
                   struct buffer *bytes, struct strlist *remarks, struct error *error)
{
    const struct roster *roster = &gradebook->roster;
    const char *decimal_mark = find_decimal_mark(gradebook) == ',' ? "," : ".";
    double maximum = isnan(gradebook->maximum) ? marks->scale : gradebook->maximum;
    AUTO(strlist) details = {0};
    size_t filled = 0;
    table_revert(&gradebook->roster.table);
    ARRAY_EACH (entry, &roster->entries) {
        const struct mark_sheet *sheet = &marks->sheets.items[entry->sheet];
        double grade = maximum == marks->scale
                           ? sheet->grade
                           : score_rounded(sheet->grade / marks->scale * maximum, 2);
        if (grade > maximum) {
            bool is_cut = gradebook->platform->gradebook->skips_grades_above_maximum;
            strlist_addf(
                &details,
                is_cut
                    ? "%s has %g with a bonus, but gets the maximum, since %s takes no more"
                    : "%s has %g with a bonus, which is above the maximum; check that %s keeps it",
                entry->names.items[0], grade, gradebook->platform->title);
            grade = is_cut ? maximum : grade;
        }
        entry->has_grade = fill_cell(gradebook, entry, grade, decimal_mark, &details);
        filled += entry->has_grade;
    }
    strlist_addf(remarks, "%zu of %zu rows graded in \"%s\", out of %g%s", filled,
                 roster->entries.count, row_text(&roster->table.rows.items[0], gradebook->column),
                 maximum, isnan(gradebook->maximum) ? ", since it states no maximum" : "");
    if (gradebook->platform->gradebook->is_worksheet && gradebook->worksheet.status == NO_COLUMN)
        strlist_add(remarks, "it has no column \"Status\", so drafts count as handed in");
    strlist_add_all(remarks, &details);
    return table_render(&roster->table, bytes, error);
}
