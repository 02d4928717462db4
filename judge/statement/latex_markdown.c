/* Turns md4c's events into LaTeX. */
#include <md4c.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "statement/latex_writer.h"
#include "statement/markdown_links.h"

struct renderer {
    struct buffer *out;
    struct gallery *gallery;
    int images; /* that are open; what is in one is its description, which is not printed */
    bool in_code_block;
    bool row_is_empty;
    size_t address_bytes;
};

void latex_escape(struct buffer *out, const char *text, size_t length)
{
    static const char *const names[128] = {
        ['\\'] = "textbackslash", ['~'] = "textasciitilde", ['^'] = "textasciicircum",
        ['<'] = "textless",       ['>'] = "textgreater",    ['|'] = "textbar"};
    for (const char *next = text; next < text + length; next++) {
        unsigned char byte = (unsigned char)*next;
        if (byte < COUNT_OF(names) && names[byte])
            buffer_printf(out, "\\%s{}", names[byte]);
        else if (byte < ' ' || byte == 0x7f)
            buffer_append_char(out, ' ');
        else if (strchr("#$%&_{}", byte))
            buffer_printf(out, "\\%c", byte);
        else if (strchr("[]", byte) || (byte == '-' && next > text && next[-1] == '-'))
            buffer_printf(out, "{}%c", byte); /* no option of what came before, and no dash */
        else
            buffer_append_char(out, *next);
    }
}

void latex_put_title(struct buffer *out, const char *title)
{
    buffer_append_text(out, "\\problemname{");
    latex_escape(out, title, strlen(title));
    buffer_append_text(out, "}\n");
}

static const char *const block_marks[][2] = {
    [MD_BLOCK_QUOTE] = {"\\begin{quote}\n", "\\end{quote}\n\n"},
    [MD_BLOCK_UL] = {"\\begin{itemize}\n", "\\end{itemize}\n\n"},
    [MD_BLOCK_OL] = {"\\begin{enumerate}\n", "\\end{enumerate}\n\n"},
    [MD_BLOCK_LI] = {"\\item ", "\n"},
    [MD_BLOCK_HR] = {"\\par\\noindent\\hrulefill", "\n\n"},
    [MD_BLOCK_H] = {"\\section*{", "}\n"},
    [MD_BLOCK_CODE] = {"\\begin{quote}\\ttfamily\\small\\raggedright\\parskip=0pt\n\\mbox{}",
                       "\\vspace{-\\baselineskip}\\end{quote}\n\n"},
    [MD_BLOCK_P] = {"", "\n\n"},
    [MD_BLOCK_TABLE] = {"", "\\end{tabular}\\end{center}\n\n"},
    [MD_BLOCK_TR] = {"", " \\\\ \\hline\n"},
    [MD_BLOCK_TH] = {"\\textbf{", "}"},
};

static void put_block_mark(struct buffer *out, MD_BLOCKTYPE type, bool closes)
{
    if (type < COUNT_OF(block_marks) && block_marks[type][closes])
        buffer_append_text(out, block_marks[type][closes]);
}

static int open_block(MD_BLOCKTYPE type, void *detail, void *context)
{
    struct renderer *renderer = context;
    struct buffer *out = renderer->out;
    if (type == MD_BLOCK_TH || type == MD_BLOCK_TD)
        buffer_append_text(out, renderer->row_is_empty ? "" : " & ");
    renderer->row_is_empty = type == MD_BLOCK_TR;
    renderer->in_code_block = type == MD_BLOCK_CODE;
    if (type == MD_BLOCK_TABLE)
        buffer_printf(out, "\\begin{center}\\begin{tabular}{|*{%u}{l|}}\\hline\n",
                      ((const MD_BLOCK_TABLE_DETAIL *)detail)->col_count);
    else if (type == MD_BLOCK_H && ((const MD_BLOCK_H_DETAIL *)detail)->level > 2)
        buffer_append_text(out, "\\subsection*{");
    else
        put_block_mark(out, type, false);
    if (type == MD_BLOCK_OL)
        buffer_printf(out, "\\makeatletter\\setcounter{\\@enumctr}{%ld}\\makeatother\n",
                      (long)((const MD_BLOCK_OL_DETAIL *)detail)->start - 1);
    return 0;
}

static int close_block(MD_BLOCKTYPE type, void *detail, void *context)
{
    (void)detail;
    struct renderer *renderer = context;
    renderer->in_code_block = false;
    put_block_mark(renderer->out, type, true);
    return 0;
}

