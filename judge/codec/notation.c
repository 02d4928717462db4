/* Reads and writes LeetCode's notation. */
#include "codec/notation.h"

#include <ctype.h>
#include <string.h>

#include "base/text.h"
#include "codec/charset.h"

#define NO_BREAK_SPACE "\xc2\xa0"
#define ESCAPE_LETTERS "\"\\bfnrt/'"
#define ESCAPE_MEANINGS "\"\\\b\f\n\r\t/'"

enum {
    MOST_QUOTED_BYTES = 40,
    UNIT_DIGITS = 4, /* after \u */
};

static const struct word {
    const char *spelling;
    enum notation_kind kind;
} words[] = {
    {"null", NOTATION_NULL},   {"true", NOTATION_BOOL},  {"false", NOTATION_BOOL},
    {"#", NOTATION_LEVEL_END}, {"_", NOTATION_ANYTHING},
};

void notation_release(struct notation *value)
{
    free(value->name);
    buffer_release(&value->text);
    ARRAY_EACH (item, &value->items)
        notation_release(item);
    ARRAY_RELEASE(&value->items);
}

/* The length of the no-break or zero-width character at TEXT, or 0. */
static size_t invisible_length(const char *text)
{
    static const char *const invisible[] = {NO_BREAK_SPACE, "\xe2\x80\x8b", "\xe2\x80\xaf",
                                            "\xef\xbb\xbf"};
    for (size_t i = 0; (unsigned char)*text >= 0x80 && i < COUNT_OF(invisible); i++) {
        if (text_starts_with(text, invisible[i]))
            return strlen(invisible[i]);
    }
    return 0;
}

void notation_skip_blanks(struct notation_reader *reader, bool across_lines)
{
    while (across_lines || *reader->next != '\n') {
        size_t length = isspace((unsigned char)*reader->next) ? 1 : invisible_length(reader->next);
        if (length == 0)
            return;
        reader->line += *reader->next == '\n';
        reader->next += length;
    }
}

static char *brief(const char *text)
{
    size_t length = strcspn(text, "\n");
    if (length <= MOST_QUOTED_BYTES)
        return xstrndup(text, length);
    return xasprintf("%.*s...", (int)text_character_start(text, MOST_QUOTED_BYTES), text);
}

int notation_expected(const struct notation_reader *reader, const char *expected,
                      struct error *error)
{
    AUTO_FREE char *found = brief(reader->next);
    if (!*found)
        return error_input(error, "line %d: expected %s, but the %s ends", reader->line, expected,
                           *reader->next ? "line" : "text");
    return error_input(error, "line %d: expected %s, got `%s`", reader->line, expected, found);
}

static size_t name_length(const char *text)
{
    size_t length = 0;
    while (isalnum((unsigned char)text[length]) || text[length] == '_')
        length++;
    return length;
}

static const struct word *find_word(const char *text)
{
    size_t length = *text == '#' ? 1 : name_length(text);
    for (const struct word *word = words; word < words + COUNT_OF(words); word++) {
        if (length == strlen(word->spelling) && strncasecmp(text, word->spelling, length) == 0)
            return word;
    }
    return NULL;
}

/* Steps over `NAME =` and returns the name, or returns null. */
static char *read_name(struct notation_reader *reader)
{
    size_t length = isdigit((unsigned char)*reader->next) ? 0 : name_length(reader->next);
    struct notation_reader ahead = *reader;
    ahead.next += length;
    notation_skip_blanks(&ahead, false);
    if (length == 0 || *ahead.next++ != '=')
        return NULL;
    char *name = xstrndup(reader->next, length);
    *reader = ahead;
    return name;
}

/* Reads a run of \uXXXX, since two of them may make one character. */
static bool read_code_units(struct notation_reader *reader, struct buffer *text)
{
    AUTO(buffer) units = {0};
    const char *at = reader->next;
    for (; text_starts_with(at, "\\u"); at += strlen("\\u") + UNIT_DIGITS) {
        AUTO_FREE char *digits = xstrndup(at + strlen("\\u"), UNIT_DIGITS);
        if (strspn(digits, TEXT_DIGITS "abcdefABCDEF") < UNIT_DIGITS)
            return false;
        unsigned long unit = strtoul(digits, NULL, 16);
        buffer_append_char(&units, (char)(unit >> 8));
        buffer_append_char(&units, (char)unit);
    }
    if (units.length == 0 || charset_convert("UTF-8", "UTF-16BE", units.data, units.length, text) !=
                                 (ssize_t)units.length)
        return false;
    reader->next = at;
    return true;
}

static bool read_escape(struct notation_reader *reader, struct buffer *text)
{
    static const char letters[] = ESCAPE_LETTERS;
    const char *letter = reader->next[1] ? strchr(letters, reader->next[1]) : NULL;
    if (!letter)
        return read_code_units(reader, text);
    buffer_append_char(text, ESCAPE_MEANINGS[letter - letters]);
    reader->next += 2;
    return true;
}

static int read_string(struct notation_reader *reader, struct buffer *text, struct error *error)
{
    char quote = *reader->next++;
    while (*reader->next != quote) {
        if (*reader->next == '\0' || *reader->next == '\n')
            return notation_expected(reader, "the quote that ends the string", error);
        if (*reader->next != '\\')
            buffer_append_char(text, *reader->next++);
        else if (!read_escape(reader, text))
            return notation_expected(reader, "an escape such as \\\\, \\n or \\u00e9", error);
    }
    reader->next++;
    return 0;
}

