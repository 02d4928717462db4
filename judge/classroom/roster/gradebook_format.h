/* What a platform says of the gradebook that it exports. */
#pragma once

#include "classroom/roster/gradebook.h"

/* What the title of a column says of its assignment. */
struct assignment_title {
    char *name;
    char *maximum; /* as it is written, or null if the title has none */
};

struct gradebook_format {
    bool has_download_ids; /* each row has the id that the platform's download gives the student */
    bool is_worksheet;     /* READ fills in the gradebook's worksheet */
    bool groups_no_digits; /* so "8,000" has three decimals */
    bool skips_grades_above_maximum;

    header_test *is_header;

    /* Tells whether TITLE is that of an assignment with points, and if so fills in ASSIGNMENT. It
     * is null if the table is of one assignment. */
    bool (*read_title)(const char *title, struct assignment_title *assignment);

    /* If set, tells a total that is titled like an assignment. */
    bool (*is_total)(const struct table *table, size_t column);

    /* In a table of one assignment, finds the column if none is titled "Grade". */
    bool (*may_hold_grades)(const struct table *table, size_t column);

    /* Once the column is chosen, adds the students to the roster and sets the maximum. */
    int (*read)(struct gradebook *gradebook, struct error *error);
};

/* A READ for a table with a row for each student, and the maximum in the column's title. */
MUST_CHECK int gradebook_read_by_title(struct gradebook *gradebook, struct error *error);

/* Sets the maximum from TEXT, which stands on LINE. */
MUST_CHECK int gradebook_read_maximum(struct gradebook *gradebook, const char *text, int line,
                                      struct error *error);

/* The input error for a chosen column that cannot take grades. REASON follows its title. */
MUST_CHECK int gradebook_refuse_column(const struct gradebook *gradebook, const char *reason,
                                       struct error *error);
