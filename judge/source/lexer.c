/* The tokeniser. All that differs between languages is in dialect.c. */
#include "source/lexer.h"

#include <ctype.h>
#include <string.h>

enum {
    LONGEST_OPERATOR = 4,
    LONGEST_TAG = 16, /* of a raw string */
};

struct lexer lexer_start(const struct dialect *dialect, const char *text, size_t length)
{
    return (struct lexer){.dialect = dialect,
                          .start = text,
                          .next = text,
                          .end = text + length,
                          .line = 1,
                          .at_line_start = true};
}

static bool is_listed(const char *text, size_t length, const char *words)
{
    if (length == 0 || *text == ' ' || *text == '\0')
        return false;
    for (const char *word = words; (word = strchr(word, *text)); word++) {
        if (word[-1] == ' ' && strcspn(word, " ") == length && memcmp(word, text, length) == 0)
            return true;
    }
    return false;
}

bool lexeme_is(const struct lexeme *lexeme, const char *text)
{
    return lexeme->length == strlen(text) && memcmp(lexeme->text, text, lexeme->length) == 0;
}

bool lexeme_among(const struct lexeme *lexeme, const char *words)
{
    return is_listed(lexeme->text, lexeme->length, words);
}

static size_t left(const struct lexer *lexer)
{
    return (size_t)(lexer->end - lexer->next);
}

/* The byte so far ahead, or 0 past the end. */
static unsigned char peek(const struct lexer *lexer, size_t ahead)
{
    return ahead < left(lexer) ? (unsigned char)lexer->next[ahead] : 0;
}

static bool sees(const struct lexer *lexer, const char *text)
{
    size_t length = 0;
    while (text[length] && peek(lexer, length) == (unsigned char)text[length])
        length++;
    return text[length] == '\0';
}

static bool sees_any(const struct lexer *lexer, const char *characters)
{
    return peek(lexer, 0) && strchr(characters, peek(lexer, 0));
}

static void advance(struct lexer *lexer, size_t count)
{
    for (; count > 0 && left(lexer) > 0; count--, lexer->next++)
        lexer->line += *lexer->next == '\n' || (*lexer->next == '\r' && peek(lexer, 1) != '\n');
}

/* Steps past TEXT if that comes next. */
static bool skip(struct lexer *lexer, const char *text)
{
    bool seen = sees(lexer, text);
    if (seen)
        advance(lexer, strlen(text));
    return seen;
}

static bool skip_continuation(struct lexer *lexer)
{
    return peek(lexer, 0) == '\\' && (skip(lexer, "\\\n") || skip(lexer, "\\\r\n"));
}

static bool at_line_end(const struct lexer *lexer)
{
    return left(lexer) == 0 || *lexer->next == '\n' || *lexer->next == '\r';
}

static bool skip_comment(struct lexer *lexer)
{
    if (skip(lexer, lexer->dialect->line_comment)) {
        while (!at_line_end(lexer)) {
            if (!(lexer->dialect->preprocessed && skip_continuation(lexer)))
                advance(lexer, 1);
        }
        return true;
    }
    if (!lexer->dialect->block_comments || !skip(lexer, "/*"))
        return false;
    while (left(lexer) > 0 && !skip(lexer, "*/"))
        advance(lexer, 1);
    return true;
}

static void skip_space(struct lexer *lexer)
{
    while (left(lexer) > 0) {
        if (at_line_end(lexer)) {
            lexer->at_line_start = true;
            lexer->in_directive = lexer->expects_header = false;
        }
        if (isspace(peek(lexer, 0)))
            advance(lexer, 1);
        else if (!skip_continuation(lexer) && !skip_comment(lexer))
            return;
    }
}

/* The length of what word processors put in place of blanks, quotes and dashes: a no-break space,
 * or a character from U+2000 to U+203F. Otherwise 0. */
static size_t typographic_length(const struct lexer *lexer)
{
    if (peek(lexer, 0) == 0xc2 && peek(lexer, 1) == 0xa0)
        return 2;
    return peek(lexer, 0) == 0xe2 && peek(lexer, 1) == 0x80 && peek(lexer, 2) >= 0x80 ? 3 : 0;
}

static bool sees_word_character(const struct lexer *lexer)
{
    unsigned char next = peek(lexer, 0);
    return next >= 0x80 ? typographic_length(lexer) == 0
                        : isalnum(next) || next == '_' || next == '$';
}

static void skip_word(struct lexer *lexer)
{
    while (sees_word_character(lexer))
        lexer->next++;
}

static void skip_number(struct lexer *lexer)
{
    const char *exponents = sees(lexer, "0x") || sees(lexer, "0X") ? "pP" : "eE";
    while (sees_word_character(lexer) || sees(lexer, ".") ||
           (lexer->dialect->quotes_in_numbers && sees(lexer, "'") && isalnum(peek(lexer, 1)))) {
        bool exponent = sees_any(lexer, exponents);
        lexer->next++;
        if (exponent && sees_any(lexer, "+-"))
            lexer->next++;
    }
}

