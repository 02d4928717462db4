/* Tables as people save them, and as we write them. */
#include "codec/csv.h"

#include <fcntl.h>
#include <math.h>

#include "base/file.h"
#include "tests/harness.h"

#define BYTES(text)           \
    {                         \
        text, sizeof text - 1 \
    }

struct bytes {
    const char *start;
    size_t length;
};

static bool is_header(const struct row *row, const struct row *next)
{
    (void)next;
    return row_find(row, "name") != NO_COLUMN;
}

static int read_bytes(struct table *table, struct bytes bytes, struct error *error)
{
    if (file_write_at(AT_FDCWD, "t.csv", bytes.start, bytes.length, 0644, error) < 0)
        return -1;
    return table_read(table, "t.csv", is_header, "a name", error);
}

/* Each has "Zoé" in its first row, whose second cell becomes 1,5. */
static const struct {
    struct bytes before;
    struct bytes after;
} tables[] = {
    {BYTES("name,x\nZoé,\n"), BYTES("name,x\nZoé,\"1,5\"\n")},
    {BYTES("name;x\r\nZoé;7"), BYTES("name;x\r\nZoé;1,5")},
    {BYTES("name;x\rZoé;\rb;\r"), BYTES("name;x\rZoé;1,5\rb;\r")},
    {BYTES("\xef\xbb\xbf\"NAME\"\tx\n Zoé \t\"\"\n"),
     BYTES("\xef\xbb\xbf\"NAME\"\tx\n Zoé \t\"1,5\"\n")},
    {BYTES("Fall, 2026\n\n;;\nName;x;y\n;;\nZo\xe9;;\"a\n\"\"b\"\"\"\n\n"),
     BYTES("Fall, 2026\n\n;;\nName;x;y\n;;\nZo\xe9;1,5;\"a\n\"\"b\"\"\"\n\n")},
    {BYTES("```csv\nname;x\n---;---\nname;x\nZoé;\n```\n\x1a"),
     BYTES("```csv\nname;x\n---;---\nname;x\nZoé;1,5\n```\n\x1a")},
    {BYTES("name;x\nZoé;\nRen\xe9;\n"), BYTES("name;x\nZoé;1,5\nRen\xe9;\n")},
    {BYTES("name | x\n:--|--:\nZoé |\n"), BYTES("name | x\n:--|--:\nZoé |1,5\n")},
    {BYTES("name;x\nZoé\r\n"), BYTES("name;x\nZoé;1,5\r\n")},
    {BYTES("\xff\xfen\0a\0m\0e\0\t\0x\0\n\0Z\0o\0\xe9\0\t\0"),
     BYTES("\xff\xfen\0a\0m\0e\0\t\0x\0\n\0Z\0o\0\xe9\0\t\0001\0,\0005\0")},
    {BYTES("\0n\0a\0m\0e\0;\0x\0\n\0Z\0o\0\xe9\0;"),
     BYTES("\0n\0a\0m\0e\0;\0x\0\n\0Z\0o\0\xe9\0;\0001\0,\0005")},
};

START_TEST(changes_one_cell_and_no_other_byte)
{
    AUTO(table) table = {0};
    AUTO(buffer) rendered = {0};
    ASSERT_OK(read_bytes(&table, tables[_i].before, &error));
    ck_assert_str_eq(row_text(&table.rows.items[1], 0), "Zoé");
    table_replace(&table, 1, 1, "1,5");
    ASSERT_OK(table_render(&table, &rendered, &error));
    ck_assert_uint_eq(rendered.length, tables[_i].after.length);
    ck_assert_mem_eq(rendered.data, tables[_i].after.start, rendered.length);
}

/* In Windows-1252, the last two bytes of „groß“ are valid UTF-8 too. */
START_TEST(recodes_each_cell_as_it_was_read)
{
    AUTO(table) table = {0};
    AUTO(buffer) rendered = {0};
    ASSERT_OK(read_bytes(&table, (struct bytes)BYTES("name,x\nZoé,\n\x84gro\xdf\x93,\n"), &error));
    table_replace(&table, 1, 1, "é");
    ASSERT_OK(table_render(&table, &rendered, &error));
    ck_assert_str_eq(rendered.data, "\xef\xbb\xbfname,x\nZoé,é\n„groß“,\n");
}

