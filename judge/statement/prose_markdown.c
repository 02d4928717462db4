/* Turns md4c's events into blocks. */
#include <md4c.h>
#include <string.h>

#include "statement/markdown_links.h"
#include "statement/prose.h"

struct converter {
    struct prose *prose;
    bool in_block; /* the last block still takes text */
    int depth;
    ARRAY(unsigned) numbers; /* of the next item in each open list; 0 in one with bullets */
    char *marker;            /* for the next block */
    bool joined;             /* likewise */
    struct buffer formula;
    size_t address_bytes;
};

void prose_release(struct prose *prose)
{
    ARRAY_EACH (block, &prose->blocks) {
        free(block->marker);
        buffer_release(&block->text);
    }
    ARRAY_RELEASE(&prose->blocks);
}

static void begin_block(struct converter *converter, enum block_kind kind)
{
    ARRAY_PUSH(&converter->prose->blocks, {.kind = kind,
                                           .depth = converter->depth,
                                           .marker = TAKE(converter->marker),
                                           .joined = converter->joined});
    converter->in_block = true;
    converter->joined = false;
}

/* The items of a tight list hold text without a paragraph. */
static struct buffer *output(struct converter *converter)
{
    if (!converter->in_block)
        begin_block(converter, BLOCK_PARAGRAPH);
    return &ARRAY_LAST(&converter->prose->blocks)->text;
}

static void begin_item(struct converter *converter)
{
    unsigned *number = ARRAY_LAST(&converter->numbers);
    replace_take(&converter->marker, *number ? xasprintf("%u.", (*number)++) : xstrdup("-"));
}

static int enter_block(MD_BLOCKTYPE type, void *detail, void *context)
{
    struct converter *converter = context;
    if (type == MD_BLOCK_TH || type == MD_BLOCK_TD)
        return 0;
    converter->in_block = false;
    if (type == MD_BLOCK_UL || type == MD_BLOCK_OL) {
        converter->joined = converter->numbers.count > 0;
        ARRAY_PUSH(&converter->numbers,
                   type == MD_BLOCK_OL ? ((const MD_BLOCK_OL_DETAIL *)detail)->start : 0);
    }
    converter->depth += type == MD_BLOCK_LI || type == MD_BLOCK_QUOTE;
    if (type == MD_BLOCK_LI)
        begin_item(converter);
    else if (type == MD_BLOCK_H)
        begin_block(converter, BLOCK_HEADING);
    else if (type == MD_BLOCK_CODE)
        begin_block(converter, BLOCK_VERBATIM);
    else if (type == MD_BLOCK_TR)
        begin_block(converter, BLOCK_ROW);
    return 0;
}

static int leave_block(MD_BLOCKTYPE type, void *detail, void *context)
{
    (void)detail;
    struct converter *converter = context;
    if (type == MD_BLOCK_TH || type == MD_BLOCK_TD) {
        buffer_append_char(output(converter), '\t');
        return 0;
    }
    converter->in_block = false;
    converter->joined = type == MD_BLOCK_LI || type == MD_BLOCK_TR || type == MD_BLOCK_THEAD;
    converter->depth -= type == MD_BLOCK_LI || type == MD_BLOCK_QUOTE;
    converter->numbers.count -= type == MD_BLOCK_UL || type == MD_BLOCK_OL;
    return 0;
}

static int enter_span(MD_SPANTYPE type, void *detail, void *context)
{
    struct converter *converter = context;
    markdown_links_count(&converter->address_bytes, type, detail);
    if (type == MD_SPAN_IMG)
        buffer_append_text(output(converter), "[image: ");
    return markdown_links_overflow(converter->address_bytes) ? -1 : 0;
}

static int leave_span(MD_SPANTYPE type, void *detail, void *context)
{
    struct converter *converter = context;
    if (type == MD_SPAN_IMG) {
        buffer_append_char(output(converter), ']');
    } else if (type == MD_SPAN_A) {
        const MD_ATTRIBUTE *address = &((const MD_SPAN_A_DETAIL *)detail)->href;
        if (address->size > 0)
            buffer_printf(output(converter), " <%.*s>", (int)address->size, address->text);
    } else if (type == MD_SPAN_LATEXMATH || type == MD_SPAN_LATEXMATH_DISPLAY) {
        prose_append_formula(output(converter), buffer_text(&converter->formula),
                             converter->formula.length);
        buffer_release(&converter->formula);
    }
    return 0;
}

static void append_entity(struct buffer *out, const char *text, size_t size)
{
    static const char *const entities[][2] = {
        {"&amp;", "&"}, {"&lt;", "<"},  {"&gt;", ">"},    {"&quot;", "\""}, {"&nbsp;", " "},
        {"&le;", "<="}, {"&ge;", ">="}, {"&times;", "x"}, {"&ndash;", "-"}, {"&mdash;", "--"},
    };
    for (size_t i = 0; i < COUNT_OF(entities); i++) {
        if (strlen(entities[i][0]) == size && memcmp(entities[i][0], text, size) == 0) {
            buffer_append_text(out, entities[i][1]);
            return;
        }
    }
    buffer_append(out, text, size);
}

static int take_text(MD_TEXTTYPE type, const MD_CHAR *text, MD_SIZE size, void *context)
{
    struct converter *converter = context;
    if (type == MD_TEXT_LATEXMATH) {
        buffer_append(&converter->formula, text, size);
    } else if (type == MD_TEXT_BR) {
        converter->in_block = false;
        converter->joined = true;
    } else if (type == MD_TEXT_SOFTBR) {
        buffer_append_char(output(converter), ' ');
    } else if (type == MD_TEXT_ENTITY) {
        append_entity(output(converter), text, size);
    } else {
        buffer_append(output(converter), text, size);
    }
    return 0;
}

void prose_from_markdown(struct prose *prose, const char *text)
{
    static const MD_PARSER parser = {
        .flags = MARKDOWN_FLAGS | MD_FLAG_COLLAPSEWHITESPACE,
        .enter_block = enter_block,
        .leave_block = leave_block,
        .enter_span = enter_span,
        .leave_span = leave_span,
        .text = take_text,
    };
    struct converter converter = {.prose = prose};
    int status = md_parse(text, (MD_SIZE)strlen(text), &parser, &converter);
    if (markdown_links_overflow(converter.address_bytes)) {
        begin_block(&converter, BLOCK_PARAGRAPH);
        buffer_append_text(output(&converter), MARKDOWN_LINKS_NOTICE);
    } else if (status != 0) {
        abort(); /* it fails only for want of memory */
    }
    buffer_release(&converter.formula);
    ARRAY_RELEASE(&converter.numbers);
    free(converter.marker);
}
