/* Byte-order marks, UTF-16 and CRLF. */
#include "codec/encoding.h"

#include <string.h>

#include "base/file.h"
#include "base/strlist.h"
#include "codec/charset.h"

enum {
    UTF16_PAIR_BYTES = 4
};

struct encoding {
    const char *utf16; /* which of the two; or null */
    size_t mark_length;
    unsigned quirks;
};

struct normalizer {
    bool started;
    const char *utf16;
    bool holds_return; /* the last chunk ended with a CR, which is not written yet */
    unsigned quirks;
};

char *quirks_describe(unsigned quirks)
{
    AUTO(strlist) parts = {0};
    /* UTF-16 is expected to have a mark, so that is not worth a mention. */
    if (quirks & QUIRK_UTF16)
        strlist_add(&parts, "UTF-16");
    else if (quirks & QUIRK_BOM)
        strlist_add(&parts, "a byte-order mark");
    if (quirks & QUIRK_CRLF)
        strlist_add(&parts, "CRLF line ends");
    return strlist_join(&parts, " and ");
}

static bool begins_with(const struct buffer *text, const char *mark)
{
    return text->length >= strlen(mark) && memcmp(text->data, mark, strlen(mark)) == 0;
}

static struct encoding detect(const struct buffer *start)
{
    if (begins_with(start, BYTE_ORDER_MARK))
        return (struct encoding){NULL, 3, QUIRK_BOM};
    if (begins_with(start, "\xff\xfe"))
        return (struct encoding){"UTF-16LE", 2, QUIRK_BOM | QUIRK_UTF16};
    if (begins_with(start, "\xfe\xff"))
        return (struct encoding){"UTF-16BE", 2, QUIRK_BOM | QUIRK_UTF16};
    const char *utf16 = charset_find_utf16(buffer_text(start), start->length);
    return (struct encoding){utf16, 0, utf16 ? QUIRK_UTF16 : 0};
}

const char *encoding_find_utf16(const struct buffer *start)
{
    return detect(start).utf16;
}

static bool has_utf32_mark(const struct buffer *start)
{
    return start->length >= 4 && (memcmp(start->data, "\xff\xfe\0\0", 4) == 0 ||
                                  memcmp(start->data, "\0\0\xfe\xff", 4) == 0);
}

bool encoding_is_binary(const struct buffer *start)
{
    return memchr(buffer_text(start), 0, start->length) && !encoding_find_utf16(start);
}

static int begin(struct normalizer *normalizer, struct buffer *raw, struct error *error)
{
    if (has_utf32_mark(raw))
        return error_input(error, "the text is UTF-32; save it as UTF-8");
    struct encoding encoding = detect(raw);
    if (encoding.mark_length > 0)
        buffer_drop_front(raw, encoding.mark_length);
    normalizer->started = true;
    normalizer->quirks = encoding.quirks;
    normalizer->utf16 = encoding.utf16;
    return 0;
}

/* Moves RAW to TEXT as UTF-8, but for a character that is cut short at its end. */
static int decode(struct normalizer *normalizer, struct buffer *raw, struct buffer *text,
                  struct error *error)
{
    if (!normalizer->utf16 || raw->length == 0) {
        buffer_append(text, buffer_text(raw), raw->length);
        buffer_set_length(raw, 0);
        return 0;
    }
    ssize_t done = charset_convert("UTF-8", normalizer->utf16, raw->data, raw->length, text);
    if (done < 0)
        return error_errno(error, "cannot convert %s", normalizer->utf16);
    buffer_drop_front(raw, (size_t)done);
    if (raw->length >= UTF16_PAIR_BYTES)
        return error_input(error, "the text begins as UTF-16 but is not valid UTF-16");
    return 0;
}

static void drop_returns(struct normalizer *normalizer, struct buffer *text)
{
    if (!memchr(buffer_text(text), '\r', text->length)) /* far quicker than memmem */
        return;
    const char *first = memmem(buffer_text(text), text->length, "\r\n", 2);
    if (!first)
        return;
    normalizer->quirks |= QUIRK_CRLF;
    size_t kept = (size_t)(first - text->data);
    for (size_t i = kept; i < text->length; i++) {
        if (text->data[i] != '\r' || text->data[i + 1] != '\n')
            text->data[kept++] = text->data[i];
    }
    buffer_set_length(text, kept);
}

/* Moves what it can of RAW to TEXT, which is empty. */
static int normalize_chunk(struct normalizer *normalizer, struct buffer *raw, bool last,
                           struct buffer *text, struct error *error)
{
    if (!normalizer->started && begin(normalizer, raw, error) < 0)
        return -1;
    if (normalizer->holds_return)
        buffer_append_char(text, '\r');
    if (decode(normalizer, raw, text, error) < 0)
        return -1;
    if (last && raw->length > 0)
        return error_input(error, "the text is UTF-16 but ends in the middle of a character");

    drop_returns(normalizer, text);
    normalizer->holds_return = !last && text->length > 0 && text->data[text->length - 1] == '\r';
    if (normalizer->holds_return)
        buffer_set_length(text, text->length - 1);
    return 0;
}

int encoding_normalize(struct buffer *text, unsigned *quirks, struct error *error)
{
    struct normalizer normalizer = {0};
    AUTO(buffer) raw = *text;
    *text = (struct buffer){0};
    if (normalize_chunk(&normalizer, &raw, true, text, error) < 0)
        return -1;
    *quirks |= normalizer.quirks;
    return 0;
}

int encoding_normalize_stream(int from, int to, unsigned *quirks, struct error *error)
{
    struct normalizer normalizer = {0};
    AUTO(buffer) raw = {0};
    AUTO(buffer) text = {0};
    for (bool last = false; !last;) {
        size_t left_over = raw.length;
        if (fd_read_up_to(from, CHUNK_BYTES, &raw, error) < 0)
            return -1;
        last = raw.length - left_over < CHUNK_BYTES;
        buffer_set_length(&text, 0);
        if (normalize_chunk(&normalizer, &raw, last, &text, error) < 0 ||
            (to >= 0 && fd_write_all(to, text.data, text.length, error) < 0))
            return -1;
    }
    *quirks |= normalizer.quirks;
    return 0;
}

int encoding_read_file(const char *path, size_t limit, struct buffer *text, struct error *error)
{
    unsigned quirks = 0;
    if (file_read(path, limit, text, error) < 0)
        return error_blame(error, ERROR_INPUT);
    if (encoding_normalize(text, &quirks, error) < 0)
        return error_wrap(error, "%s", path);
    bool has_line_feeds = memchr(buffer_text(text), '\n', text->length);
    for (size_t i = 0; i < text->length && !has_line_feeds; i++) {
        if (text->data[i] == '\r')
            text->data[i] = '\n';
    }
    return 0;
}
