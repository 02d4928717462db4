/* Finds the students and the grade's column in a gradebook, and fills it in.
 *
 * Moodle writes its headers in the teacher's language. Its worksheet is known by its shape instead:
 * "Participant 4711" comes first, the name next, and the grade just before the maximum grade. */
#include "classroom/gradebook.h"

#include <string.h>

#include "base/text.h"
#include "codec/folding.h"

#define LARGEST_MAXIMUM 1e9

/* The number in "Participant 4711", or null. A row that was split at the wrong separator may begin
 * with "Ann;20", which is none. */
static const char *participant_in(const struct row *row, size_t column)
{
    const char *text = row_text(row, column);
    const char *number = text + strcspn(text, TEXT_DIGITS ",;|\t");
    return number > text && *number && !number[strspn(number, TEXT_DIGITS)] ? number : NULL;
}

static bool is_canvas_header(const struct row *row)
{
    return row_find(row, "ID") != NO_COLUMN &&
           (row_find(row, "Student") != NO_COLUMN || row_find(row, "SIS Login ID") != NO_COLUMN);
}

static bool is_header(const struct row *row, const struct row *next)
{
    bool above_participant = next && participant_in(next, 0) && *row_text(next, 1);
    return is_canvas_header(row) || row_find(row, "Identifier") != NO_COLUMN ||
           (above_participant && !participant_in(row, 0) && *row_text(row, 1) && *row_text(row, 2));
}

static size_t participant_column(const struct table *table)
{
    size_t column = row_find(&table->rows.items[0], "Identifier");
    return column == NO_COLUMN ? 0 : column;
}

/* Of "Sort Cards (4711)", "Sort Cards"; null if it is not the title of an assignment. */
static char *assignment_in(const char *title)
{
    const char *open = strrchr(title, '(');
    size_t digits = open ? strspn(open + 1, TEXT_DIGITS) : 0;
    return digits > 0 && text_equal(open + 1 + digits, ")")
               ? xstrndup(title, (size_t)(open - title))
               : NULL;
}

static bool titles_agree(const char *a, const char *b)
{
    AUTO_FREE char *folded_a = folded(a);
    AUTO_FREE char *folded_b = folded(b);
    return *folded_a && text_equal(folded_a, folded_b);
}

static bool is_titled(const struct table *table, size_t column, const char *wanted)
{
    const char *title = row_text(&table->rows.items[0], column);
    AUTO_FREE char *assignment = assignment_in(title);
    return titles_agree(title, wanted) || (assignment && titles_agree(assignment, wanted));
}

static bool is_assignment(const struct table *table, size_t column, const char *wanted)
{
    AUTO_FREE char *assignment = assignment_in(row_text(&table->rows.items[0], column));
    return assignment && (!wanted || titles_agree(assignment, wanted));
}

/* Whether it holds numbers or nothing, and the next column the same number for everyone. */
static bool precedes_maximum(const struct table *table, size_t column, const char *unused)
{
    (void)unused;
    size_t participants = participant_column(table);
    const char *maximum = NULL;
    double number;
    ARRAY_EACH (row, &table->rows) {
        if (!participant_in(row, participants))
            continue;
        maximum = maximum ? maximum : row_text(row, column + 1);
        if (!text_equal(row_text(row, column + 1), maximum) ||
            (*row_text(row, column) && !cell_to_double(row_text(row, column), &number)))
            return false;
    }
    return maximum && cell_to_double(maximum, &number);
}

typedef bool column_test(const struct table *table, size_t column, const char *wanted);

/* Adds the titles of the columns that pass to TITLES, and chooses one if it is alone. */
static bool choose(struct gradebook *gradebook, column_test *test, const char *wanted,
                   struct strlist *titles)
{
    const struct table *table = &gradebook->roster.table;
    strlist_release(titles);
    for (size_t column = 0; column < table->rows.items[0].cells.count; column++) {
        if (test(table, column, wanted)) {
            strlist_addf(titles, "\"%s\"", row_text(&table->rows.items[0], column));
            gradebook->column = column;
        }
    }
    return titles->count == 1;
}

