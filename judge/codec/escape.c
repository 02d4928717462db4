/* Bytes made fit to show. */
#include "codec/escape.h"

#include "base/text.h"

#include <stdbool.h>
#include <string.h>
#include <utf8proc.h>

static bool is_visible(utf8proc_int32_t code_point)
{
    switch (utf8proc_category(code_point)) {
    case UTF8PROC_CATEGORY_CC:
    case UTF8PROC_CATEGORY_CF:
    case UTF8PROC_CATEGORY_CN:
    case UTF8PROC_CATEGORY_CO:
    case UTF8PROC_CATEGORY_ZL:
    case UTF8PROC_CATEGORY_ZP:
        return false;
    case UTF8PROC_CATEGORY_ZS:
        return code_point == ' ';
    default:
        return true;
    }
}

static void escape_code_point(struct buffer *out, utf8proc_int32_t code_point)
{
    static const char controls[] = "\t\n\v\f\r";
    static const char letters[] = "tnvfr";
    if (code_point >= 0x80) {
        buffer_printf(out, "\\u{%x}", (unsigned)code_point);
        return;
    }
    const char *control = code_point ? strchr(controls, code_point) : NULL;
    if (control)
        buffer_printf(out, "\\%c", letters[control - controls]);
    else
        buffer_printf(out, "\\x%02x", (unsigned)code_point);
}

static void escape(struct buffer *out, const uint8_t *bytes, size_t length, bool keep_layout)
{
    for (size_t at = 0; at < length;) {
        utf8proc_int32_t code_point;
        utf8proc_ssize_t width =
            utf8proc_iterate(bytes + at, (utf8proc_ssize_t)(length - at), &code_point);
        if (width < 1) {
            buffer_printf(out, "\\x%02x", bytes[at++]);
            continue;
        }
        if (is_visible(code_point) || (keep_layout && (code_point == '\n' || code_point == '\t')))
            buffer_append(out, bytes + at, (size_t)width);
        else
            escape_code_point(out, code_point);
        at += (size_t)width;
    }
}

void escape_line(struct buffer *out, const void *bytes, size_t length)
{
    escape(out, bytes, length, false);
}

void escape_text(struct buffer *out, const void *bytes, size_t length)
{
    escape(out, bytes, length, true);
}

char *escaped_line(const char *text)
{
    struct buffer out = {0};
    escape_line(&out, text, strlen(text));
    return buffer_take(&out);
}

char *escaped_text(const char *text)
{
    struct buffer out = {0};
    escape_text(&out, text, strlen(text));
    return buffer_take(&out);
}

void escape_shell(struct buffer *out, const char *word)
{
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
                                "0123456789_-+.,/:@%";
    if (text_made_of(word, plain)) {
        buffer_append_text(out, word);
        return;
    }
    buffer_append_char(out, '\'');
    for (; *word; word++) {
        if (*word == '\'')
            buffer_append_text(out, "'\\''");
        else
            buffer_append_char(out, *word);
    }
    buffer_append_char(out, '\'');
}

void escape_operand(struct buffer *out, const char *path)
{
    buffer_append_text(out, *path == '-' ? "./" : "");
    escape_shell(out, path);
}
