/* Each mistake that is proposed for a source changes it in one place, and moves no line. */
#include "source/edits.h"

#include "tests/fuzz/fuzz.h"

static size_t count_newlines(const char *text, size_t length)
{
    size_t count = 0;
    for (size_t i = 0; i < length; i++)
        count += text[i] == '\n';
    return count;
}

static void check_edit(const struct edit *edit, const struct buffer *source)
{
    AUTO(buffer) changed = {0};
    edit_apply(edit, source, &changed);
    size_t after = source->length - edit->offset - edit->length;
    REQUIRE(!buffers_equal(&changed, source) && changed.length >= edit->offset + after);
    REQUIRE(memcmp(buffer_text(&changed), source->data, edit->offset) == 0);
    REQUIRE(memcmp(buffer_text(&changed) + changed.length - after,
                   source->data + source->length - after, after) == 0);
    REQUIRE(count_newlines(changed.data, changed.length) ==
            count_newlines(source->data, source->length));
    AUTO_FREE char *description = edit_describe(edit, source);
    REQUIRE(*description && !strchr(description, '\n'));
    REQUIRE(is_utf8(description) || !charset_is_utf8(source->data, source->length));
}

static void fuzz(struct buffer *input)
{
    uint8_t choice = take_choice(input);
    AUTO(edits) edits;
    edits_init(&edits, dialect_find(choice & 1 ? "c" : "cpp"), input->data, input->length);
    ARRAY_EACH (edit, &edits.all) {
        REQUIRE(edit->offset + edit->length <= input->length && edit->line >= 1);
        REQUIRE(edit == edits.all.items || edit[-1].offset <= edit->offset);
    }
    /* To apply them all would take quadratic time. */
    for (size_t i = 0; i < edits.all.count && i < 8; i++)
        check_edit(&edits.all.items[(choice + i * 31) % edits.all.count], input);
}