static void put_span_mark(struct buffer *out, MD_SPANTYPE type, bool closes)
{
    static const char *const marks[][2] = {[MD_SPAN_EM] = {"\\emph{", "}"},
                                           [MD_SPAN_STRONG] = {"\\textbf{", "}"},
                                           [MD_SPAN_CODE] = {"\\texttt{", "}"},
                                           [MD_SPAN_LATEXMATH] = {"\\(", "\\)"},
                                           [MD_SPAN_LATEXMATH_DISPLAY] = {"\\[", "\\]"}};
    if (type < COUNT_OF(marks) && marks[type][closes])
        buffer_append_text(out, marks[type][closes]);
}

static void put_image(const struct renderer *renderer, const MD_ATTRIBUTE *source)
{
    AUTO_FREE char *name = xstrndup(source->size > 0 ? source->text : "", source->size);
    AUTO(buffer) file = {0};
    if (renderer->gallery->find(renderer->gallery, name, &file)) {
        buffer_printf(renderer->out, "\\fittedimage{%s}", buffer_text(&file));
        return;
    }
    AUTO_FREE char *notice = xasprintf("[image: %s]", name);
    latex_escape(renderer->out, notice, strlen(notice));
}

static int open_span(MD_SPANTYPE type, void *detail, void *context)
{
    struct renderer *renderer = context;
    markdown_links_count(&renderer->address_bytes, type, detail);
    if (markdown_links_overflow(renderer->address_bytes))
        return -1;
    if (renderer->images == 0 && type == MD_SPAN_IMG)
        put_image(renderer, &((const MD_SPAN_IMG_DETAIL *)detail)->src);
    renderer->images += type == MD_SPAN_IMG;
    if (renderer->images == 0)
        put_span_mark(renderer->out, type, false);
    return 0;
}

static int close_span(MD_SPANTYPE type, void *detail, void *context)
{
    (void)detail;
    struct renderer *renderer = context;
    renderer->images -= type == MD_SPAN_IMG;
    if (renderer->images == 0)
        put_span_mark(renderer->out, type, true);
    return 0;
}

/* Every space and line end counts, and quotes are straight. */
static void put_code(const struct renderer *renderer, const char *text, size_t size)
{
    for (const char *next = text; next < text + size; next++) {
        if (*next == '\n' && renderer->in_code_block)
            buffer_append_text(renderer->out, "\\par\n\\mbox{}");
        else if (*next == ' ')
            buffer_append_text(renderer->out, "\\ ");
        else if (*next == '\'')
            buffer_append_text(renderer->out, "\\textquotesingle{}");
        else if (strchr("-,`", *next))
            buffer_printf(renderer->out, "{}%c", *next);
        else
            latex_escape(renderer->out, next, 1);
    }
}

static void put_entity(struct buffer *out, const char *text, size_t size)
{
    static const char *const entities[][2] = {{"&amp;", "\\&"},
                                              {"&lt;", "\\textless{}"},
                                              {"&gt;", "\\textgreater{}"},
                                              {"&quot;", "\""},
                                              {"&nbsp;", "~"},
                                              {"&le;", "\\(\\le\\)"},
                                              {"&ge;", "\\(\\ge\\)"},
                                              {"&ndash;", "--"},
                                              {"&mdash;", "---"},
                                              {"&times;", "\\(\\times\\)"}};
    AUTO_FREE char *name = xstrndup(text, size);
    for (size_t i = 0; i < COUNT_OF(entities); i++) {
        if (text_equal(name, entities[i][0])) {
            buffer_append_text(out, entities[i][1]);
            return;
        }
    }
    latex_escape(out, text, size);
}

static int put_text(MD_TEXTTYPE type, const MD_CHAR *text, MD_SIZE size, void *context)
{
    const struct renderer *renderer = context;
    if (renderer->images > 0)
        return 0;
    if (type == MD_TEXT_LATEXMATH)
        buffer_append(renderer->out, text, size);
    else if (type == MD_TEXT_CODE)
        put_code(renderer, text, size);
    else if (type == MD_TEXT_BR)
        buffer_append_text(renderer->out, "\\newline\n");
    else if (type == MD_TEXT_ENTITY)
        put_entity(renderer->out, text, size);
    else
        latex_escape(renderer->out, text, size);
    return 0;
}

void latex_from_markdown(struct buffer *out, const char *text, struct gallery *gallery)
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
        latex_escape(out, MARKDOWN_LINKS_NOTICE, strlen(MARKDOWN_LINKS_NOTICE));
    else if (status != 0)
        abort(); /* it fails only for want of memory */
}
