/* What goes around the contents of every page of HTML. A failure shows in ferror(STREAM). */
#pragma once

#include <stdio.h>

/* A report holds records, one on each line and escaped by html_escape_json. The script in
 * report/web/ makes its views of them. */
void html_frame_begin_report(FILE *stream, const char *title);
void html_frame_end_report(FILE *stream);

/* A page without a script. BODY is HTML. */
void html_frame_write_still(FILE *stream, const char *title, const char *body);
