/* Problems as text for a person: many in a table, or one with its statement. */
#pragma once

#include "model/materials.h"
#include "report/text/page.h"

/* "pass-fail", "scoring, interactive" and so on. */
char *overview_type(const struct problem *problem);

/* "2 s", or "derived". */
char *overview_time_limit(const struct problem *problem);

/* Rows of cells, which are laid out in columns. A zeroed table is empty. */
struct overview_table {
    ARRAY(struct strlist) rows;
};

void overview_table_release(struct overview_table *table);
void overview_table_add(struct overview_table *table, const struct problem *problem);
void overview_table_put(struct page *page, const struct overview_table *table);

/* The title, the limits, the statement and the samples. Fails if a file cannot be read. */
MUST_CHECK int overview_put_problem(struct page *page, const struct problem *problem,
                                    const struct materials *materials, struct error *error);
