/* Normalises the lexer's tokens, and finds where functions begin and end. */
#include "classroom/similarity/tokens.h"

#include <string.h>

#include "source/lexer.h"

#define MODIFIERS " const constexpr final inline private protected public register static volatile "
#define NUMBER_TYPES " bool boolean byte char double float int long short signed unsigned "

enum {
    SYMBOL_NAME = 1,
    SYMBOL_NUMBER,
    SYMBOL_STRING,
    SYMBOL_TYPE,
};

enum {
    NOWHERE = -1
};

struct tokenizer {
    struct token_stream *tokens;
    struct lexer lexer;
    uint16_t file;
    size_t first;        /* the index of the file's first token */
    bool unit_is_due;    /* the next token that is kept begins a unit */
    int depth;           /* of braces; in Python, of all brackets */
    int function;        /* the depth, or in Python the column, of the outermost open function */
    size_t statement;    /* the index of the first token after the last brace or semicolon */
    bool has_parameters; /* that statement has a closing parenthesis */
};

/* FNV-1a, and never 0. */
static uint32_t hash_spelling(const struct lexeme *lexeme)
{
    uint32_t hash = 2166136261U;
    for (size_t i = 0; i < lexeme->length; i++)
        hash = (hash ^ (unsigned char)lexeme->text[i]) * 16777619U;
    return hash ? hash : 1;
}

static uint32_t symbol_of(const struct lexeme *lexeme)
{
    if (lexeme->kind == LEXEME_IDENTIFIER)
        return SYMBOL_NAME;
    if (lexeme->kind == LEXEME_STRING)
        return SYMBOL_STRING;
    if (lexeme->kind == LEXEME_NUMBER && lexeme->length > 1)
        return SYMBOL_NUMBER;
    if (lexeme->kind == LEXEME_KEYWORD && lexeme_among(lexeme, NUMBER_TYPES))
        return SYMBOL_TYPE;
    return hash_spelling(lexeme);
}

static void keep(struct tokenizer *tokenizer, const struct lexeme *lexeme)
{
    struct token_stream *tokens = tokenizer->tokens;
    uint32_t symbol = symbol_of(lexeme);
    if (symbol == SYMBOL_TYPE && tokens->all.count > tokenizer->first &&
        ARRAY_LAST(&tokens->all)->symbol == SYMBOL_TYPE)
        return;
    ARRAY_PUSH(&tokens->all, {.symbol = symbol,
                              .name = symbol == SYMBOL_NAME ? hash_spelling(lexeme) : 0,
                              .line = lexeme->line,
                              .file = tokenizer->file,
                              .begins_unit = tokenizer->unit_is_due});
    tokenizer->unit_is_due = false;
}

static struct lexeme look_ahead(const struct tokenizer *tokenizer)
{
    struct lexer ahead = tokenizer->lexer;
    return lexer_next(&ahead);
}

/* The character of an operator that has only one; else 0. */
static char punctuation(const struct lexeme *lexeme)
{
    return (char)(lexeme->kind == LEXEME_OPERATOR && lexeme->length == 1 ? *lexeme->text : 0);
}

static bool is_trailing_comma(const struct tokenizer *tokenizer, const struct lexeme *lexeme)
{
    if (punctuation(lexeme) != ',')
        return false;
    struct lexeme next = look_ahead(tokenizer);
    return lexeme_among(&next, " ) ] } ");
}

/* Up to a semicolon, or to the end of a line that leaves no parenthesis open. */
static void skip_statement(struct tokenizer *tokenizer)
{
    for (int open = 0;;) {
        struct lexer ahead = tokenizer->lexer;
        struct lexeme next = lexer_next(&ahead);
        if (next.kind == LEXEME_END || (next.begins_line && open <= 0))
            return;
        tokenizer->lexer = ahead;
        open += (punctuation(&next) == '(') - (punctuation(&next) == ')');
        if (punctuation(&next) == ';')
            return;
    }
}

/* A function is an outermost block whose statement has parameters. */
static void follow_braces(struct tokenizer *tokenizer, char symbol)
{
    struct token_stream *tokens = tokenizer->tokens;
    if (symbol == '{' && tokenizer->function == NOWHERE && tokenizer->has_parameters) {
        tokenizer->function = tokenizer->depth;
        tokens->all.items[tokenizer->statement].begins_unit = true;
    }
    tokenizer->depth += (symbol == '{') - (symbol == '}' && tokenizer->depth > 0);
    if (symbol == '}' && tokenizer->depth == tokenizer->function) {
        tokenizer->function = NOWHERE;
        tokenizer->unit_is_due = true;
    }
    tokenizer->statement = tokens->all.count;
    tokenizer->has_parameters = false;
}