START_TEST(takes_commas_as_text_in_a_single_column)
{
    AUTO(table) table = {0};
    ASSERT_OK(read_bytes(&table, (struct bytes)BYTES("name\nKing, Ada\n"), &error));
    ck_assert_str_eq(row_text(&table.rows.items[1], 0), "King, Ada");
}

static const struct {
    struct bytes file;
    const char *message;
} faults[] = {
    {BYTES(""), "t.csv: found no header with a name"},
    {BYTES("a,b\n1,2\n"), "found no header"},
    {BYTES("name,x\r\n\r\nKing, Ada,1\r\n"), "t.csv:3: more cells than the header"},
    {BYTES("name,x\na,1\n\"b,2\nc,3\n"), "t.csv:3: a quote is never closed"},
    {BYTES("name,x\n\"a\"b,1\n"), "t.csv:2: a stray quote"},
    {BYTES("The \"B\" class\nname,x\n"), "t.csv:1: a stray quote"},
    {BYTES("name,x\n\x81,1\n"), "t.csv:2: neither UTF-8 nor Windows-1252"},
    {BYTES("PK\3\4\24\0\0"), "; save it as CSV"},
    {BYTES("\xd0\xcf\x11\xe0\0\1\2"), "is not text; save it as CSV or .xlsx"},
    {BYTES("\xff\xfen\0a"), "not valid UTF-16"},
};

START_TEST(names_the_fault)
{
    AUTO(table) table = {0};
    ASSERT_FAILS(read_bytes(&table, faults[_i].file, &error), ERROR_INPUT, faults[_i].message);
}

static const struct {
    const char *text;
    double value; /* NaN if it is no number */
    char mark;
    bool may_be_thousands;
} numbers[] = {
    {"12", 12, 0, false},
    {"12.5", 12.5, '.', false},
    {"-12,50", -12.5, ',', false},
    {"0,125", 0.125, ',', false},
    {"1234,567", 1234.567, ',', false},
    {"1,234", 1.234, 0, true},
    {"10.000", 10, 0, true},
    {"1,234.50", 1234.5, '.', false},
    {"1.234.567,5", 1234567.5, ',', false},
    {"1 234", 1234, 0, false},
    {"1\u202f234,5", 1234.5, ',', false},
    {"1'234.5", 1234.5, '.', false},
    {"1,23.5", NAN, 0, false},
    {"1,234,567", NAN, 0, false},
    {"20.09.2026", NAN, 0, false},
    {"12 5", NAN, 0, false},
    {"", NAN, 0, false},
};

START_TEST(reads_the_numbers_of_any_country)
{
    double value = NAN;
    ck_assert_int_eq(cell_to_double(numbers[_i].text, &value), !isnan(numbers[_i].value));
    ck_assert(isnan(value) || value == numbers[_i].value);
    ck_assert_int_eq(cell_decimal_mark(numbers[_i].text), numbers[_i].mark);
    ck_assert_int_eq(cell_may_be_thousands(numbers[_i].text), numbers[_i].may_be_thousands);
}

static const struct {
    const char *text;
    const char *cell;
} cells[] = {
    {NULL, ""},
    {"José", "José"},
    {"King, \"Ada\"", "\"King, \"\"Ada\"\"\""},
    {"=1+1", "'=1+1"},
    {" @SUM(A1)", "' @SUM(A1)"},
    {"-2", "'-2"},
    {"\t=1", "\\t=1"},
    {"a;=1", "\"a;'=1\""},
    {"a\r\nb", "a\\r\\nb"},
};

START_TEST(writes_text_as_text)
{
    AUTO(csv_writer) writer = {0};
    csv_put_text(&writer, cells[_i].text);
    csv_put_number(&writer, NAN);
    csv_put_number(&writer, 0.1 + 0.2);
    csv_end_row(&writer);
    AUTO_FREE char *expected = xasprintf("\xef\xbb\xbf%s,,0.3\r\n", cells[_i].cell);
    ck_assert_str_eq(writer.text.data, expected);
}

SUITE("codec/csv")
{
    ADD_TABLE_TEST(changes_one_cell_and_no_other_byte, tables);
    ADD_TEST(recodes_each_cell_as_it_was_read);
    ADD_TEST(takes_commas_as_text_in_a_single_column);
    ADD_TABLE_TEST(names_the_fault, faults);
    ADD_TABLE_TEST(reads_the_numbers_of_any_country, numbers);
    ADD_TABLE_TEST(writes_text_as_text, cells);
}
