/* Escapes for HTML. */
#include "codec/html.h"

#include <string.h>
#include <utf8proc.h>

#include "codec/base64.h"
#include "codec/digest.h"

void html_escape(struct buffer *out, const void *bytes, size_t length)
{
    static const char special[] = "&<>\"'";
    static const char *const entities[] = {"&amp;", "&lt;", "&gt;", "&quot;", "&#39;", ""};
    for (const char *next = bytes; length > 0; next++, length--) {
        const char *found = strchr(special, *next);
        if (found)
            buffer_append_text(out, entities[found - special]);
        else
            buffer_append_char(out, *next);
    }
}

void html_escape_text(struct buffer *out, const char *text)
{
    html_escape(out, text, strlen(text));
}

void html_escape_as_ascii_line(struct buffer *out, const char *text)
{
    while (*text) {
        utf8proc_int32_t code = 0;
        utf8proc_ssize_t length = utf8proc_iterate((const utf8proc_uint8_t *)text, -1, &code);
        if (code == '\n')
            buffer_append_text(out, "<br>");
        else if (code >= ' ' && code <= '~')
            html_escape(out, text, 1);
        else
            buffer_printf(out, "&#%d;", length > 0 ? code : 0xfffd);
        text += length > 0 ? length : 1;
    }
}

void html_element(struct buffer *out, const char *tag, const char *text)
{
    buffer_printf(out, "<%s>", tag);
    html_escape_text(out, text);
    buffer_printf(out, "</%.*s>", (int)strcspn(tag, " "), tag);
}

/* JSON has "<" only inside strings, where an escape may stand for it. */
void html_escape_json(struct buffer *out, const char *json, size_t length)
{
    const char *end = json + length;
    for (const char *bracket; (bracket = memchr(json, '<', (size_t)(end - json)));
         json = bracket + 1) {
        buffer_append(out, json, (size_t)(bracket - json));
        buffer_append_text(out, "\\u003c");
    }
    buffer_append(out, json, (size_t)(end - json));
}

void html_data_address(struct buffer *out, const char *media_type, const struct buffer *bytes)
{
    buffer_printf(out, "data:%s;base64,", media_type);
    base64_append(out, buffer_text(bytes), bytes->length);
}

char *html_policy_source(const char *text)
{
    uint8_t digest[DIGEST_BYTES];
    digest_bytes(text, strlen(text), digest);
    struct buffer source = {0};
    buffer_append_text(&source, "'sha256-");
    base64_append(&source, digest, sizeof digest);
    buffer_append_char(&source, '\'');
    return buffer_take(&source);
}
