/* Finds the students and the grade's column in a gradebook, by what its platform says of it. */
#include "classroom/roster/gradebook.h"

#include "base/text.h"
#include "classroom/import/platform.h"
#include "classroom/roster/gradebook_format.h"
#include "codec/folding.h"

#define LARGEST_MAXIMUM 1e9

/* A Moodle worksheet is known by less than the others, so it comes last. */
static const struct platform *const platforms[] = {&canvas_platform, &brightspace_platform,
                                                   &blackboard_platform, &moodle_platform};

static void assignment_title_release(struct assignment_title *assignment)
{
    free(assignment->name);
    free(assignment->maximum);
}

static const char *title_of(const struct table *table, size_t column)
{
    return row_text(&table->rows.items[0], column);
}

static bool titles_agree(const char *a, const char *b)
{
    AUTO_FREE char *folded_a = folded(a);
    AUTO_FREE char *folded_b = folded(b);
    return *folded_a && text_equal(folded_a, folded_b);
}

/* What to look for among the columns. */
struct column_search {
    const struct table *table;
    const struct gradebook_format *format;
    const char *wanted; /* a title, or null */
};

static bool is_titled(const struct column_search *search, size_t column)
{
    const char *title = title_of(search->table, column);
    AUTO(assignment_title) assignment = {0};
    return titles_agree(title, search->wanted) ||
           (search->format->read_title && search->format->read_title(title, &assignment) &&
            titles_agree(assignment.name, search->wanted));
}

static bool is_assignment(const struct column_search *search, size_t column)
{
    AUTO(assignment_title) assignment = {0};
    return search->format->read_title(title_of(search->table, column), &assignment) &&
           (!search->wanted || titles_agree(assignment.name, search->wanted)) &&
           !(search->format->is_total && search->format->is_total(search->table, column));
}

static bool may_hold_grades(const struct column_search *search, size_t column)
{
    return search->format->may_hold_grades(search->table, column);
}

/* Puts the titles of the columns that pass in TITLES, and chooses one if it is alone. */
static bool choose(struct gradebook *gradebook, const struct column_search *search,
                   bool (*test)(const struct column_search *, size_t), struct strlist *titles)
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
                         const struct gradebook_format *format, struct error *error)
{
    const struct table *table = &gradebook->roster.table;
    const struct column_search any = {table, format, NULL};
    AUTO(strlist) titles = {0};
    bool chosen;
    if (request->column)
        chosen = choose(gradebook, &(struct column_search){table, format, request->column},
                        is_titled, &titles);
    else if (format->read_title)
        chosen = choose(gradebook, &(struct column_search){table, format, request->problem},
                        is_assignment, &titles) ||
                 choose(gradebook, &any, is_assignment, &titles);
    else
        chosen = choose(gradebook, &(struct column_search){table, format, "Grade"}, is_titled,
                        &titles) ||
                 (titles.count == 0 && choose(gradebook, &any, may_hold_grades, &titles));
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

int gradebook_read_maximum(struct gradebook *gradebook, const char *text, int line,
                           struct error *error)
{
    const char *path = gradebook->roster.table.path;
    if (!gradebook->platform->gradebook->groups_no_digits && cell_may_be_thousands(text))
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

int gradebook_refuse_column(const struct gradebook *gradebook, const char *reason,
                            struct error *error)
{
    const struct table *table = &gradebook->roster.table;
    return error_input(error, "%s: the column \"%s\" %s", table->path,
                       title_of(table, gradebook->column), reason);
}

int gradebook_read_by_title(struct gradebook *gradebook, struct error *error)
{
    const struct table *table = &gradebook->roster.table;
    AUTO(assignment_title) assignment = {0};
    roster_add_entries(&gradebook->roster);
    if (!gradebook->platform->gradebook->read_title(title_of(table, gradebook->column),
                                                    &assignment))
        return gradebook_refuse_column(gradebook, "does not take the points of an assignment",
                                       error);
    if (!assignment.maximum)
        return 0;
    return gradebook_read_maximum(gradebook, assignment.maximum, table->rows.items[0].line, error);
}

/* The last if no other fits. */
static const struct platform *platform_of(const struct row *header)
{
    size_t index = 0;
    while (index + 1 < COUNT_OF(platforms) && !platforms[index]->gradebook->is_header(header, NULL))
        index++;
    return platforms[index];
}

static bool is_header(const struct row *row, const struct row *next)
{
    return platform_of(row)->gradebook->is_header(row, next);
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
    gradebook->platform = platform_of(&roster->table.rows.items[0]);
    const struct gradebook_format *format = gradebook->platform->gradebook;
    roster_find_columns(roster);
    if (choose_column(gradebook, request, format, error) < 0 || format->read(gradebook, error) < 0)
        return -1;
    if (roster->entries.count == 0)
        return error_input(error, "%s has no students", request->path);
    const struct roster_columns *columns = &roster->columns;
    bool identifies = gradebook->column == columns->name ||
                      gradebook->column == columns->first_name ||
                      gradebook->column == columns->last_name;
    ARRAY_EACH (column, &columns->ids)
        identifies |= *column == gradebook->column;
    return identifies ? gradebook_refuse_column(gradebook, "says who the student is", error) : 0;
}

void gradebook_release(struct gradebook *gradebook)
{
    roster_release(&gradebook->roster);
}
