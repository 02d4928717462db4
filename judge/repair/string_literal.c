/* Reads and writes the literals of C, Java and Python, as far as they agree. */
#include "repair/string_literal.h"

#include <ctype.h>
#include <string.h>

#include "base/text.h"
#include "codec/charset.h"

static const char escaped[] = "\n\t\r\b\\\"'";
static const char escapes[] = "ntrb\\\"'";

static size_t conversion_length(const struct string_literal *literal, const char *text)
{
    if (literal->has_fields && *text == '{')
        return strchr(text, '}') ? strcspn(text, "}") + 1 : 0;
    if (!literal->is_printf || *text != '%')
        return 0;
    size_t length = 1 + strspn(text + 1, "-+ #.*hlLzj" TEXT_DIGITS);
    if (text[length] == '[' && strchr(text, ']'))
        return strcspn(text, "]") + 1;
    return isalpha((unsigned char)text[length]) ? length + 1 : 0;
}

static bool is_doubled(const struct string_literal *literal, char byte)
{
    return (literal->is_printf && byte == '%') ||
           (literal->has_fields && (byte == '{' || byte == '}'));
}

/* Adds what the start of BODY prints to TEXT. Returns how much of BODY that took, or 0 for an
 * escape that is not known. */
static size_t decode_piece(struct string_literal *literal, const char *body, struct buffer *text)
{
    if (*body == '\\') {
        const char *escape = body[1] ? strchr(escapes, body[1]) : NULL;
        if (escape)
            buffer_append_char(text, escaped[escape - escapes]);
        return escape ? 2 : 0;
    }
    if (literal->is_printf && text_starts_with(body, "%n")) { /* Java's line end */
        buffer_append_char(text, '\n');
        return 2;
    }
    bool is_pair = is_doubled(literal, *body) && body[1] == *body;
    size_t length = is_pair ? 0 : conversion_length(literal, body);
    if (length == 0) {
        buffer_append_char(text, *body);
        return is_pair ? 2 : 1;
    }
    strlist_add_take(&literal->conversions, xstrndup(body, length));
    buffer_append_text(text, VALUE_MARK);
    return length;
}

static bool decode(struct string_literal *literal, const char *body)
{
    AUTO(buffer) text = {0};
    for (size_t length; *body; body += length) {
        length = *body == *VALUE_MARK ? 0 : decode_piece(literal, body, &text);
        if (length == 0)
            return false;
    }
    literal->text = buffer_take(&text);
    return true;
}

bool string_literal_init(struct string_literal *literal, const struct structure *structure,
                         int word)
{
    *literal = (struct string_literal){0};
    const struct lexeme *lexeme = word_at(structure, word);
    if (lexeme->kind != LEXEME_STRING || lexeme->unclosed)
        return false;
    AUTO_FREE char *source = words_text(structure, word, word);
    size_t prefix = *source == 'f';
    char quote = source[prefix];
    size_t length = strlen(source);
    if (!(quote == '"' || (quote == '\'' && structure_is_python(structure))) ||
        length != lexeme->length || length < prefix + 2 ||
        (source[prefix + 1] == quote && length > prefix + 2))
        return false;
    literal->opening = xstrndup(source, prefix + 1);
    int call = word_enclosure(structure, word) - 1;
    literal->has_fields =
        prefix > 0 || (structure_is_python(structure) && word_is(structure, word + 2, " format "));
    literal->is_printf = word_is(structure, word + 1, " % ") ||
                         (word_is(structure, call, " printf scanf format ") && word == call + 2 &&
                          !literal->has_fields) ||
                         (word_is(structure, call, " fprintf fscanf sprintf ") && word == call + 4);
    source[length - 1] = '\0';
    return decode(literal, source + prefix + 1);
}

void string_literal_release(struct string_literal *literal)
{
    free(literal->text);
    free(literal->opening);
    strlist_release(&literal->conversions);
}

char *string_literal_spell(const struct string_literal *literal, const char *text,
                           const struct strlist *conversions)
{
    if (!charset_is_utf8(text, strlen(text)))
        return NULL;
    char quote = literal->opening[strlen(literal->opening) - 1];
    AUTO(buffer) source = {0};
    buffer_append_text(&source, literal->opening);
    size_t used = 0;
    for (; *text; text++) {
        const char *special = strchr(escaped, *text);
        if (*text == *VALUE_MARK && used < conversions->count)
            buffer_append_text(&source, conversions->items[used++]);
        else if (special && (*text == quote || !strchr("\"'", *text)))
            buffer_printf(&source, "\\%c", escapes[special - escaped]);
        else if (iscntrl((unsigned char)*text))
            return NULL;
        else
            buffer_printf(&source, "%c%.*s", *text, is_doubled(literal, *text), text);
    }
    buffer_append_char(&source, quote);
    return used == conversions->count ? buffer_take(&source) : NULL;
}

char *conversion_fitted(const char *conversion, const char *sample)
{
    const char *point = strchr(sample, '.');
    bool is_padded = !point && *sample == '0' && sample[1];
    if (*conversion == '{') {
        int name = (int)strcspn(conversion, ":}");
        return point       ? xasprintf("%.*s:.%zuf}", name, conversion, strlen(point + 1))
               : is_padded ? xasprintf("%.*s:0%zud}", name, conversion, strlen(sample))
                           : xasprintf("%.*s}", name, conversion);
    }
    const char *type = conversion + 1 + strspn(conversion + 1, "-+ #." TEXT_DIGITS);
    char letter = conversion[strlen(conversion) - 1];
    if (strchr("fgeFGE", letter))
        return xasprintf("%%.%zu%.*sf", point ? strlen(point + 1) : 0, (int)strlen(type) - 1, type);
    if (!strchr("diu", letter))
        return xstrdup(conversion);
    return is_padded ? xasprintf("%%0%zu%s", strlen(sample), type) : xasprintf("%%%s", type);
}
