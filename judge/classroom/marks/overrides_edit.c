/* A value goes into the cell that it came from, or else into its student's row. */
#include "classroom/marks/overrides_edit.h"

#include <string.h>
#include <strings.h>

#include "base/text.h"
#include "codec/escape.h"

/* With the last of these, a row may be left without a grade. */
enum {
    STANDING_COLUMNS = COLUMN_DUE_AT + 1
};

struct editor {
    struct overrides *overrides;
    struct table *table;
    const struct class_marks *marks;
    size_t columns[COLUMN_COUNT];
    struct map added_rows; /* like the rows of the overrides */
    ARRAY(size_t) cleared_rows;
};

static void editor_release(struct editor *editor)
{
    table_revert(editor->table);
    map_release(&editor->added_rows);
    ARRAY_RELEASE(&editor->cleared_rows);
}

char *overrides_empty_file(const struct class_marks *marks)
{
    AUTO(strlist) titles = {0};
    for (size_t kind = 0; kind < STANDING_COLUMNS; kind++)
        strlist_add(&titles, override_titles[kind]);
    ARRAY_EACH (problem, &marks->problems) {
        ARRAY_EACH (item, &problem->rubric) {
            AUTO_FREE char *title = xasprintf(RUBRIC_PREFIX "%s", item->name);
            strlist_add_unique(&titles, title);
        }
    }
    AUTO(csv_writer) writer = {0};
    ARRAY_EACH (title, &titles)
        csv_put_verbatim(&writer, *title);
    csv_end_row(&writer);
    return buffer_take(&writer.text);
}

static size_t add_column(struct editor *editor, const char *title)
{
    size_t column = editor->table->rows.items[0].cells.count;
    table_replace(editor->table, 0, column, title);
    return column;
}

static size_t column_of(struct editor *editor, enum override_column kind)
{
    if (editor->columns[kind] == NO_COLUMN)
        editor->columns[kind] = add_column(editor, override_titles[kind]);
    return editor->columns[kind];
}

static size_t rubric_column(struct editor *editor, const char *field)
{
    const struct row *header = &editor->table->rows.items[0];
    for (size_t column = 0; column < header->cells.count; column++) {
        AUTO_FREE char *item = overrides_rubric_item(row_new_text(header, column));
        if (item && strcasecmp(item, field + strlen(RUBRIC_PREFIX)) == 0)
            return column;
    }
    return add_column(editor, field);
}

static bool is_in_rubric(const struct class_marks *marks, const struct field_address *address)
{
    if (address->problem == WHOLE_GRADE || !text_starts_with(address->field, RUBRIC_PREFIX))
        return false;
    ARRAY_EACH (item, &marks->problems.items[address->problem].rubric) {
        if (text_equal(item->name, address->field + strlen(RUBRIC_PREFIX)))
            return true;
    }
    return false;
}

static bool is_on_line(const struct field_address *address)
{
    return address->problem != WHOLE_GRADE && text_starts_with(address->field, SOURCE_LINE_PREFIX);
}

/* NO_COLUMN if there is no such field. */
static size_t find_column(struct editor *editor, const struct field_address *address)
{
    if (is_in_rubric(editor->marks, address))
        return rubric_column(editor, address->field);
    if (is_on_line(address))
        return column_of(editor, COLUMN_COMMENT);
    enum override_column end =
        address->problem == WHOLE_GRADE ? COLUMN_USE_ATTEMPT : COLUMN_SOURCE_LINE;
    for (enum override_column kind = COLUMN_GRADE; kind < end; kind++) {
        if (text_equal(address->field, override_titles[kind]))
            return column_of(editor, kind);
    }
    return NO_COLUMN;
}

static void put_text(struct editor *editor, size_t row, enum override_column kind, const char *text)
{
    AUTO_FREE char *cell = cell_guarded(text, true);
    table_replace(editor->table, row, column_of(editor, kind), cell);
}

/* With its id too, a name is still found if a namesake joins the class. */
static char *student_text(const struct mark_sheet *sheet)
{
    AUTO_FREE char *title = mark_sheet_title(sheet);
    AUTO_FREE char *shown = escaped_line(title);
    AUTO_FREE char *text = text_replaced(shown, "\u00a0", "\\u{a0}");
    if (text_ends_with(text, " "))
        replace_take(&text, xasprintf("%.*s\\u{20}", (int)strlen(text) - 1, text));
    return *text && strchr("# ", *text) ? xasprintf("\\u{%x}%s", *text, text + 1) : TAKE(text);
}