static int choose_column(struct gradebook *gradebook, const struct gradebook_request *request,
                         bool canvas, struct error *error)
{
    AUTO(strlist) titles = {0};
    bool chosen;
    if (request->column)
        chosen = choose(gradebook, is_titled, request->column, &titles);
    else if (canvas)
        chosen =
            (request->problem && choose(gradebook, is_assignment, request->problem, &titles)) ||
            choose(gradebook, is_assignment, NULL, &titles);
    else
        chosen = choose(gradebook, is_titled, "Grade", &titles) ||
                 (titles.count == 0 && choose(gradebook, precedes_maximum, NULL, &titles));
    if (chosen)
        return 0;

    int line = gradebook->roster.table.rows.items[0].line;
    AUTO_FREE char *list = strlist_join(&titles, ", ");
    if (titles.count > 1)
        return error_input(error, "%s:%d: the grades could go in any of %s; choose with --column",
                           request->path, line, list);
    if (request->column)
        return error_input(error, "%s:%d: no column is titled \"%s\"", request->path, line,
                           request->column);
    return error_input(error, "%s:%d: found no column for the grades; name one with --column",
                       request->path, line);
}

static int read_maximum(struct gradebook *gradebook, const struct row *row, size_t column,
                        struct error *error)
{
    const char *text = row_text(row, column);
    gradebook->decimal_mark = cell_decimal_mark(text);
    if (cell_to_double(text, &gradebook->maximum) && gradebook->maximum > 0 &&
        gradebook->maximum <= LARGEST_MAXIMUM)
        return 0;
    return error_input(error, "%s:%d: the maximum grade must be above 0 and at most %g, not \"%s\"",
                       gradebook->roster.table.path, row->line, LARGEST_MAXIMUM, text);
}

/* "Points Possible" may have been sorted to any place. In another language it is the first row with
 * a number above the students, among remarks on posting. */
static const struct row *find_points(const struct gradebook *gradebook, size_t id_column)
{
    const struct row *points = NULL;
    bool among_students = false;
    const struct table *table = &gradebook->roster.table;
    for (size_t i = 1; i < table->rows.count; i++) {
        const struct row *row = &table->rows.items[i];
        if (*row_text(row, id_column))
            among_students = true;
        else if (row_find(row, "Points Possible") != NO_COLUMN)
            return row;
        else if (!points && !among_students &&
                 strpbrk(row_text(row, gradebook->column), TEXT_DIGITS))
            points = row;
    }
    return points;
}

static int read_canvas(struct gradebook *gradebook, struct error *error)
{
    const struct table *table = &gradebook->roster.table;
    size_t id_column = row_find(&table->rows.items[0], "ID");
    for (size_t i = 1; i < table->rows.count; i++) {
        const char *id = row_text(&table->rows.items[i], id_column);
        if (*id && !roster_is_remark(&table->rows.items[i]))
            roster_add_member(&gradebook->roster, i, id, 0);
    }
    const struct row *points = find_points(gradebook, id_column);
    if (!points)
        return 0;
    /* Canvas groups digits, and writes two decimals. Moodle does not, and may write three. */
    const char *text = row_text(points, gradebook->column);
    if (cell_may_be_thousands(text))
        return error_input(error,
                           "%s:%d: the maximum grade \"%s\" may be thousands or have three "
                           "decimals; write it without the mark, or with two decimals",
                           table->path, points->line, text);
    return read_maximum(gradebook, points, gradebook->column, error);
}

static int read_moodle(struct gradebook *gradebook, struct error *error)
{
    struct roster *roster = &gradebook->roster;
    const struct table *table = &roster->table;
    const struct row *header = &table->rows.items[0];
    size_t participants = participant_column(table);
    bool in_english = row_find(header, "Identifier") != NO_COLUMN;
    for (size_t i = 1; i < table->rows.count; i++) {
        const char *participant = participant_in(&table->rows.items[i], participants);
        if (participant)
            roster_add_member(roster, i, participant, in_english ? participants : 1);
    }
    if (row_find(header, "Scale") != NO_COLUMN)
        return error_input(error, "%s:%d: the assignment has a scale of words, not of points",
                           table->path, header->line);
    size_t column = row_find(header, "Maximum Grade");
    if (column == NO_COLUMN && precedes_maximum(table, gradebook->column, NULL))
        column = gradebook->column + 1;
    if (column == NO_COLUMN || roster->members.count == 0)
        return 0;
    return read_maximum(gradebook, &table->rows.items[roster->members.items[0].row], column, error);
}

