/* What the drivers of calls and of unit tests share. Their texts are in engine/drivers/. */
#pragma once

#include "engine/build/recipe.h"
#include "engine/run/case_run.h"

/* Puts lines before and after a C or C++ FILE, whose own lines keep their numbers. */
void driver_surround(struct recipe_file *file, const char *before, const char *after);

/* Adds a source file that is not the user's. */
void driver_add_source(struct recipe *recipe, const char *name, const char *text);

/* Makes TEXT the entry of a Python RECIPE. It can import judge_load, and judge_data, which has the
 * SOURCES of the recipe, and then the lines of DATA. */
void driver_add_python(struct recipe *recipe, const char *text, const char *data);

/* Appends TEXT as a Python string. */
void driver_quote_python(struct buffer *code, const char *text);

/* Appends a Python statement that gives NAME the list of TEXTS. */
void driver_list_python(struct buffer *code, const char *name, const struct strlist *texts);

/* Appends what the driver of the last run has written down, if anything. */
MUST_CHECK int driver_read_report(const struct case_run *case_run, struct buffer *report,
                                  struct error *error);
