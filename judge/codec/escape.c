/* Bytes made fit to show, going by Unicode's character properties. */
#include "codec/escape.h"

#include "base/text.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

#define LETTERED_CONTROLS "\t\n\v\f\r"
#define CONTROL_LETTERS "tnvfr"
#define HEX_DIGITS "0123456789abcdef"

enum escape_option {
    KEEP_LAYOUT = 1,  /* newlines and tabs */
    KEEP_SPELLING = 2 /* what is unseen, but belongs to the way that a word is written */
};

/* Planes 2 and 3 are set aside for ideographs, so one that is newer than the library is still a
 * letter. Each plane ends in two noncharacters. */
static bool is_rare_ideograph(utf8proc_int32_t code_point)
{
    return code_point >= 0x20000 && code_point < 0x40000 && (code_point & 0xffff) < 0xfffe;
}

static bool is_visible(utf8proc_int32_t code_point)
{
    const utf8proc_property_t *property = utf8proc_get_property(code_point);
    switch (property->category) {
    case UTF8PROC_CATEGORY_CC:
    case UTF8PROC_CATEGORY_CF:
    case UTF8PROC_CATEGORY_CO:
    case UTF8PROC_CATEGORY_ZL:
    case UTF8PROC_CATEGORY_ZP:
        return false;
    case UTF8PROC_CATEGORY_CN:
        return is_rare_ideograph(code_point);
    case UTF8PROC_CATEGORY_ZS:
        return code_point == ' ';
    default:
        return !property->ignorable;
    }
}

/* The explicit formatting characters of UAX #9, which can reorder all the rest of a line. */
static bool reorders(const utf8proc_property_t *property)
{
    switch (property->bidi_class) {
    case UTF8PROC_BIDI_CLASS_LRE:
    case UTF8PROC_BIDI_CLASS_LRO:
    case UTF8PROC_BIDI_CLASS_RLE:
    case UTF8PROC_BIDI_CLASS_RLO:
    case UTF8PROC_BIDI_CLASS_PDF:
    case UTF8PROC_BIDI_CLASS_LRI:
    case UTF8PROC_BIDI_CLASS_RLI:
    case UTF8PROC_BIDI_CLASS_FSI:
    case UTF8PROC_BIDI_CLASS_PDI:
        return true;
    default:
        return false;
    }
}

/* Joiners, variation selectors and direction marks have work to do in the scripts without letter
 * case, such as Arabic, Sinhala and Han, and in emoji. Among Latin letters they only disguise. */
static bool takes_shaping(utf8proc_int32_t code_point)
{
    utf8proc_category_t category = utf8proc_category(code_point);
    return is_visible(code_point) &&
           (category == UTF8PROC_CATEGORY_LO || category == UTF8PROC_CATEGORY_MN ||
            category == UTF8PROC_CATEGORY_MC || category == UTF8PROC_CATEGORY_SO);
}

static bool is_spelling(utf8proc_int32_t before, utf8proc_int32_t code_point,
                        utf8proc_int32_t after)
{
    const utf8proc_property_t *property = utf8proc_get_property(code_point);
    if (property->category == UTF8PROC_CATEGORY_ZS || property->category == UTF8PROC_CATEGORY_CO)
        return true;
    return property->ignorable && !reorders(property) &&
           (takes_shaping(before) || takes_shaping(after));
}

static void escape_code_point(struct buffer *out, utf8proc_int32_t code_point)
{
    static const char controls[] = LETTERED_CONTROLS;
    if (code_point >= 0x80) {
        buffer_printf(out, "\\u{%x}", (unsigned)code_point);
        return;
    }
    const char *control = code_point ? strchr(controls, code_point) : NULL;
    if (control)
        buffer_printf(out, "\\%c", CONTROL_LETTERS[control - controls]);
    else
        buffer_printf(out, "\\x%02x", (unsigned)code_point);
}

/* Gives the width of the character at BYTES, or 0 and a NUL where there is none. */
static size_t decode(const uint8_t *bytes, size_t length, utf8proc_int32_t *code_point)
{
    utf8proc_ssize_t width = utf8proc_iterate(bytes, (utf8proc_ssize_t)length, code_point);
    if (width > 0)
        return (size_t)width;
    *code_point = 0;
    return 0;
}

static void escape(struct buffer *out, const uint8_t *bytes, size_t length, unsigned options)
{
    utf8proc_int32_t code_point = 0;
    for (size_t at = 0; at < length;) {
        utf8proc_int32_t before = code_point;
        size_t width = decode(bytes + at, length - at, &code_point);
        if (width == 0) {
            buffer_printf(out, "\\x%02x", bytes[at++]);
            continue;
        }
        bool kept = is_visible(code_point) ||
                    (options & KEEP_LAYOUT && (code_point == '\n' || code_point == '\t'));
        if (!kept && options & KEEP_SPELLING) {
            utf8proc_int32_t after;
            decode(bytes + at + width, length - at - width, &after);
            kept = is_spelling(before, code_point, after);
        }
        if (kept)
            buffer_append(out, bytes + at, width);
        else
            escape_code_point(out, code_point);
        at += width;
    }
}

void escape_line(struct buffer *out, const void *bytes, size_t length)
{
    escape(out, bytes, length, KEEP_SPELLING);
}

void escape_text(struct buffer *out, const void *bytes, size_t length)
{
    escape(out, bytes, length, KEEP_SPELLING | KEEP_LAYOUT);
}

void escape_data_line(struct buffer *out, const void *bytes, size_t length)
{
    escape(out, bytes, length, 0);
}

void escape_data_text(struct buffer *out, const void *bytes, size_t length)
{
    escape(out, bytes, length, KEEP_LAYOUT);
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

/* Gives the length of the escape that TEXT begins with, or 0. */
static size_t read_escape(const char *text, utf8proc_int32_t *code_point)
{
    static const char letters[] = CONTROL_LETTERS;
    if (text[0] != '\\' || !text[1])
        return 0;
    const char *letter = strchr(letters, text[1]);
    if (letter) {
        *code_point = (unsigned char)LETTERED_CONTROLS[letter - letters];
        return 2;
    }
    bool braced = text_starts_with(text, "\\u{");
    const char *digits = text + (braced ? 3 : 2);
    size_t count = strspn(digits, HEX_DIGITS);
    if (braced ? count > 6 || digits[count] != '}' : text[1] != 'x' || count < 2)
        return 0;
    AUTO_FREE char *number = xstrndup(digits, braced ? count : 2);
    *code_point = (utf8proc_int32_t)strtol(number, NULL, 16);
    bool exists = *code_point > 0 && utf8proc_codepoint_valid(*code_point);
    return exists ? (size_t)(digits - text) + strlen(number) + braced : 0;
}

char *unescaped(const char *text)
{
    struct buffer out = {0};
    while (*text) {
        utf8proc_int32_t code_point;
        utf8proc_uint8_t bytes[4];
        size_t length = read_escape(text, &code_point);
        if (length > 0)
            buffer_append(&out, bytes, (size_t)utf8proc_encode_char(code_point, bytes));
        else
            buffer_append_char(&out, *text);
        text += length > 0 ? length : 1;
    }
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

void escape_shell_words(struct buffer *out, const struct strlist *words)
{
    ARRAY_EACH (word, words) {
        if (out->length > 0)
            buffer_append_char(out, ' ');
        escape_shell(out, *word);
    }
}

void escape_operand(struct buffer *out, const char *path)
{
    buffer_append_text(out, *path == '-' ? "./" : "");
    escape_shell(out, path);
}
