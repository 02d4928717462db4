/* What goes around the contents of every page of HTML. A failure shows in ferror(STREAM). */
#pragma once

#include <stdbool.h>
#include <stdio.h>

#include "base/buffer.h"

/* A report holds records, one on each line and escaped by html_escape_json. The script in
 * report/web/ makes its views of them. Only one that IS_SERVED may talk to where it came from. */
void html_frame_begin_report(FILE *stream, const char *title, bool is_served);
void html_frame_end_report(FILE *stream);

/* A page without a script. BODY is HTML. */
void html_frame_write_still(FILE *stream, const char *title, const char *body);

/* The same in the style of a student's feedback, appended to OUT. */
void html_frame_feedback(struct buffer *out, const char *title, const char *body);
