/* A statement in LaTeX or Markdown stays UTF-8, does not swell, and keeps text that has no markup.
 * As HTML it has no tag of its author's, and no link but to the web or to mail. */
#include "statement/prose.h"

#include "statement/latex_writer.h"
#include "statement/markdown_source.h"
#include "statement/prose_html.h"
#include "tests/fuzz/fuzz.h"

static void check_prose(void (*convert)(struct prose *, const char *), const char *text)
{
    AUTO(prose) prose = {0};
    convert(&prose, text);
    AUTO(buffer) all = {0};
    bool was_utf8 = is_utf8(text);
    ARRAY_EACH (block, &prose.blocks) {
        REQUIRE(block->depth >= 0 && strlen(buffer_text(&block->text)) == block->text.length);
        REQUIRE(!was_utf8 || is_utf8(buffer_text(&block->text)));
        buffer_append(&all, block->text.data, block->text.length);
    }
    REQUIRE(convert != prose_from_latex || all.length <= 4 * strlen(text));
    if (!text[strspn(text, "abcdefghijklmnopqrstuvwxyz")])
        REQUIRE(text_equal(buffer_text(&all), text));
}

static bool find_nothing(struct gallery *gallery, const char *name, struct buffer *address)
{
    (void)gallery, (void)name, (void)address;
    return false;
}

static void check_html(void (*convert)(struct buffer *, const char *, struct gallery *),
                       const char *text)
{
    static const char tags[] =
        " a blockquote br code em h2 h3 h4 h5 h6 hr li ol p pre span strong "
        "table tbody td th thead tr u ul math mfrac mi mn mo mover mroot mrow mspace msqrt msub "
        "msubsup msup mtable mtd mtext mtr munder munderover ";
    AUTO(buffer) html = {0};
    convert(&html, text, &(struct gallery){find_nothing});
    for (const char *tag = buffer_text(&html); (tag = strchr(tag, '<'));) {
        tag += tag[1] == '/' ? 2 : 1;
        AUTO_FREE char *name = xasprintf(" %.*s ", (int)strcspn(tag, " >"), tag);
        REQUIRE(strstr(tags, name));
        REQUIRE(!text_starts_with(tag, "a ") || strncasecmp(tag, "a href=\"http", 12) == 0 ||
                strncasecmp(tag, "a href=\"mailto:", 15) == 0);
    }
}

/* Without formulas, which are passed on, the only commands are those that the writer knows. */
static void check_latex(const char *text)
{
    AUTO(buffer) latex = {0};
    latex_from_markdown(&latex, text, &(struct gallery){find_nothing});
    REQUIRE(!is_utf8(text) || is_utf8(buffer_text(&latex)));
    int depth = 0;
    for (const char *next = buffer_text(&latex); *next && !strchr(text, '$'); next++) {
        REQUIRE(!text_starts_with(next, "\\input") && *next != '%');
        depth += (*next == '{') - (*next == '}');
        REQUIRE(depth >= 0);
        next += *next == '\\';
    }
    buffer_release(&latex);
    latex_from_polygon(&latex, text, "");
    REQUIRE(latex.length <= 4 * strlen(text));
    REQUIRE(strstr(text, "\\begin{problem}") || text_equal(buffer_text(&latex), text));
}

static void fuzz(struct buffer *input)
{
    check_prose(prose_from_latex, input->data);
    check_prose(prose_from_markdown, input->data);
    check_html(prose_html_from_latex, input->data);
    check_html(prose_html_from_markdown, input->data);
    check_latex(input->data);
    AUTO(buffer) prepared = {0};
    markdown_prepare(&prepared, input->data);
    REQUIRE(strstr(input->data, "<!--") || strchr(input->data, '$') ||
            text_equal(buffer_text(&prepared), input->data));
}
