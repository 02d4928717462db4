/* Parses literals. */
#include "compare/literal.h"

#include <ctype.h>
#include <string.h>

#include "base/text.h"
#include "codec/escape.h"
#include "compare/number_list.h"

#define OPENERS "([{"
#define CLOSERS ")]}"

enum {
    MOST_DEPTH = 64
};

static bool is_among(char byte, const char *bytes)
{
    return byte && strchr(bytes, byte);
}

static const char *skip_blanks(const char *at)
{
    return at + strspn(at, TEXT_BLANKS);
}

/* Reads up to MOST digits in BASE. */
static unsigned read_code(const char **at, size_t most, int base)
{
    size_t count = strspn(*at, base == 8 ? "01234567" : "0123456789abcdefABCDEF");
    AUTO_FREE char *digits = xstrndup(*at, count < most ? count : most);
    *at += strlen(digits);
    return (unsigned)strtoul(digits, NULL, base);
}

/* AT follows the backslash. As in Python, one that escapes nothing stands for itself. */
static const char *read_escape(const char *at, struct buffer *text)
{
    static const char letters[] = "abfnrtv\\'\"?";
    static const char meanings[] = "\a\b\f\n\r\t\v\\'\"?";
    if (is_among(*at, letters)) {
        buffer_append_char(text, meanings[strchr(letters, *at) - letters]);
        return at + 1;
    }
    if (is_among(*at, "01234567")) {
        buffer_append_char(text, (char)read_code(&at, 3, 8));
    } else if (*at == 'x') {
        at++;
        buffer_append_char(text, (char)read_code(&at, 2, 16));
    } else if (*at == 'u' || *at == 'U') {
        size_t most = *at++ == 'u' ? 4 : 8;
        AUTO_FREE char *escape = xasprintf("\\u{%x}", read_code(&at, most, 16));
        AUTO_FREE char *character = unescaped(escape);
        buffer_append_text(text, character);
    } else {
        buffer_append_char(text, '\\');
    }
    return at;
}

/* Each reader returns the place after what it has read, or null. */
static const char *read_string(const char *at, struct buffer *text)
{
    char quote = *at++;
    while (*at && *at != quote) {
        if (*at == '\\')
            at = read_escape(at + 1, text);
        else
            buffer_append_char(text, *at++);
    }
    return *at ? at + 1 : NULL;
}

/* The type in `std::map<int, int>{` or `new int[]{` is one word. */
static const char *read_word(const char *at, struct buffer *text)
{
    const char *start = at;
    for (int angles = 0; *at; at++) {
        bool is_array_type = text_starts_with(at, "[]") && is_among(*skip_blanks(at + 2), "[{");
        if (text_starts_with(at, "::") || is_array_type)
            at++;
        else if (*at == '<' || (*at == '>' && angles > 0))
            angles += *at == '<' ? 1 : -1;
        else if (angles == 0 && is_among(*at, ",:=" OPENERS CLOSERS))
            break;
    }
    const struct span word = span_trim_end((struct span){start, (size_t)(at - start)});
    buffer_append(text, word.start, word.length);
    return at;
}

/* A number loses the letters that give its type, as in 5L, and the point of "5.". */
static void tell_number(struct literal *literal)
{
    size_t length = number_length(span_of(&literal->text));
    const char *suffix = buffer_text(&literal->text) + length;
    if (length == 0 || (*suffix && !text_made_of(suffix, ".uUlLfF")))
        return;
    literal->kind = LITERAL_NUMBER;
    buffer_set_length(&literal->text, length);
}

static const char *read_literal(const char *at, struct literal *literal, int depth);

static const char *read_item(const char *at, struct literal *item, int depth)
{
    at = read_literal(at, item, depth);
    if (!at || !is_among(*at, ":="))
        return at;
    struct literal *key = xmalloc(sizeof *key);
    *key = *item;
    *item = (struct literal){.key = key};
    return read_literal(at + 1, item, depth);
}

static const char *read_list(const char *at, struct literal *list, int depth)
{
    list->kind = LITERAL_LIST;
    list->bracket = *at;
    char closer = CLOSERS[strchr(OPENERS, *at) - OPENERS];
    for (at = skip_blanks(at + 1); *at != closer; at = skip_blanks(at + (*at == ','))) {
        ARRAY_PUSH(&list->items, {0});
        at = read_item(at, ARRAY_LAST(&list->items), depth + 1);
        if (!at || (*at != ',' && *at != closer))
            return NULL;
    }
    return at + 1;
}

static const char *read_literal(const char *at, struct literal *literal, int depth)
{
    at = skip_blanks(at);
    if (depth > MOST_DEPTH)
        return NULL;
    if (is_among(*at, "'\"")) {
        literal->kind = LITERAL_STRING;
        at = read_string(at, &literal->text);
    } else {
        literal->kind = LITERAL_WORD;
        at = read_word(at, &literal->text);
        if (is_among(*at, OPENERS))
            at = read_list(at, literal, depth);
        else if (literal->text.length == 0)
            return NULL;
        else
            tell_number(literal);
    }
    return at ? skip_blanks(at) : NULL;
}

bool literal_parse(struct literal *literal, const char *text)
{
    *literal = (struct literal){0};
    const char *end = read_literal(text, literal, 0);
    return end && !*end;
}

void literal_release(struct literal *literal)
{
    buffer_release(&literal->text);
    if (literal->key)
        literal_release(literal->key);
    free(literal->key);
    ARRAY_EACH (item, &literal->items)
        literal_release(item);
    ARRAY_RELEASE(&literal->items);
}

bool literal_is_opaque(const struct literal *literal)
{
    bool is_opaque = literal->kind == LITERAL_WORD && *buffer_text(&literal->text) == '<';
    ARRAY_EACH (item, &literal->items)
        is_opaque |= literal_is_opaque(item);
    return is_opaque;
}
