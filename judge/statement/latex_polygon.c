/* Rewrites the commands of Polygon's olymp.sty, and leaves all else as it is. */
#include <ctype.h>
#include <string.h>

#include "base/text.h"
#include "statement/latex_commands.h"
#include "statement/latex_writer.h"

#define OPENING "\\begin{problem}"

/* The title, the two files and the two limits. */
enum {
    HEAD_ARGUMENTS = 5
};

static const char *past_argument(const char *text)
{
    const char *next = text + strspn(text, TEXT_BLANKS);
    if (*next != '{')
        return text;
    for (int depth = 0; *next; next++) {
        if (*next == '\\' && next[1])
            next++;
        else if ((depth += (*next == '{') - (*next == '}')) == 0)
            return next + 1;
    }
    return next;
}

/* TEXT begins with a backslash. Returns what follows the command that it has put into OUT. */
static const char *put_command(struct buffer *out, const char *text)
{
    if (text_starts_with(text, "\\end{problem}"))
        return text + strlen(text);
    if (text_starts_with(text, "\\begin{example")) {
        const char *end = strstr(text, "\\end{example");
        return end ? past_argument(end + strlen("\\end")) : text + strlen(text);
    }
    size_t length = 1;
    while (isalpha((unsigned char)text[length]))
        length++;
    length += length == 1 && text[1];
    AUTO_FREE char *name = xstrndup(text + 1, length - 1);
    const char *heading = latex_polygon_heading(name);
    if (heading)
        buffer_printf(out, "\\section*{%s}", heading);
    else if (text_equal(name, "t") && text[length] == '{')
        buffer_append_text(out, "\\texttt");
    else if (!text_equal(name, "Example") && !text_equal(name, "Examples"))
        buffer_append(out, text, length);
    return text + length;
}

void latex_from_polygon(struct buffer *out, const char *text, const char *title)
{
    const char *next = strstr(text, OPENING);
    if (!next) {
        buffer_append_text(out, text);
        return;
    }
    buffer_append(out, text, (size_t)(next - text));
    latex_put_title(out, title);
    next += strlen(OPENING);
    for (int i = 0; i < HEAD_ARGUMENTS; i++)
        next = past_argument(next);
    while (*next) {
        size_t plain = strcspn(next, "\\");
        buffer_append(out, next, plain);
        next = next[plain] ? put_command(out, next + plain) : next + plain;
    }
}
