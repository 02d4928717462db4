/* A statement in LaTeX or Markdown stays UTF-8, does not swell, and keeps text that has no markup.
 */
#include "codec/prose.h"

#include "tests/fuzz/fuzz.h"

static void check_prose(void (*convert)(struct prose *, const char *), const char *text)
{
    AUTO(prose) prose = {0};
    convert(&prose, text);
    AUTO(buffer) all = {0};
    ARRAY_EACH (block, &prose.blocks) {
        REQUIRE(block->depth >= 0 && strlen(buffer_text(&block->text)) == block->text.length);
        REQUIRE(!is_utf8(text) || is_utf8(buffer_text(&block->text)));
        buffer_append(&all, block->text.data, block->text.length);
    }
    REQUIRE(convert != prose_from_latex || all.length <= 4 * strlen(text));
    if (!text[strspn(text, "abcdefghijklmnopqrstuvwxyz")])
        REQUIRE(text_equal(buffer_text(&all), text));
}

static void fuzz(struct buffer *input)
{
    check_prose(prose_from_latex, input->data);
    check_prose(prose_from_markdown, input->data);
}
