/* The file of marks and comments that the teacher set. docs/marking.md defines it. */
#pragma once

#include "classroom/marks/student_lookup.h"
#include "codec/csv.h"

enum override_column {
    COLUMN_STUDENT,
    COLUMN_PROBLEM,
    COLUMN_GRADE,
    COLUMN_COMMENT,
    COLUMN_ADJUST_BY,
    COLUMN_DUE_AT,
    COLUMN_USE_ATTEMPT,
    COLUMN_USE_FILE,
    COLUMN_SOURCE_LINE,
    COLUMN_COUNT,
};

extern const char *const override_titles[COLUMN_COUNT];

/* One field of one student's override. It owns nothing. */
struct field_address {
    size_t sheet;
    size_t problem;    /* or WHOLE_GRADE */
    const char *field; /* as mark_sheet_list_fields names it; "" stands for the row that has most */
};

/* A text that only the same address gives. */
char *field_address_key(const struct field_address *address);

/* What the field holds, as mark_sheet_list_fields gives it; "" if it is not set. */
char *field_value(const struct class_marks *marks, const struct field_address *address);

/* The file as it was read. A zeroed one may be released. */
struct overrides {
    struct table table;
    size_t columns[COLUMN_COUNT];
    struct map rows; /* from the key of each address that is in use */
};

/* Puts each row of BYTES on its sheet, in place of what the sheets had, and leaves BYTES empty.
 * PATH only names them. A row that fits no student or several, or that repeats another, is an input
 * error, after which the sheets have some of the rows. LOOKUP is of MARKS. */
MUST_CHECK int overrides_parse_take(struct overrides *overrides, const char *path,
                                    struct buffer *bytes, const struct student_lookup *lookup,
                                    struct class_marks *marks, struct error *error);
void overrides_release(struct overrides *overrides);

/* The same for the file at PATH. */
MUST_CHECK int overrides_apply(const char *path, struct class_marks *marks, struct error *error);

/* The name of the rubric's item that a column with this TITLE is for, or null. */
char *overrides_rubric_item(const char *title);
