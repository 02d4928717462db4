/* Finds the students and the grade's column in a gradebook.
 *
 * Moodle writes its headers in the teacher's language. Its worksheet is known by its shape instead:
 * "Participant 4711" comes first, the name next, and the grade just before the maximum grade. */
#include "classroom/roster/gradebook.h"

#include <string.h>

#include "base/path.h"
#include "base/text.h"
#include "classroom/roster/assignment_title.h"
#include "codec/folding.h"

#define LARGEST_MAXIMUM 1e9

struct format {
    const char *platform;
    enum roster_source source;
    header_test *is_header;
    assignment_title_reader *read_title; /* null if the table is of one assignment */
    int (*read)(struct gradebook *gradebook, const struct format *format, struct error *error);
};

static const char *title_of(const struct table *table, size_t column)
{
    return row_text(&table->rows.items[0], column);
}

static bool is_canvas_header(const struct row *row, const struct row *next)
{
    (void)next;
    return row_find(row, "ID") != NO_COLUMN &&
           (row_find(row, "Student") != NO_COLUMN || row_find(row, "SIS Login ID") != NO_COLUMN ||
            (row_find(row, "LastName") != NO_COLUMN && row_find(row, "Section") != NO_COLUMN));
}

static bool is_moodle_header(const struct row *row, const struct row *next)
{
    bool above_participant = next && worksheet_participant(next, 0) && *row_text(next, 1);
    return row_find(row, "Identifier") != NO_COLUMN ||
           (above_participant && !worksheet_participant(row, 0) && *row_text(row, 1) &&
            *row_text(row, 2));
}

static bool is_brightspace_header(const struct row *row, const struct row *next)
{
    (void)next;
    return row_find(row, "End-of-Line Indicator") != NO_COLUMN;
}

static bool is_blackboard_header(const struct row *row, const struct row *next)
{
    (void)next;
    ARRAY_EACH (cell, &row->cells) {
        if (strstr(cell->text, "[Total Pts: "))
            return row_find(row, "Username") != NO_COLUMN;
    }
    return false;
}

/* Canvas's "Points Possible" may have been sorted to any place. In another language it is the first
 * row with a number in COLUMN above the students, among remarks on posting. */
static const struct row *find_points(const struct table *table, size_t column)
{
    size_t id_column = row_find(&table->rows.items[0], "ID");
    const struct row *points = NULL;
    bool among_students = false;
    for (size_t i = 1; i < table->rows.count; i++) {
        const struct row *row = &table->rows.items[i];
        if (*row_text(row, id_column))
            among_students = true;
        else if (row_find(row, "Points Possible") != NO_COLUMN)
            return row;
        else if (!points && !among_students && strpbrk(row_text(row, column), TEXT_DIGITS))
            points = row;
    }
    return points;
}

/* A grading period called 2026 makes "Final Score (2026)" of a total, as if that were an id. For
 * its points a total has "(read only)", in the teacher's language. */
static bool is_canvas_total(const struct table *table, size_t column)
{
    size_t id_column = row_find(&table->rows.items[0], "ID");
    bool has_points = false;
    ARRAY_EACH (row, &table->rows) {
        const char *text = *row_text(row, id_column) ? "" : row_text(row, column);
        if (text_starts_with(text, "(") || text_starts_with(text, "（"))
            return true;
        has_points |= strpbrk(text, TEXT_DIGITS) != NULL;
    }
    const char *title = title_of(table, column);
    return !has_points && path_matches(title, "*Current?Score* *Final?Score* *Current?Points* "
                                              "*Final?Points* *Current?Grade* *Final?Grade*");
}

static bool titles_agree(const char *a, const char *b)
{
    AUTO_FREE char *folded_a = folded(a);
    AUTO_FREE char *folded_b = folded(b);
    return *folded_a && text_equal(folded_a, folded_b);
}

/* What to look for among the columns. */
struct search {
    const struct table *table;
    const struct format *format;
    const char *wanted; /* a title, or null */
};

