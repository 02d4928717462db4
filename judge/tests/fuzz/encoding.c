/* Text is read alike whole and as a stream, and whatever is shown of it is safe to show. */
#include "codec/encoding.h"

#include "codec/columns.h"
#include "codec/html.h"
#include "codec/json.h"
#include "tests/fuzz/fuzz.h"

enum {
    STREAM_CHUNK_BYTES = 64 * 1024,
};

/* Repeats the first two bytes after the mark, so that the rest lies across the end of a chunk. */
static void stretch(struct buffer *text, size_t shortfall)
{
    if (text->length < 4)
        return;
    AUTO(buffer) raw = *text;
    *text = (struct buffer){0};
    buffer_append(text, raw.data, 2);
    while (text->length + shortfall < STREAM_CHUNK_BYTES)
        buffer_append(text, raw.data + 2, 2);
    buffer_append(text, raw.data + 2, raw.length - 2);
}

static void check_normalizing(struct buffer *text)
{
    AUTO(memory_file) from = memory_file_of(text);
    AUTO(memory_file) to = memory_file_of(&(struct buffer){0});
    AUTO(error) refusal = {0};
    unsigned quirks = 0;
    unsigned stream_quirks = 0;
    size_t length = text->length;
    int status = encoding_normalize(text, &quirks, &refusal);
    REQUIRE(status == encoding_normalize_stream(from.fd, to.fd, &stream_quirks, &refusal));
    if (status < 0) {
        REQUIRE(refusal.kind == ERROR_INPUT);
        return;
    }
    AUTO(buffer) streamed = {0};
    REQUIRE_OK(file_read(to.path, 4 * length, &streamed, &error));
    REQUIRE(quirks == stream_quirks && buffers_equal(text, &streamed));
    REQUIRE(quirks != 0 || text->length == length);
    REQUIRE(!(quirks & QUIRK_UTF16) || charset_is_utf8(text->data, text->length));
}

static void check_escaping(const struct buffer *text)
{
    AUTO(buffer) line = {0};
    escape_line(&line, text->data, text->length);
    const char *shown = buffer_text(&line);
    REQUIRE(strlen(shown) == line.length && is_utf8(shown) && is_printable(shown));
    REQUIRE(!strpbrk(shown, "\n\r\x1b\x7f"));
    AUTO_FREE char *start = xstrndup(shown, columns_fitting(shown, 10));
    REQUIRE(is_utf8(start) && columns_of(start) <= 10);

    AUTO_FREE char *back = unescaped(shown);
    REQUIRE(is_utf8(back));

    AUTO(buffer) html = {0};
    html_escape(&html, text->data, text->length);
    REQUIRE(strcspn(buffer_text(&html), "<>\"'") == html.length);
    REQUIRE(is_utf8(buffer_text(&html)) || !charset_is_utf8(text->data, text->length));
}

static void check_json(const char *text)
{
    AUTO(json_writer) writer = {0};
    json_put_text(&writer, NULL, text);
    AUTO(buffer) script = {0};
    html_escape_json(&script, writer.text.data, writer.text.length);
    REQUIRE(!strchr(script.data, '<'));
    AUTO(json_tree) tree = {0};
    REQUIRE_OK(json_tree_init(&tree, script.data, script.length, &error));
    AUTO_FREE char *shown = escaped_text(text);
    REQUIRE(text_equal(json_as_text(tree.root), is_utf8(text) ? text : shown));
}

static void fuzz(struct buffer *input)
{
    uint8_t choice = take_choice(input);
    check_escaping(input);
    check_json(input->data);

    AUTO(buffer) mended = {0};
    buffer_append(&mended, input->data, input->length);
    charset_mend(&mended);
    REQUIRE(charset_is_utf8(mended.data, mended.length));
    REQUIRE(buffers_equal(&mended, input) == charset_is_utf8(input->data, input->length));

    if (choice >= 0xf0)
        stretch(input, choice - 0xf0U);
    check_normalizing(input);
}
