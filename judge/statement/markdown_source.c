/* Goes through Markdown a line at a time, and leaves code as it is. */
#include "statement/markdown_source.h"

#include <ctype.h>
#include <string.h>

#include "base/text.h"

/* The dollar sign that closes a formula which begins at TEXT, or null. Prices are no formula. */
static const char *find_formula_end(const char *text)
{
    const char *end = text + 1 + strcspn(text + 1, "$\n");
    bool is_formula = *end == '$' && !strchr(TEXT_BLANKS, text[1]) &&
                      !strchr(TEXT_BLANKS, end[-1]) && !isdigit((unsigned char)end[1]);
    return is_formula ? end : NULL;
}

static const char *put_formula(struct buffer *out, const char *text, const char *end)
{
    for (; text <= end; text++) {
        if (*text == '|' && text[-1] != '\\')
            buffer_append_text(out, "\\vert{}");
        else
            buffer_append_char(out, *text);
    }
    return text;
}

/* Returns the end of the line, which a comment may carry further. LAST_END is the last "-->". */
static const char *put_prose_line(struct buffer *out, const char *text, const char *last_end)
{
    bool is_row = text[strspn(text, " ")] == '|';
    bool in_code = false;
    while (*text && *text != '\n') {
        const char *formula_end =
            is_row && !in_code && *text == '$' ? find_formula_end(text) : NULL;
        if (formula_end) {
            text = put_formula(out, text, formula_end);
        } else if (!in_code && text < last_end && text_starts_with(text, "<!--")) {
            text = strstr(text, "-->") + strlen("-->");
        } else {
            size_t ticks = strspn(text, "`");
            size_t length = ticks > 0                                                      ? ticks
                            : *text == '\\' && !in_code && ispunct((unsigned char)text[1]) ? 2
                                                                                           : 1;
            in_code ^= ticks > 0;
            buffer_append(out, text, length);
            text += length;
        }
    }
    return text;
}

void markdown_prepare(struct buffer *out, const char *text)
{
    const char *last_end = text;
    for (const char *end = text; (end = strstr(end, "-->")); end++)
        last_end = end;
    for (bool in_fence = false; *text;) {
        const char *start = text + strspn(text, " ");
        bool is_fence = text_starts_with(start, "```") || text_starts_with(start, "~~~");
        in_fence ^= is_fence;
        if (!in_fence && !is_fence && !text_starts_with(text, "    "))
            text = put_prose_line(out, text, last_end);
        size_t rest = strcspn(text, "\n");
        rest += text[rest] == '\n';
        buffer_append(out, text, rest);
        text += rest;
    }
}
