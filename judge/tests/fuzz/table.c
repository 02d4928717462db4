/* A table is written back byte for byte, and a cell that is replaced changes no other. */
#include "codec/csv.h"
#include "codec/workbook.h"
#include "tests/fuzz/fuzz.h"

static bool is_header(const struct row *row, const struct row *next)
{
    (void)next;
    return row_find(row, "name") != NO_COLUMN;
}

static void require_same_cells(const struct table *table, const struct table *again)
{
    REQUIRE(table->rows.count == again->rows.count);
    for (size_t i = 0; i < table->rows.count; i++) {
        const struct row *row = &table->rows.items[i];
        REQUIRE(row->line == again->rows.items[i].line);
        for (size_t column = 0; column < row->cells.count; column++) {
            const struct cell *cell = &row->cells.items[column];
            const char *wanted = cell->replacement ? "1.5" : cell->text;
            REQUIRE(text_equal(row_text(&again->rows.items[i], column), wanted));
        }
    }
}

static void check_replacing(struct table *table, uint8_t choice)
{
    size_t row = 1 + choice / 16U % (table->rows.count - 1);
    size_t column = choice % 16U % table->rows.items[0].cells.count;
    const struct row *target = &table->rows.items[row];

    /* Such a cell may hold the line ends or the bytes that told the encoding. */
    if (column < target->cells.count) {
        const struct cell *cell = &target->cells.items[column];
        for (size_t i = cell->start; i < cell->end; i++) {
            if ((signed char)table->source.data[i] < ' ')
                return;
        }
    }
    table_replace(table, row, column, "1.5");
    AUTO(buffer) bytes = {0};
    REQUIRE_OK(table_render(table, &bytes, &error));
    AUTO(memory_file) file = memory_file_of(&bytes);
    AUTO(table) again = {0};
    AUTO(error) refusal = {0};
    if (table_read(&again, file.path, is_header, "a name", &refusal) == 0 &&
        again.separator == table->separator)
        require_same_cells(table, &again);
}

/* Whatever a student is called, the name is one cell and no formula. */
static void check_writing(const char *text)
{
    AUTO(csv_writer) writer = {0};
    const char *const cells[] = {"name", "mark", text, "1"};
    for (size_t i = 0; i < COUNT_OF(cells); i++) {
        csv_put_text(&writer, cells[i]);
        if (i % 2 == 1)
            csv_end_row(&writer);
    }
    AUTO(memory_file) file = memory_file_of(&writer.text);
    AUTO(table) table = {0};
    REQUIRE_OK(table_read(&table, file.path, is_header, "a name", &error));
    if (table.separator != ',')
        return;
    REQUIRE(table.rows.count == 2 && text_equal(row_text(&table.rows.items[1], 1), "1"));
    REQUIRE(strspn(row_text(&table.rows.items[1], 0), "=+-@") == 0);
}

static void fuzz(struct buffer *input)
{
    uint8_t choice = take_choice(input);
    if (workbook_begins(input))
        return;
    if (!strcasestr(input->data, "name"))
        check_writing(input->data);
    AUTO(memory_file) file = memory_file_of(input);
    AUTO(table) table = {0};
    AUTO(error) refusal = {0};
    if (table_read(&table, file.path, is_header, "a name", &refusal) < 0) {
        REQUIRE(blames_file(&refusal, file.path));
        return;
    }
    ARRAY_EACH (row, &table.rows) {
        ARRAY_EACH (cell, &row->cells)
            REQUIRE(is_utf8(cell->text) && cell->start <= cell->end &&
                    cell->end <= table.source.length);
    }
    AUTO(buffer) bytes = {0};
    REQUIRE_OK(table_render(&table, &bytes, &error));
    REQUIRE(buffers_equal(&bytes, input));
    if (table.rows.count > 1)
        check_replacing(&table, choice);
}