int gradebook_read(struct gradebook *gradebook, const struct gradebook_request *request,
                   struct error *error)
{
    *gradebook = (struct gradebook){.maximum = NO_SCORE};
    const struct table *table = &gradebook->roster.table;
    if (table_read(&gradebook->roster.table, request->path, is_header,
                   "the columns of a Canvas gradebook or a Moodle grading worksheet", error) < 0)
        return -1;
    bool canvas = is_canvas_header(&table->rows.items[0]);
    gradebook->platform = canvas ? "Canvas" : "Moodle";
    if (choose_column(gradebook, request, canvas, error) < 0 ||
        (canvas ? read_canvas(gradebook, error) : read_moodle(gradebook, error)) < 0)
        return -1;
    if (gradebook->roster.members.count == 0)
        return error_input(error, "%s has no students", table->path);
    bool identifies =
        gradebook->column == (canvas ? gradebook->roster.columns.name : participant_column(table));
    ARRAY_EACH (column, &gradebook->roster.columns.ids)
        identifies |= *column == gradebook->column;
    if (identifies)
        return error_input(error, "%s: the column \"%s\" says who the student is", table->path,
                           row_text(&table->rows.items[0], gradebook->column));
    return 0;
}

void gradebook_release(struct gradebook *gradebook)
{
    roster_release(&gradebook->roster);
}

int gradebook_enrol(struct gradebook *gradebook, const char *layout, struct class_marks *marks,
                    struct strlist *strangers, struct error *error)
{
    struct roster *roster = &gradebook->roster;
    roster->same_platform = text_equal(layout, gradebook->platform);
    if (roster_enrol(roster, marks, strangers, error) < 0)
        return -1;

    /* A download from Canvas has names like "lovelaceada". */
    if (roster->same_platform && text_equal(layout, "Canvas")) {
        ARRAY_EACH (member, &roster->members)
            replace_take(&marks->sheets.items[member->sheet].name, xstrdup(member->names.items[0]));
    }
    return 0;
}

/* The maximum and the grades are surely numbers. Elsewhere "1,2" may be two sections, so it counts
 * only if no number has a point. */
static char find_decimal_mark(const struct gradebook *gradebook)
{
    const struct table *table = &gradebook->roster.table;
    char mark = gradebook->decimal_mark;
    for (size_t i = 1; i < table->rows.count && !mark; i++)
        mark = cell_decimal_mark(row_text(&table->rows.items[i], gradebook->column));
    if (mark)
        return mark;
    ARRAY_EACH (row, &table->rows) {
        ARRAY_EACH (cell, &row->cells) {
            char found = cell_decimal_mark(cell->text);
            if (found && mark != '.')
                mark = found;
        }
    }
    return mark;
}

/* Returns whether the cell now holds GRADE. */
static bool fill_cell(struct gradebook *gradebook, const struct member *member, double grade,
                      const char *decimal_mark, struct strlist *remarks)
{
    struct table *table = &gradebook->roster.table;
    const char *old = row_text(&table->rows.items[member->row], gradebook->column);
    double number = NO_SCORE;
    bool remarkable = *old && !text_equal(old, "-");
    if (remarkable && cell_to_double(old, &number) && number == grade)
        return true;
    bool kept = remarkable && (isnan(number) || isnan(grade));
    AUTO_FREE char *pointed = xasprintf("%.15g", grade);
    AUTO_FREE char *text = text_replaced(pointed, ".", decimal_mark);
    if (kept)
        strlist_addf(remarks, "%s keeps \"%s\", which was there", member->names.items[0], old);
    else if (remarkable)
        strlist_addf(remarks, "%s had %s, and now has %s", member->names.items[0], old, text);
    if (kept || isnan(grade))
        return false;
    table_replace(table, member->row, gradebook->column, text);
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
    ARRAY_EACH (member, &roster->members) {
        const struct sheet *sheet = &marks->sheets.items[member->sheet];
        double grade = maximum == marks->scale
                           ? sheet->grade
                           : score_rounded(sheet->grade / marks->scale * maximum, 2);
        filled += fill_cell(gradebook, member, grade, decimal_mark, &details);
    }
    strlist_addf(remarks, "%zu of %zu rows graded in \"%s\", out of %g%s", filled,
                 roster->members.count, row_text(&roster->table.rows.items[0], gradebook->column),
                 maximum, isnan(gradebook->maximum) ? ", since it states no maximum" : "");
    strlist_add_all(remarks, &details);
    return table_render(&roster->table, bytes, error);
}
