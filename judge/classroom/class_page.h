/* The class's page of HTML in the output folder. It depends on nothing but what is passed here. */
#pragma once

#include "classroom/outbox.h"
#include "model/marks.h"
#include "model/pair.h"

#define CLASS_PAGE_FILE "index.html"

/* A `work` record (record/work.h) for each student and problem, in the order of the results. Each
 * line stands alone, so the files of several output folders can be joined. */
#define WORKS_FILE OUTBOX_OWN_FOLDER "/works.jsonl"

/* Stages the page, once WORKS_FILE is staged, and sets *NAME to the constant that is its path. If
 * somebody's own file is in the way, the page gets another name. */
MUST_CHECK int class_page_stage(struct outbox *outbox, const struct class_marks *marks,
                                const struct pairs *pairs, const char **name, struct error *error);
