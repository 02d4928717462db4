/* The class's page of HTML in the output folder. It depends on nothing but what is passed here. */
#pragma once

#include "classroom/outbox.h"
#include "model/marks.h"
#include "model/pair.h"

/* Stages the page, once student_files_close has staged the works, and sets *NAME to the constant
 * that is its path. If somebody's own file is in the way, the page gets another name. */
MUST_CHECK int class_page_stage(struct outbox *outbox, const struct class_marks *marks,
                                const struct pairs *pairs, const char **name, struct error *error);
