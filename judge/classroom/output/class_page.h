/* The class's page of HTML in the output folder. It depends on nothing but what is passed here. */
#pragma once

#include "classroom/output/output_dir.h"
#include "model/pair.h"
#include "report/text/class.h"

/* Stages the page with what is left of the file WORKS, and puts its path into the
 * SUMMARY. If somebody's own file is in the way, the page gets another name. */
MUST_CHECK int class_page_stage(struct output_dir *output_dir, struct class_summary *summary,
                                int works, const struct pairs *pairs, struct error *error);
