/* Reads the overrides file. */
#include "classroom/marks/overrides.h"

#include <string.h>
#include <strings.h>

#include "base/file.h"
#include "base/text.h"
#include "classroom/marks/override_values.h"
#include "codec/folding.h"

enum {
    USUAL_COLUMNS = COLUMN_COMMENT + 1
};

const char *const override_titles[COLUMN_COUNT] = {
    "student",    "problem",         FIELD_GRADE,    FIELD_COMMENT,     FIELD_ADJUST_BY,
    FIELD_DUE_AT, FIELD_USE_ATTEMPT, FIELD_USE_FILE, FIELD_SOURCE_LINE,
};

char *field_address_key(const struct field_address *address)
{
    return xasprintf("%zu %zu %s", address->sheet, address->problem, address->field);
}

char *field_value(const struct class_marks *marks, const struct field_address *address)
{
    AUTO(facts) fields = {0};
    mark_sheet_list_fields(&marks->sheets.items[address->sheet], marks, address->problem, &fields);
    const char *value = facts_get(&fields, address->field);
    return xstrdup(value ? value : "");
}

void overrides_release(struct overrides *overrides)
{
    table_release(&overrides->table);
    map_release(&overrides->rows);
    *overrides = (struct overrides){0};
}

char *overrides_rubric_item(const char *title)
{
    size_t length = strlen(RUBRIC_PREFIX);
    return strncasecmp(title, RUBRIC_PREFIX, length) == 0 ? text_trimmed(title + length) : NULL;
}

static bool is_header(const struct row *row, const struct row *next)
{
    (void)next;
    return row_find(row, override_titles[COLUMN_STUDENT]) != NO_COLUMN;
}

static int refuse_column(const struct overrides *overrides, const char *title, struct error *error)
{
    AUTO(strlist) absent = {0};
    for (size_t kind = 0; kind < COLUMN_COUNT; kind++) {
        if (overrides->columns[kind] == NO_COLUMN)
            strlist_add(&absent, override_titles[kind]);
    }
    const char *nearest = strlist_nearest(&absent, title);
    AUTO_FREE char *advice = nearest
                                 ? xasprintf("did you mean \"%s\"?", nearest)
                                 : xstrdup("each column may be there once, and one of your own "
                                           "needs student, problem, grade and comment beside it");
    return error_input(error, "%s:%d: unexpected column \"%s\"; %s", overrides->table.path,
                       overrides->table.rows.items[0].line, title, advice);
}

/* A misspelt "problem" would turn scores into grades, so another column is passed over only where
 * it can stand for none of ours. */
static int find_columns(struct overrides *overrides, struct error *error)
{
    const struct row *header = &overrides->table.rows.items[0];
    bool has_usual = true;
    for (size_t kind = 0; kind < COLUMN_COUNT; kind++) {
        overrides->columns[kind] = row_find(header, override_titles[kind]);
        has_usual &= kind >= USUAL_COLUMNS || overrides->columns[kind] != NO_COLUMN;
    }
    for (size_t column = 0; column < header->cells.count; column++) {
        AUTO_FREE char *title = folded(row_text(header, column));
        AUTO_FREE char *item = overrides_rubric_item(row_text(header, column));
        bool allowed = has_usual || item || !*row_text(header, column);
        for (size_t kind = 0; kind < COLUMN_COUNT; kind++) {
            AUTO_FREE char *ours = folded(override_titles[kind]);
            if (text_distance(title, ours) <= (kind >= USUAL_COLUMNS))
                allowed = overrides->columns[kind] == column;
        }
        if (!allowed)
            return refuse_column(overrides, row_text(header, column), error);
    }
    return 0;
}

/* One row, on its way to a sheet. */
struct row_reader {
    struct overrides *overrides;
    struct class_marks *marks;
    const struct row *row;
    size_t sheet;
    size_t problem;
};

static const char *cell_of(const struct row_reader *reader, enum override_column kind)
{
    return row_text(reader->row, reader->overrides->columns[kind]);
}

static char *text_of(const struct row_reader *reader, enum override_column kind)
{
    AUTO_FREE char *text = cell_unguarded(cell_of(reader, kind));
    return text_replaced(text, "\r\n", "\n");
}

static struct override *override_of(const struct row_reader *reader, size_t problem)
{
    return mark_sheet_override(&reader->marks->sheets.items[reader->sheet], problem);
}

/* Notes that the row holds FIELD of PROBLEM, which no other may. */
static int claim(const struct row_reader *reader, size_t problem, const char *field,
                 struct error *error)
{
    const struct row *rows = reader->overrides->table.rows.items;
    AUTO_FREE char *key = field_address_key(&(struct field_address){reader->sheet, problem, field});
    size_t earlier;
    if (map_get(&reader->overrides->rows, key, &earlier))
        return error_input(error, "line %d already sets %s for %s", rows[earlier].line,
                           *field ? field : "this", cell_of(reader, COLUMN_STUDENT));
    map_put(&reader->overrides->rows, key, (size_t)(reader->row - rows));
    return 0;
}

