/* Turns md4c's events into HTML. Its own renderer would pass on any link, and knows no formulas. */
#include <md4c.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "codec/html.h"
#include "statement/markdown_links.h"
#include "statement/mathml.h"
#include "statement/prose_html.h"

static const char *const block_tags[] = {
    [MD_BLOCK_QUOTE] = "blockquote",
    [MD_BLOCK_UL] = "ul",
    [MD_BLOCK_OL] = "ol",
    [MD_BLOCK_LI] = "li",
    [MD_BLOCK_CODE] = "pre",
    [MD_BLOCK_P] = "p",
    [MD_BLOCK_TABLE] = "table",
    [MD_BLOCK_THEAD] = "thead",
    [MD_BLOCK_TBODY] = "tbody",
    [MD_BLOCK_TR] = "tr",
    [MD_BLOCK_TH] = "th",
    [MD_BLOCK_TD] = "td",
};

struct renderer {
    struct buffer *out;
    struct gallery *gallery;
    int images;         /* that are open; what is in one is its description */
    struct buffer held; /* that description, or a formula */
    size_t address_bytes;
};

/* The page has the only heading of the first level. */
static const char *block_tag(MD_BLOCKTYPE type, const void *detail)
{
    static const char *const headings[] = {"h2", "h2", "h3", "h4", "h5", "h6"};
    if (type == MD_BLOCK_H)
        return headings[((const MD_BLOCK_H_DETAIL *)detail)->level - 1];
    return type < COUNT_OF(block_tags) ? block_tags[type] : NULL;
}

static int open_block(MD_BLOCKTYPE type, void *detail, void *context)
{
    static const char *const alignments[] = {[MD_ALIGN_DEFAULT] = "",
                                             [MD_ALIGN_LEFT] = "",
                                             [MD_ALIGN_CENTER] = " class=\"center\"",
                                             [MD_ALIGN_RIGHT] = " class=\"right\""};
    struct buffer *out = ((struct renderer *)context)->out;
    const char *tag = block_tag(type, detail);
    if (type == MD_BLOCK_OL)
        buffer_printf(out, "<ol start=\"%u\">", ((const MD_BLOCK_OL_DETAIL *)detail)->start);
    else if (type == MD_BLOCK_TH || type == MD_BLOCK_TD)
        buffer_printf(out, "<%s%s>", tag, alignments[((const MD_BLOCK_TD_DETAIL *)detail)->align]);
    else if (tag || type == MD_BLOCK_HR)
        buffer_printf(out, "<%s>", tag ? tag : "hr");
    return 0;
}

static int close_block(MD_BLOCKTYPE type, void *detail, void *context)
{
    const char *tag = block_tag(type, detail);
    if (tag)
        buffer_printf(((struct renderer *)context)->out, "</%s>\n", tag);
    return 0;
}

static const char *span_tag(MD_SPANTYPE type)
{
    static const char *const tags[] = {[MD_SPAN_EM] = "em",
                                       [MD_SPAN_STRONG] = "strong",
                                       [MD_SPAN_A] = "a",
                                       [MD_SPAN_CODE] = "code"};
    return type < COUNT_OF(tags) ? tags[type] : NULL;
}

static char *address_of(const MD_ATTRIBUTE *attribute)
{
    AUTO_FREE char *written = xstrndup(attribute->size > 0 ? attribute->text : "", attribute->size);
    return text_replaced(written, "&amp;", "&");
}

static int open_span(MD_SPANTYPE type, void *detail, void *context)
{
    struct renderer *renderer = context;
    markdown_links_count(&renderer->address_bytes, type, detail);
    if (markdown_links_overflow(renderer->address_bytes))
        return -1;
    renderer->images += type == MD_SPAN_IMG;
    if (renderer->images > 0)
        return 0;
    if (type == MD_SPAN_A) {
        AUTO_FREE char *address = address_of(&((const MD_SPAN_A_DETAIL *)detail)->href);
        prose_html_begin_link(renderer->out, address);
    } else if (span_tag(type)) {
        buffer_printf(renderer->out, "<%s>", span_tag(type));
    }
    return 0;
}

static int close_span(MD_SPANTYPE type, void *detail, void *context)
{
    struct renderer *renderer = context;
    renderer->images -= type == MD_SPAN_IMG;
    if (renderer->images > 0)
        return 0;
    const char *held = buffer_text(&renderer->held);
    if (type == MD_SPAN_IMG) {
        AUTO_FREE char *name = address_of(&((const MD_SPAN_IMG_DETAIL *)detail)->src);
        prose_html_put_image(renderer->out, renderer->gallery, name, held);
    } else if (type == MD_SPAN_LATEXMATH || type == MD_SPAN_LATEXMATH_DISPLAY) {
        mathml_from_latex(renderer->out, held, strlen(held), type == MD_SPAN_LATEXMATH_DISPLAY);
    } else if (span_tag(type)) {
        buffer_printf(renderer->out, "</%s>", span_tag(type));
    }
    buffer_release(&renderer->held);
    return 0;
}

static int put_text(MD_TEXTTYPE type, const MD_CHAR *text, MD_SIZE size, void *context)
{
    struct renderer *renderer = context;
    if (renderer->images > 0 || type == MD_TEXT_LATEXMATH)
        buffer_append(&renderer->held, text, size);
    else if (type == MD_TEXT_BR)
        buffer_append_text(renderer->out, "<br>");
    else if (type == MD_TEXT_ENTITY) /* a name or a number between & and ; */
        buffer_append(renderer->out, text, size);
    else
        html_escape(renderer->out, text, size);
    return 0;
}

void prose_html_from_markdown(struct buffer *out, const char *text, struct gallery *gallery)
{
    static const MD_PARSER parser = {
        .flags = MARKDOWN_FLAGS,
        .enter_block = open_block,
        .leave_block = close_block,
        .enter_span = open_span,
        .leave_span = close_span,
        .text = put_text,
    };
    struct renderer renderer = {.out = out, .gallery = gallery};
    int status = md_parse(text, (MD_SIZE)strlen(text), &parser, &renderer);
    if (markdown_links_overflow(renderer.address_bytes))
        html_element(out, "p", MARKDOWN_LINKS_NOTICE);
    else if (status != 0)
        abort(); /* it fails only for want of memory */
    buffer_release(&renderer.held);
}
