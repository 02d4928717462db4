/* Links and images, and the HTML around the blocks of a LaTeX text. */
#include "statement/prose_html.h"

#include <string.h>

#include "base/text.h"
#include "codec/html.h"
#include "statement/prose.h"

void prose_html_begin_link(struct buffer *out, const char *address)
{
    static const char *const schemes[] = {"https://", "http://", "mailto:"};
    buffer_append_text(out, "<a");
    for (size_t i = 0; i < COUNT_OF(schemes); i++) {
        if (strncasecmp(address, schemes[i], strlen(schemes[i])) != 0)
            continue;
        buffer_append_text(out, " href=\"");
        html_escape_text(out, address);
        buffer_append_char(out, '"');
    }
    buffer_append_char(out, '>');
}

void prose_html_put_image(struct buffer *out, struct gallery *gallery, const char *name,
                          const char *description)
{
    AUTO(buffer) address = {0};
    if (!gallery->find(gallery, name, &address)) {
        AUTO_FREE char *notice = xasprintf("[image: %s]", *description ? description : name);
        html_element(out, "span class=\"faint\"", notice);
        return;
    }
    buffer_printf(out, "<img src=\"%s\" alt=\"", buffer_text(&address));
    html_escape_text(out, *description ? description : name);
    buffer_append_text(out, "\">");
}

/* Closes and opens lists until they are those around BLOCK. OPEN has "o" or "u" for each. */
static void enter_lists(struct buffer *out, struct buffer *open, const struct block *block)
{
    size_t depth = (size_t)block->depth;
    while (open->length > depth) {
        buffer_printf(out, "</li></%cl>\n", buffer_text(open)[open->length - 1]);
        buffer_set_length(open, open->length - 1);
    }
    if (open->length == depth && depth > 0 && block->marker)
        buffer_append_text(out, "</li><li>");
    while (open->length < depth) {
        char kind = block->marker && *block->marker != '-' ? 'o' : 'u';
        buffer_append_char(open, kind);
        buffer_printf(out, "<%cl><li>", kind);
    }
}

static void put_row(struct buffer *out, const char *text, bool first, bool last)
{
    AUTO_FREE char *cells = text_replaced(text, "\t", "</td><td>");
    buffer_printf(out, "%s<tr><td>%s</td></tr>%s\n", first ? "<table>" : "", cells,
                  last ? "</table>" : "");
}

/* Whether NEXT is another row of the same table, or another line of the same paragraph. */
static bool continues(const struct block *block, const struct block *next)
{
    return next->joined && !next->marker && next->kind == block->kind &&
           next->depth == block->depth;
}

void prose_html_from_latex(struct buffer *out, const char *text, struct gallery *gallery)
{
    AUTO(prose) prose = {0};
    AUTO(buffer) lists = {0};
    prose_from_latex_marked_up(&prose, text, gallery);
    ARRAY_EACH (block, &prose.blocks) {
        const char *html = buffer_text(&block->text);
        bool first = block == prose.blocks.items || !continues(block - 1, block);
        bool last = block == ARRAY_LAST(&prose.blocks) || !continues(block, block + 1);
        enter_lists(out, &lists, block);
        if (block->kind == BLOCK_HEADING)
            buffer_printf(out, "<h2>%s</h2>\n", html);
        else if (block->kind == BLOCK_VERBATIM)
            buffer_printf(out, "<pre>%s</pre>\n", html);
        else if (block->kind == BLOCK_ROW)
            put_row(out, html, first, last);
        else
            buffer_printf(out, "%s%s%s\n", first ? "<p>" : "", html, last ? "</p>" : "<br>");
    }
    enter_lists(out, &lists, &(struct block){0});
}
