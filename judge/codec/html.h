/* The encodings that a page of HTML needs. */
#pragma once

#include "base/buffer.h"

/* Appends bytes so that they are text between tags or in a quoted attribute. A NUL is left out. */
void html_escape(struct buffer *out, const void *bytes, size_t length);
void html_escape_text(struct buffer *out, const char *text);

/* The same for UTF-8 text within <pre>, in a form that no encoding or line end can change. */
void html_escape_as_ascii_line(struct buffer *out, const char *text);

/* Appends "<TAG>TEXT</TAG>", with TEXT escaped. TAG may have attributes after its name. */
void html_element(struct buffer *out, const char *tag, const char *text);

/* Appends a piece of JSON so that it means the same, and cannot end the script element it is in. */
void html_escape_json(struct buffer *out, const char *json, size_t length);

/* Appends a `data:` address that holds BYTES. */
void html_data_address(struct buffer *out, const char *media_type, const struct buffer *bytes);

/* What a Content-Security-Policy must list to allow the inline script or style TEXT. */
char *html_policy_source(const char *text);