/* These return whether the string is closed. */
static bool skip_string(struct lexer *lexer)
{
    char quote[] = {*lexer->next, *lexer->next, *lexer->next, '\0'};
    bool spans_lines = lexer->dialect->triple_quotes && sees(lexer, quote);
    if (!spans_lines)
        quote[1] = '\0';
    skip(lexer, quote);
    while (spans_lines ? left(lexer) > 0 : !at_line_end(lexer)) {
        if (skip(lexer, quote))
            return true;
        if (!skip_continuation(lexer))
            advance(lexer, sees(lexer, "\\") ? 2 : 1);
    }
    return false;
}

static bool skip_backquoted(struct lexer *lexer)
{
    const char *found = memchr(lexer->next + 1, '`', left(lexer) - 1);
    advance(lexer, found ? (size_t)(found - lexer->next) + 1 : left(lexer));
    return found != NULL;
}

static bool sees_lifetime(const struct lexer *lexer)
{
    return lexer->dialect->lifetimes && sees(lexer, "'") &&
           (isalpha(peek(lexer, 1)) || peek(lexer, 1) == '_') && peek(lexer, 2) != '\'';
}

static bool skip_raw_string(struct lexer *lexer)
{
    char closing[LONGEST_TAG + 3] = ")";
    size_t length = 1;
    skip(lexer, "\"");
    while (length <= LONGEST_TAG && !at_line_end(lexer) && !sees(lexer, "("))
        closing[length++] = *lexer->next++;
    closing[length++] = '"';
    const char *found = memmem(lexer->next, left(lexer), closing, length);
    advance(lexer, found ? (size_t)(found - lexer->next) + length : left(lexer));
    return found != NULL;
}

/* A backslash in a header's name escapes nothing. */
static bool skip_header(struct lexer *lexer)
{
    const char *closing = *lexer->next++ == '<' ? ">" : "\"";
    for (; !at_line_end(lexer); lexer->next++) {
        if (skip(lexer, closing))
            return true;
    }
    return false;
}

static void read_word(struct lexer *lexer, struct lexeme *lexeme)
{
    const struct dialect *dialect = lexer->dialect;
    skip_word(lexer);
    lexeme->length = (size_t)(lexer->next - lexeme->text);
    lexeme->kind = LEXEME_STRING;
    if (sees(lexer, "\"") && lexeme_among(lexeme, dialect->raw_prefixes))
        lexeme->unclosed = !skip_raw_string(lexer);
    else if (sees_any(lexer, "\"'") && lexeme_among(lexeme, dialect->string_prefixes))
        lexeme->unclosed = !skip_string(lexer);
    else
        lexeme->kind = lexeme_among(lexeme, dialect->keywords) ? LEXEME_KEYWORD : LEXEME_IDENTIFIER;
}

static void read_directive(struct lexer *lexer, struct lexeme *lexeme)
{
    do
        lexer->next++;
    while (sees_any(lexer, " \t"));
    lexeme->kind = LEXEME_DIRECTIVE;
    lexeme->text = lexer->next;
    skip_word(lexer);
    lexer->in_directive = true;
}

static void skip_operator(struct lexer *lexer)
{
    size_t length = 1;
    while (length < LONGEST_OPERATOR && ispunct(peek(lexer, length)))
        length++;
    while (length > 1 && !is_listed(lexer->next, length, lexer->dialect->operators))
        length--;
    lexer->next += length;
}

static void read_lexeme(struct lexer *lexer, struct lexeme *lexeme)
{
    unsigned char first = peek(lexer, 0);
    if (first == '#' && lexeme->begins_line && lexer->dialect->preprocessed) {
        read_directive(lexer, lexeme);
    } else if (lexer->expects_header && sees_any(lexer, "<\"")) {
        lexeme->kind = LEXEME_HEADER;
        lexeme->unclosed = !skip_header(lexer);
    } else if (first == '`' && lexer->dialect->backquotes) {
        lexeme->kind = LEXEME_STRING;
        lexeme->unclosed = !skip_backquoted(lexer);
    } else if (sees_any(lexer, "\"'") && !sees_lifetime(lexer)) {
        lexeme->kind = LEXEME_STRING;
        lexeme->unclosed = !skip_string(lexer);
    } else if (isdigit(first) || (first == '.' && isdigit(peek(lexer, 1)))) {
        lexeme->kind = LEXEME_NUMBER;
        skip_number(lexer);
    } else if (sees_word_character(lexer)) {
        read_word(lexer, lexeme);
    } else if (ispunct(first) && !sees_any(lexer, "`\\")) {
        lexeme->kind = LEXEME_OPERATOR;
        skip_operator(lexer);
    } else {
        lexeme->kind = LEXEME_STRAY;
        advance(lexer, first >= 0x80 ? typographic_length(lexer) : 1);
    }
}

struct lexeme lexer_next(struct lexer *lexer)
{
    skip_space(lexer);
    struct lexeme lexeme = {
        .kind = LEXEME_END,
        .text = lexer->next,
        .line = lexer->line,
        .begins_line = lexer->at_line_start,
        .indented =
            lexer->next > lexer->start && lexer->next[-1] != '\n' && lexer->next[-1] != '\r',
    };
    if (left(lexer) == 0)
        return lexeme;
    read_lexeme(lexer, &lexeme);
    lexeme.length = (size_t)(lexer->next - lexeme.text);
    lexeme.in_directive = lexer->in_directive;
    lexer->at_line_start = false;
    lexer->expects_header = lexeme.kind == LEXEME_DIRECTIVE && lexeme_is(&lexeme, "include");
    return lexeme;
}