static int find_problem(struct row_reader *reader, struct error *error)
{
    AUTO_FREE char *text = text_of(reader, COLUMN_PROBLEM);
    const struct class_marks *marks = reader->marks;
    if (class_marks_find_problem(marks, *text ? text : NULL, &reader->problem))
        return 0;
    AUTO_FREE char *wanted = folded(text);
    for (reader->problem = 0; reader->problem < marks->problems.count; reader->problem++) {
        AUTO_FREE char *name = folded(marks->problems.items[reader->problem].name);
        if (text_equal(name, wanted))
            return 0;
    }
    return error_input(error, "no problem \"%s\" is being graded", text);
}

/* An unquoted "8,5" would otherwise be the grade 8. */
static int check_for_split_grade(const struct row_reader *reader, struct error *error)
{
    for (size_t column = 0; column < reader->row->cells.count; column++) {
        const char *text = row_text(reader->row, column);
        int64_t number;
        if (*text && !*row_text(&reader->overrides->table.rows.items[0], column))
            return error_input(error, "\"%s\" is in a column without a title", text);
        if (column == reader->overrides->columns[COLUMN_COMMENT] && text_to_integer(text, &number))
            return error_input(error, "the comment is only a number; a grade with a decimal comma "
                                      "needs quotes");
    }
    return 0;
}

/* In a row that names no problem, just one may have the item. */
static int find_item(const struct class_marks *marks, const char *name, size_t *problem,
                     size_t *index, struct error *error)
{
    AUTO(strlist) names = {0};
    size_t wanted = *problem;
    size_t found = 0;
    for (size_t i = 0; i < marks->problems.count; i++) {
        const struct marked_problem *marked = &marks->problems.items[i];
        for (size_t k = 0; k < marked->rubric.count && (wanted == WHOLE_GRADE || wanted == i);
             k++) {
            strlist_add(&names, marked->rubric.items[k].name);
            if (strcasecmp(marked->rubric.items[k].name, name) == 0 && found++ == 0) {
                *problem = i;
                *index = k;
            }
        }
    }
    if (found > 1)
        return error_input(error, "several problems have \"%s\" in their rubric; name one", name);
    AUTO_FREE char *known = strlist_join(&names, ", ");
    if (found == 0)
        return error_input(error, "the rubric has no \"%s\"%s%s", name,
                           names.count > 0 ? ", only " : "", known);
    return 0;
}

static int read_rubric(const struct row_reader *reader, struct error *error)
{
    for (size_t column = 0; column < reader->row->cells.count; column++) {
        const char *text = row_text(reader->row, column);
        AUTO_FREE char *name =
            overrides_rubric_item(row_text(&reader->overrides->table.rows.items[0], column));
        size_t problem = reader->problem;
        size_t index = 0;
        double score;
        if (!name || !*text)
            continue;
        if (find_item(reader->marks, name, &problem, &index, error) < 0)
            return error_wrap(error, RUBRIC_PREFIX "%s", name);
        const struct marked_item *item =
            &reader->marks->problems.items[problem].rubric.items[index];
        AUTO_FREE char *field = xasprintf(RUBRIC_PREFIX "%s", item->name);
        if (override_read_grade(text, item->points, &score, error) < 0)
            return error_wrap(error, "%s", field);
        if (claim(reader, problem, field, error) < 0)
            return -1;
        override_set_rubric_score(override_of(reader, problem), index, score);
    }
    return 0;
}

/* For a column that is about the work on one problem. */
static int need_problem(const struct row_reader *reader, enum override_column kind, size_t *problem,
                        struct error *error)
{
    if (reader->problem == WHOLE_GRADE && reader->marks->problems.count > 1)
        return error_input(error, "%s needs a problem beside it", override_titles[kind]);
    *problem = reader->problem == WHOLE_GRADE ? 0 : reader->problem;
    return 0;
}

static int read_field(const struct row_reader *reader, enum override_column kind,
                      struct error *error)
{
    size_t problem = reader->problem;
    if ((kind >= COLUMN_USE_ATTEMPT && need_problem(reader, kind, &problem, error) < 0) ||
        claim(reader, problem, override_titles[kind], error) < 0)
        return -1;
    struct override *override = override_of(reader, problem);
    const char *text = cell_of(reader, kind);
    double most = problem == WHOLE_GRADE ? reader->marks->scale
                                         : reader->marks->problems.items[problem].max_score;
    switch (kind) {
    case COLUMN_GRADE:
        return override_read_grade(text, most, &override->score, error);
    case COLUMN_ADJUST_BY:
        return override_read_adjustment(text, most, &override->adjust_by, error);
    case COLUMN_DUE_AT:
        return override_read_due(text, &override->due, error);
    case COLUMN_USE_ATTEMPT:
        return override_read_attempt(text, &override->attempt, error);
    default:
        *(kind == COLUMN_USE_FILE ? &override->file : &override->comment) = text_of(reader, kind);
        return 0;
    }
}

