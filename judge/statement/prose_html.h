/* Markdown and LaTeX as HTML. The only tags in it are those written here: HTML in the text stays
 * text, and a link that does not lead to the web or to mail is only its label. */
#pragma once

#include <stdbool.h>

#include "base/buffer.h"

/* Whoever knows where a text's images are. */
struct gallery {
    /* Appends a `data:` address for the image NAME, or returns false. */
    bool (*find)(struct gallery *gallery, const char *name, struct buffer *address);
};

void prose_html_from_markdown(struct buffer *out, const char *text, struct gallery *gallery);
void prose_html_from_latex(struct buffer *out, const char *text, struct gallery *gallery);

/* What those two share. A link is ended by "</a>". */
void prose_html_begin_link(struct buffer *out, const char *address);
void prose_html_put_image(struct buffer *out, struct gallery *gallery, const char *name,
                          const char *description);
