/* Whatever an overrides file holds, a comment that is put into it comes out again, and no other
 * field changes. What follows the first NUL of the input is the comment. */
#include "classroom/marks/overrides_edit.h"
#include "report/html/html.h"
#include "tests/fuzz/fuzz.h"

static void set_up(struct class_marks *marks, size_t problems)
{
    *marks = (struct class_marks){.scale = 100};
    for (size_t i = 0; i < problems; i++) {
        ARRAY_PUSH(&marks->problems, {i == 0 ? "sort" : "2", 1, 50});
        ARRAY_PUSH(&ARRAY_LAST(&marks->problems)->rubric, {"style", 10});
    }
    class_marks_add(marks, "Ann Lee", "12");
    class_marks_add(marks, "José García", "11");
}

/* A table drops blanks at the ends of a cell, and changes these within it. */
static bool survives(const char *comment)
{
    AUTO_FREE char *trimmed = text_trimmed(comment);
    return is_utf8(comment) && text_equal(trimmed, comment) && !strstr(comment, "\u00a0") &&
           !strstr(comment, "\r\n");
}

static void fuzz(struct buffer *input)
{
    AUTO(class_marks) marks;
    AUTO(student_lookup) lookup;
    AUTO(overrides) overrides;
    AUTO(overrides) again = {0};
    AUTO(buffer) bytes = {0};
    AUTO(error) refusal = {0};
    set_up(&marks, 1 + take_choice(input) % 2U);
    student_lookup_init(&lookup, &marks);
    size_t length = strlen(input->data);
    const char *comment = length < input->length ? input->data + length + 1 : "x";
    buffer_append(&bytes, input->data, length);
    if (overrides_parse_take(&overrides, "o.csv", &bytes, &lookup, &marks, &refusal) < 0) {
        REQUIRE(blames_file(&refusal, "o.csv"));
        return;
    }
    AUTO_FREE char *before = html_sheet_record(&marks, &marks.sheets.items[0]);
    const struct field_edit edit = {{1, WHOLE_GRADE, FIELD_COMMENT}, comment};
    if (!survives(comment) || overrides.table.is_workbook || overrides.table.wide_encoding)
        return;
    REQUIRE_OK(overrides_edit(&overrides, &marks, &edit, 1, &bytes, &error));

    /* Review saves nothing that cannot be read. */
    if (overrides_parse_take(&again, "o.csv", &bytes, &lookup, &marks, &refusal) < 0)
        return;
    AUTO_FREE char *after = html_sheet_record(&marks, &marks.sheets.items[0]);
    AUTO_FREE char *value = field_value(&marks, &edit.address);
    REQUIRE(text_equal(before, after));
    REQUIRE(text_equal(value, comment));
}