static int read_line_comment(const struct row_reader *reader, struct error *error)
{
    AUTO_FREE char *written = text_of(reader, COLUMN_SOURCE_LINE);
    AUTO(line_comment) comment = {0};
    size_t problem = 0;
    if (need_problem(reader, COLUMN_SOURCE_LINE, &problem, error) < 0)
        return -1;
    if (!line_comment_parse_place(&comment, written))
        return error_input(error, FIELD_SOURCE_LINE " must be like main.c:14, not \"%s\"", written);
    if (!*cell_of(reader, COLUMN_COMMENT))
        return error_input(error, "there is no comment for %s", written);
    AUTO_FREE char *place = line_comment_place(&comment);
    AUTO_FREE char *field = xasprintf(SOURCE_LINE_PREFIX "%s", place);
    if (claim(reader, problem, field, error) < 0)
        return -1;
    comment.text = text_of(reader, COLUMN_COMMENT);
    ARRAY_PUSH(&override_of(reader, problem)->line_comments, comment);
    comment = (struct line_comment){0};
    return 0;
}

/* With columns for more than a grade, a row may be waiting to be filled in. */
static bool demands_grade(const struct overrides *overrides)
{
    ARRAY_EACH (cell, &overrides->table.rows.items[0].cells) {
        AUTO_FREE char *item = overrides_rubric_item(cell->text);
        if (item)
            return false;
    }
    for (size_t kind = USUAL_COLUMNS; kind < COLUMN_COUNT; kind++) {
        if (overrides->columns[kind] != NO_COLUMN)
            return false;
    }
    return true;
}

static int read_row(struct row_reader *reader, const struct student_lookup *lookup,
                    struct error *error)
{
    AUTO_FREE char *student = text_of(reader, COLUMN_STUDENT);
    bool is_on_line = *cell_of(reader, COLUMN_SOURCE_LINE);
    if (check_for_split_grade(reader, error) < 0 ||
        student_lookup_find(lookup, student, table_caveat(&reader->overrides->table),
                            &reader->sheet, error) < 0 ||
        find_problem(reader, error) < 0 ||
        (is_on_line ? read_line_comment(reader, error)
                    : claim(reader, reader->problem, "", error)) < 0)
        return -1;
    for (enum override_column kind = COLUMN_GRADE; kind < COLUMN_SOURCE_LINE; kind++) {
        bool is_given = *cell_of(reader, kind) && !(kind == COLUMN_COMMENT && is_on_line);
        bool is_due = kind == COLUMN_GRADE && !*cell_of(reader, COLUMN_COMMENT) &&
                      demands_grade(reader->overrides);
        if ((is_given || is_due) && read_field(reader, kind, error) < 0)
            return -1;
    }
    return read_rubric(reader, error);
}

int overrides_parse_take(struct overrides *overrides, const char *path, struct buffer *bytes,
                         const struct student_lookup *lookup, struct class_marks *marks,
                         struct error *error)
{
    *overrides = (struct overrides){0};
    const struct table *table = &overrides->table;
    if (table_parse_take(&overrides->table, path, bytes, is_header, "a column \"student\"", error) <
            0 ||
        find_columns(overrides, error) < 0)
        return -1;
    ARRAY_EACH (sheet, &marks->sheets) {
        override_release(&sheet->override);
        ARRAY_EACH (mark, &sheet->marks)
            override_release(&mark->override);
    }
    for (size_t i = 1; i < table->rows.count; i++) {
        struct row_reader reader = {
            .overrides = overrides, .marks = marks, .row = &table->rows.items[i]};
        bool is_remark = text_starts_with(cell_of(&reader, COLUMN_STUDENT), "# ");
        if (!is_remark && read_row(&reader, lookup, error) < 0)
            return error_wrap(error, "%s:%d", path, reader.row->line);
    }
    return 0;
}

int overrides_apply(const char *path, struct class_marks *marks, struct error *error)
{
    AUTO(buffer) bytes = {0};
    if (file_read(path, TABLE_MOST_BYTES, &bytes, error) < 0)
        return error_blame(error, ERROR_INPUT);
    AUTO(student_lookup) lookup;
    AUTO(overrides) overrides;
    student_lookup_init(&lookup, marks);
    return overrides_parse_take(&overrides, path, &bytes, &lookup, marks, error);
}
