/* Statements as the LaTeX that problemtools' class, and our booklet, can set. */
#pragma once

#include "statement/prose_html.h"

/* Appends bytes so that LaTeX prints them as they are. */
void latex_escape(struct buffer *out, const char *text, size_t length);

/* Appends "\problemname{TITLE}" as a line. */
void latex_put_title(struct buffer *out, const char *title);

/* Formulas are passed on as they are written. The address that GALLERY gives for an image is the
 * name of a file. */
void latex_from_markdown(struct buffer *out, const char *text, struct gallery *gallery);

/* Appends TEXT with Polygon's markup, if it has that, replaced: TITLE takes the place of its head,
 * and its samples are dropped, since they are set from the tests. */
void latex_from_polygon(struct buffer *out, const char *text, const char *title);
