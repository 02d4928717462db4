/* Applies an edit to its source, and puts it in words. */
#include "source/edits.h"

#include <ctype.h>
#include <string.h>

#include "base/text.h"

enum {
    MOST_QUOTED_BYTES = 60
};

static size_t count_line_ends(const char *text, size_t length)
{
    size_t count = 0;
    for (size_t i = 0; i < length; i++)
        count += text[i] == '\n';
    return count;
}

/* Two signs that an edit brings together must not become one, as `-` and `-b` would. */
static void append_apart(struct buffer *text, const char *bytes, size_t length)
{
    static const char signs[] = "+-*/&|<>=";
    if (text->length > 0 && length > 0) {
        unsigned char left = (unsigned char)text->data[text->length - 1];
        unsigned char right = (unsigned char)*bytes;
        if ((strchr(signs, left) && strchr(signs, right)) || (isalnum(left) && isalnum(right)))
            buffer_append_char(text, ' ');
    }
    buffer_append(text, bytes, length);
}

void edit_apply(const struct edit *edit, const struct buffer *source, struct buffer *changed)
{
    const char *old = source->data + edit->offset;
    size_t length = strlen(edit->replacement);
    buffer_append(changed, source->data, edit->offset);
    append_apart(changed, edit->replacement, length);
    for (size_t kept = count_line_ends(edit->replacement, length),
                had = count_line_ends(old, edit->length);
         kept < had; kept++)
        buffer_append_text(changed, " \\\n"); /* which is right inside a macro too */
    append_apart(changed, old + edit->length, source->length - edit->offset - edit->length);
}

/* The start of some code, on one line. */
static char *abridge(const char *code, size_t length)
{
    struct buffer text = {0};
    for (size_t i = 0; i < length; i++) {
        bool continues_character = (code[i] & 0xc0) == 0x80;
        if (text.length >= MOST_QUOTED_BYTES && !continues_character) {
            buffer_append_text(&text, "...");
            break;
        }
        if (!isspace((unsigned char)code[i]))
            buffer_append_char(&text, code[i]);
        else if (i > 0 && !isspace((unsigned char)code[i - 1]))
            buffer_append_char(&text, ' ');
    }
    return buffer_take(&text);
}

char *edit_describe(const struct edit *edit, const struct buffer *source)
{
    AUTO_FREE char *old = abridge(source->data + edit->offset, edit->length);
    AUTO_FREE char *new = abridge(edit->replacement, strlen(edit->replacement));
    return !*new || text_equal(new, ";") ? xasprintf("dropped `%s`", old)
                                         : xasprintf("`%s` to `%s`", old, new);
}