static int read_number(struct notation_reader *reader, struct buffer *text, struct error *error)
{
    double number;
    buffer_append(text, reader->next, strspn(reader->next, TEXT_DIGITS "+-.eE"));
    if (!text_to_double(buffer_text(text), &number) || name_length(reader->next + text->length) > 0)
        return notation_expected(reader, "a value such as 7, \"text\", true or [1,2]", error);
    reader->next += text->length;
    return 0;
}

static int read_value(struct notation_reader *reader, struct notation *value, int depth,
                      struct error *error);

static int read_array(struct notation_reader *reader, struct notation *array, int depth,
                      struct error *error)
{
    reader->next++;
    notation_skip_blanks(reader, true);
    while (*reader->next != ']') {
        if (array->items.count > 0) {
            if (*reader->next != ',')
                return notation_expected(reader, "a comma or ]", error);
            reader->next++;
        }
        ARRAY_PUSH(&array->items, {0});
        if (read_value(reader, ARRAY_LAST(&array->items), depth + 1, error) < 0)
            return -1;
        notation_skip_blanks(reader, true);
    }
    reader->next++;
    return 0;
}

static int read_value(struct notation_reader *reader, struct notation *value, int depth,
                      struct error *error)
{
    notation_skip_blanks(reader, true);
    value->line = reader->line;
    if (depth > NOTATION_MOST_DEPTH || ++reader->values_read > NOTATION_MOST_VALUES)
        return error_input(error, "line %d: expected at most %d values, in %d levels of arrays",
                           reader->line, NOTATION_MOST_VALUES, NOTATION_MOST_DEPTH);
    if (*reader->next == '[')
        return read_array(reader, value, depth, error);
    if (*reader->next == '"' || *reader->next == '\'') {
        value->kind = NOTATION_STRING;
        return read_string(reader, &value->text, error);
    }
    const struct word *word = find_word(reader->next);
    value->kind = word ? word->kind : NOTATION_NUMBER;
    if (!word)
        return read_number(reader, &value->text, error);
    buffer_append_text(&value->text, word->spelling);
    reader->next += value->text.length;
    return 0;
}

static bool sees_value(struct notation_reader reader)
{
    AUTO_FREE char *name = read_name(&reader);
    return name || find_word(reader.next) ||
           (*reader.next && strchr("[\"'-" TEXT_DIGITS, *reader.next));
}

/* Steps over what parts two values, if another follows. */
static bool list_goes_on(struct notation_reader *reader, bool across_lines)
{
    notation_skip_blanks(reader, false);
    if (*reader->next == ',') {
        reader->next++;
        return true;
    }
    if (!across_lines || *reader->next != '\n')
        return false;
    notation_skip_blanks(reader, true);
    return sees_value(*reader);
}

int notation_read_list(struct notation_reader *reader, bool across_lines, struct notation *list,
                       struct error *error)
{
    do {
        notation_skip_blanks(reader, true);
        if (list->items.count == 0)
            list->line = reader->line;
        ARRAY_PUSH(&list->items, {.name = read_name(reader)});
        if (read_value(reader, ARRAY_LAST(&list->items), 0, error) < 0)
            return -1;
    } while (list_goes_on(reader, across_lines));
    return 0;
}

int notation_parse(struct notation *list, const char *text, size_t length, struct error *error)
{
    AUTO_FREE char *copy = xstrndup(text, length);
    struct notation_reader reader = {.next = copy, .line = 1};
    if (notation_read_list(&reader, true, list, error) < 0)
        return -1;
    return reader.next == copy + length ? 0 : notation_expected(&reader, "nothing more", error);
}

static void write_string(struct buffer *out, const struct buffer *text)
{
    static const char meanings[] = ESCAPE_MEANINGS;
    buffer_append_char(out, '"');
    for (size_t i = 0; i < text->length; i++) {
        char byte = text->data[i];
        const char *meaning = memchr(meanings, byte, strcspn(meanings, "/"));
        if (meaning)
            buffer_printf(out, "\\%c", ESCAPE_LETTERS[meaning - meanings]);
        else if ((unsigned char)byte < ' ')
            buffer_printf(out, "\\u%04x", (unsigned)byte);
        else
            buffer_append_char(out, byte);
    }
    buffer_append_char(out, '"');
}

void notation_write(struct buffer *out, const struct notation *value)
{
    if (value->kind == NOTATION_STRING) {
        write_string(out, &value->text);
    } else if (value->kind == NOTATION_ARRAY) {
        buffer_append_char(out, '[');
        ARRAY_EACH (item, &value->items) {
            buffer_append_text(out, item > value->items.items ? "," : "");
            notation_write(out, item);
        }
        buffer_append_char(out, ']');
    } else {
        buffer_append_text(out, buffer_text(&value->text));
    }
}

void notation_write_list(struct buffer *out, const struct notation *list)
{
    ARRAY_EACH (item, &list->items) {
        buffer_append_text(out, item > list->items.items ? ", " : "");
        if (item->name)
            buffer_printf(out, "%s = ", item->name);
        notation_write(out, item);
    }
}

char *notation_brief(const struct notation *value)
{
    AUTO(buffer) text = {0};
    notation_write(&text, value);
    return brief(buffer_text(&text));
}