static bool is_titled(const struct search *search, size_t column)
{
    const char *title = title_of(search->table, column);
    AUTO(assignment_title) assignment = {0};
    return titles_agree(title, search->wanted) ||
           (search->format->read_title && search->format->read_title(title, &assignment) &&
            titles_agree(assignment.name, search->wanted));
}

static bool is_assignment(const struct search *search, size_t column)
{
    AUTO(assignment_title) assignment = {0};
    return search->format->read_title(title_of(search->table, column), &assignment) &&
           (!search->wanted || titles_agree(assignment.name, search->wanted)) &&
           !(search->format->source == ROSTER_CANVAS && is_canvas_total(search->table, column));
}

/* Whether it holds numbers or nothing, and the next column the same number for everyone. */
static bool precedes_maximum(const struct search *search, size_t column)
{
    size_t participants = worksheet_identifier(search->table);
    const char *maximum = NULL;
    double number;
    ARRAY_EACH (row, &search->table->rows) {
        if (!worksheet_participant(row, participants))
            continue;
        maximum = maximum ? maximum : row_text(row, column + 1);
        if (!text_equal(row_text(row, column + 1), maximum) ||
            (*row_text(row, column) && !cell_to_double(row_text(row, column), &number)))
            return false;
    }
    return maximum && cell_to_double(maximum, &number);
}

/* Puts the titles of the columns that pass in TITLES, and chooses one if it is alone. */
static bool choose(struct gradebook *gradebook, const struct search *search,
                   bool (*test)(const struct search *, size_t), struct strlist *titles)
{
    strlist_release(titles);
    for (size_t column = 0; column < search->table->rows.items[0].cells.count; column++) {
        if (test(search, column)) {
            strlist_addf(titles, "\"%s\"", title_of(search->table, column));
            gradebook->column = column;
        }
    }
    return titles->count == 1;
}