static bool find_row(const struct editor *editor, const struct field_address *address, size_t *row)
{
    AUTO_FREE char *key = field_address_key(address);
    return map_get(&editor->overrides->rows, key, row) || map_get(&editor->added_rows, key, row);
}

/* With one problem, all that belongs to no other row shares the one without a problem. */
static size_t choose_row(struct editor *editor, const struct field_address *address)
{
    const struct class_marks *marks = editor->marks;
    bool is_about_work = is_on_line(address) || is_in_rubric(marks, address) ||
                         text_equal(address->field, FIELD_USE_ATTEMPT) ||
                         text_equal(address->field, FIELD_USE_FILE);
    const struct field_address shared = {
        address->sheet,
        is_about_work && marks->problems.count == 1 ? WHOLE_GRADE : address->problem, ""};
    size_t row;
    if (!is_on_line(address) && find_row(editor, &shared, &row))
        return row;
    row = table_add_row(editor->table);
    AUTO_FREE char *student = student_text(&marks->sheets.items[address->sheet]);
    AUTO_FREE char *key = field_address_key(is_on_line(address) ? address : &shared);
    map_put(&editor->added_rows, key, row);
    put_text(editor, row, COLUMN_STUDENT, student);
    if (shared.problem != WHOLE_GRADE)
        put_text(editor, row, COLUMN_PROBLEM, marks->problems.items[shared.problem].name);
    if (is_on_line(address))
        put_text(editor, row, COLUMN_SOURCE_LINE, address->field + strlen(SOURCE_LINE_PREFIX));
    return row;
}

/* A spreadsheet that saves with semicolons would take 7.5 for the 7th of May. One that is given a
 * time writes it back in a form of its own, which may leave the order of day and month open. */
static char *cell_text(const struct editor *editor, size_t column, const char *value)
{
    if (column == editor->columns[COLUMN_COMMENT] || column == editor->columns[COLUMN_USE_FILE])
        return cell_guarded(value, true);
    if (column == editor->columns[COLUMN_DUE_AT])
        return *value ? xasprintf("'%s", value + (*value == '\'')) : xstrdup("");
    if (!cell_decimal_mark(value))
        return xstrdup(value);
    return editor->table->separator == ';' ? text_replaced(value, ".", ",")
                                           : text_replaced(value, ",", ".");
}

static int edit_field(struct editor *editor, const struct field_edit *edit, struct error *error)
{
    const struct field_address *address = &edit->address;
    AUTO_FREE char *value = text_trimmed(edit->value);
    size_t column = find_column(editor, address);
    size_t row;
    if (column == NO_COLUMN)
        return error_input(error, "there is no field \"%s\"", address->field);
    if (!find_row(editor, address, &row)) {
        if (!*value)
            return 0;
        row = choose_row(editor, address);
    }
    AUTO_FREE char *cell = cell_text(editor, column, value);
    table_replace(editor->table, row, column, cell);
    if (!*value && is_on_line(address))
        put_text(editor, row, COLUMN_SOURCE_LINE, "");
    if (!*value)
        ARRAY_PUSH(&editor->cleared_rows, row);
    return 0;
}

static void drop_if_empty(struct editor *editor, size_t index)
{
    const struct row *row = &editor->table->rows.items[index];
    for (size_t column = 0; column < row->cells.count; column++) {
        if (column != editor->columns[COLUMN_STUDENT] &&
            column != editor->columns[COLUMN_PROBLEM] && *row_new_text(row, column))
            return;
    }
    table_drop_row(editor->table, index);
}

int overrides_edit(struct overrides *overrides, const struct class_marks *marks,
                   const struct field_edit *edits, size_t count, struct buffer *bytes,
                   struct error *error)
{
    if (overrides->table.is_workbook)
        return error_input(error, "%s is a workbook, and marks can only be saved in a CSV file",
                           overrides->table.path);
    AUTO(editor) editor = {.overrides = overrides, .table = &overrides->table, .marks = marks};
    memcpy(editor.columns, overrides->columns, sizeof editor.columns);
    for (enum override_column kind = 0; kind < (enum override_column)STANDING_COLUMNS; kind++)
        column_of(&editor, kind);
    for (size_t i = 0; i < count; i++) {
        if (edit_field(&editor, &edits[i], error) < 0)
            return -1;
    }
    ARRAY_EACH (row, &editor.cleared_rows)
        drop_if_empty(&editor, *row);
    return table_render(editor.table, bytes, error);
}