static bool only_names_libraries(const struct lexeme *lexeme)
{
    if (lexeme->kind == LEXEME_DIRECTIVE)
        return lexeme_among(lexeme, " include pragma ");
    return lexeme->kind == LEXEME_KEYWORD && lexeme_among(lexeme, " import package using ");
}

static void read_braced(struct tokenizer *tokenizer, const struct lexeme *lexeme)
{
    char symbol = punctuation(lexeme);
    if (only_names_libraries(lexeme)) {
        skip_statement(tokenizer);
    } else if (lexeme->kind == LEXEME_IDENTIFIER && lexeme_is(lexeme, "std")) {
        (void)lexer_next(&tokenizer->lexer);
    } else if (symbol == '{' || symbol == '}') {
        follow_braces(tokenizer, symbol);
    } else if (lexeme->kind != LEXEME_KEYWORD || !lexeme_among(lexeme, MODIFIERS)) {
        keep(tokenizer, lexeme);
        tokenizer->has_parameters |= symbol == ')';
        if (symbol == ';' || lexeme->in_directive)
            follow_braces(tokenizer, ';');
    }
}

static int column_of(const struct tokenizer *tokenizer, const struct lexeme *lexeme)
{
    const char *start = lexeme->text;
    while (start > tokenizer->lexer.start && (start[-1] == ' ' || start[-1] == '\t'))
        start--;
    return (int)(lexeme->text - start);
}

static void follow_indentation(struct tokenizer *tokenizer, const struct lexeme *lexeme)
{
    int column = column_of(tokenizer, lexeme);
    if (tokenizer->function != NOWHERE && column <= tokenizer->function) {
        tokenizer->function = NOWHERE;
        tokenizer->unit_is_due = true;
    }
    if (tokenizer->function == NOWHERE && lexeme_is(lexeme, "def")) {
        tokenizer->function = column;
        tokenizer->unit_is_due = true;
    }
}

/* A string that is a whole statement serves as a comment. */
static bool is_docstring(const struct tokenizer *tokenizer, const struct lexeme *lexeme)
{
    if (lexeme->kind != LEXEME_STRING)
        return false;
    struct lexeme next = look_ahead(tokenizer);
    return next.kind == LEXEME_END || next.begins_line;
}

static void read_indented(struct tokenizer *tokenizer, const struct lexeme *lexeme)
{
    bool begins_statement = lexeme->begins_line && tokenizer->depth == 0;
    char symbol = punctuation(lexeme);
    if (symbol == ';' || (begins_statement && is_docstring(tokenizer, lexeme)))
        return;
    if (begins_statement && lexeme_among(lexeme, " from import ")) {
        skip_statement(tokenizer);
        return;
    }
    if (begins_statement)
        follow_indentation(tokenizer, lexeme);
    if (symbol && strchr("([{", symbol))
        tokenizer->depth++;
    if (symbol && strchr(")]}", symbol) && tokenizer->depth > 0)
        tokenizer->depth--;
    keep(tokenizer, lexeme);
}

static void read_file(struct token_stream *tokens, const struct work_file *file, uint16_t index)
{
    struct tokenizer tokenizer = {
        .tokens = tokens,
        .lexer = lexer_start(file->dialect, file->text, strlen(file->text)),
        .file = index,
        .first = tokens->all.count,
        .unit_is_due = true,
        .function = NOWHERE,
        .statement = tokens->all.count,
    };
    for (struct lexeme lexeme; (lexeme = lexer_next(&tokenizer.lexer)).kind != LEXEME_END;) {
        if (lexeme.kind == LEXEME_STRAY || is_trailing_comma(&tokenizer, &lexeme))
            continue;
        if (file->dialect->syntax == SYNTAX_PYTHON)
            read_indented(&tokenizer, &lexeme);
        else
            read_braced(&tokenizer, &lexeme);
    }
}

void token_stream_init(struct token_stream *tokens, const struct work *work)
{
    *tokens = (struct token_stream){0};
    for (size_t i = 0; i < work->files.count && i <= UINT16_MAX; i++)
        read_file(tokens, &work->files.items[i], (uint16_t)i);
}

void token_stream_release(struct token_stream *tokens)
{
    ARRAY_RELEASE(&tokens->all);
}