static int choose_column(struct gradebook *gradebook, const struct gradebook_request *request,
                         const struct format *format, struct error *error)
{
    const struct table *table = &gradebook->roster.table;
    const struct search any = {table, format, NULL};
    AUTO(strlist) titles = {0};
    bool chosen;
    if (request->column)
        chosen =
            choose(gradebook, &(struct search){table, format, request->column}, is_titled, &titles);
    else if (format->read_title)
        chosen = choose(gradebook, &(struct search){table, format, request->problem}, is_assignment,
                        &titles) ||
                 choose(gradebook, &any, is_assignment, &titles);
    else
        chosen = choose(gradebook, &(struct search){table, format, "Grade"}, is_titled, &titles) ||
                 (titles.count == 0 && choose(gradebook, &any, precedes_maximum, &titles));
    if (chosen)
        return 0;

    int line = table->rows.items[0].line;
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

static int read_maximum(struct gradebook *gradebook, const char *text, int line,
                        struct error *error)
{
    const char *path = gradebook->roster.table.path;

    /* Moodle groups no digits, and may write three decimals. */
    if (gradebook->source != ROSTER_MOODLE && cell_may_be_thousands(text))
        return error_input(error,
                           "%s:%d: the maximum grade \"%s\" may be thousands or have three "
                           "decimals; write it without the mark, or with two decimals",
                           path, line, text);
    gradebook->decimal_mark = cell_decimal_mark(text);
    if (cell_to_double(text, &gradebook->maximum) && gradebook->maximum > 0 &&
        gradebook->maximum <= LARGEST_MAXIMUM)
        return 0;
    return error_input(error,
                       "%s:%d: the maximum grade must be above 0 and at most %.0f, not \"%s\"",
                       path, line, LARGEST_MAXIMUM, text);
}

static int refuse_column(const struct gradebook *gradebook, const char *reason, struct error *error)
{
    const struct table *table = &gradebook->roster.table;
    return error_input(error, "%s: the column \"%s\" %s", table->path,
                       title_of(table, gradebook->column), reason);
}

static int read_canvas(struct gradebook *gradebook, const struct format *format,
                       struct error *error)
{
    (void)format;
    const struct table *table = &gradebook->roster.table;
    size_t id_column = row_find(&table->rows.items[0], "ID");
    for (size_t i = 1; i < table->rows.count; i++) {
        const char *id = row_text(&table->rows.items[i], id_column);
        if (*id && !roster_is_remark(&table->rows.items[i]))
            roster_add_member(&gradebook->roster, i, id, 0);
    }
    if (is_canvas_total(table, gradebook->column))
        return refuse_column(gradebook, "is a total that Canvas works out itself", error);
    const struct row *points = find_points(table, gradebook->column);
    if (!points)
        return 0;
    return read_maximum(gradebook, row_text(points, gradebook->column), points->line, error);
}

static int read_moodle(struct gradebook *gradebook, const struct format *format,
                       struct error *error)
{
    struct roster *roster = &gradebook->roster;
    const struct table *table = &roster->table;
    const struct row *header = &table->rows.items[0];
    worksheet_read(&gradebook->worksheet, roster, gradebook->column);
    if (row_find(header, "Scale") != NO_COLUMN)
        return error_input(error, "%s:%d: the assignment has a scale of words, not of points",
                           table->path, header->line);
    size_t column = row_find(header, "Maximum Grade");
    if (column == NO_COLUMN &&
        precedes_maximum(&(struct search){table, format, NULL}, gradebook->column))
        column = gradebook->column + 1;
    if (column == NO_COLUMN || roster->members.count == 0)
        return 0;
    const struct row *first = roster_row(roster, roster->members.items);
    return read_maximum(gradebook, row_text(first, column), first->line, error);
}

static int read_with_maximum_in_title(struct gradebook *gradebook, const struct format *format,
                                      struct error *error)
{
    const struct table *table = &gradebook->roster.table;
    AUTO(assignment_title) assignment = {0};
    roster_add_members(&gradebook->roster);
    if (!format->read_title(title_of(table, gradebook->column), &assignment))
        return refuse_column(gradebook, "does not take the points of an assignment", error);
    if (!assignment.maximum)
        return 0;
    return read_maximum(gradebook, assignment.maximum, table->rows.items[0].line, error);
}

/* A worksheet is known by less than the others, so it comes last. */
static const struct format formats[] = {
    {"Canvas", ROSTER_CANVAS, is_canvas_header, assignment_title_read_canvas, read_canvas},
    {"Brightspace", ROSTER_OTHER, is_brightspace_header, assignment_title_read_brightspace,
     read_with_maximum_in_title},
    {"Blackboard", ROSTER_OTHER, is_blackboard_header, assignment_title_read_blackboard,
     read_with_maximum_in_title},
    {"Moodle", ROSTER_MOODLE, is_moodle_header, NULL, read_moodle},
};

/* The last if no other fits. */
static const struct format *format_of(const struct row *header)
{
    size_t index = 0;
    while (index + 1 < COUNT_OF(formats) && !formats[index].is_header(header, NULL))
        index++;
    return &formats[index];
}

static bool is_header(const struct row *row, const struct row *next)
{
    return format_of(row)->is_header(row, next);
}

int gradebook_read(struct gradebook *gradebook, const struct gradebook_request *request,
                   struct error *error)
{
    *gradebook = (struct gradebook){.maximum = NO_SCORE};
    struct roster *roster = &gradebook->roster;
    if (table_read(&roster->table, request->path, is_header,
                   "the columns of a Canvas gradebook, a Moodle grading worksheet, or the grades "
                   "of Brightspace or Blackboard",
                   error) < 0)
        return -1;
    const struct format *format = format_of(&roster->table.rows.items[0]);
    gradebook->platform = format->platform;
    gradebook->source = format->source;
    roster_find_columns(roster);
    if (choose_column(gradebook, request, format, error) < 0 ||
        format->read(gradebook, format, error) < 0)
        return -1;
    if (roster->members.count == 0)
        return error_input(error, "%s has no students", request->path);
    const struct roster_columns *columns = &roster->columns;
    bool identifies = gradebook->column == columns->name ||
                      gradebook->column == columns->first_name ||
                      gradebook->column == columns->last_name;
    ARRAY_EACH (column, &columns->ids)
        identifies |= *column == gradebook->column;
    return identifies ? refuse_column(gradebook, "says who the student is", error) : 0;
}

void gradebook_release(struct gradebook *gradebook)
{
    roster_release(&gradebook->roster);
}
