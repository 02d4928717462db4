/* Follows statements just far enough to tell where a loop ends. */
#include "source/loops.h"

enum {
    MOST_DEPTH = 200,
    MOST_LOOPS = 2000, /* before the lines in question; each may cost a pass over the file */
};

static const struct lexeme *after_statement(const struct lexeme *token, int depth);

static const struct lexeme *after_body(const struct lexeme *keyword, int depth)
{
    const struct lexeme *open = keyword + 1 + lexeme_is(keyword + 1, "constexpr");
    return after_statement(token_step(open, NULL), depth + 1);
}

static const struct lexeme *after_statement(const struct lexeme *token, int depth)
{
    if (depth < MOST_DEPTH && lexeme_among(token, " for while switch "))
        return after_body(token, depth);
    if (depth < MOST_DEPTH && lexeme_is(token, "if")) {
        token = after_body(token, depth);
        return lexeme_is(token, "else") ? after_statement(token + 1, depth + 1) : token;
    }
    if (depth < MOST_DEPTH && lexeme_is(token, "do"))
        token = after_statement(token + 1, depth + 1);
    else if (lexeme_is(token, "{"))
        return token_step(token, NULL);
    while (token->kind != LEXEME_END && !lexeme_among(token, " ; } "))
        token = token_step(token, NULL);
    return token + lexeme_is(token, ";");
}

/* The `while` that ends a do-while passes for a loop too, which spans no more than itself. */
static struct loop_span span_of_loop(const struct token_list *tokens, const struct dialect *dialect,
                                     const struct lexeme *keyword)
{
    const struct lexeme *end = dialect->syntax == SYNTAX_PYTHON
                                   ? token_after_block(tokens->source, keyword)
                                   : after_statement(keyword, 0);
    const struct lexeme *condition = lexeme_is(keyword, "do") ? end - 1 : keyword;
    return (struct loop_span){keyword->line, end[-1].line, condition->line, keyword, end};
}

/* In Python a loop begins a statement, which leaves out the `for` of a comprehension. */
static const struct lexeme *next_candidate(const struct dialect *dialect,
                                           const struct lexeme *token)
{
    return dialect->syntax == SYNTAX_PYTHON ? token_next_line(token) : token + 1;
}

bool loop_find_around(const struct token_list *tokens, const struct dialect *dialect,
                      int first_line, int last_line, struct loop_span *loop)
{
    bool found = false;
    size_t seen = 0;
    for (const struct lexeme *token = tokens->all.items;
         token->kind != LEXEME_END && token->line <= first_line;
         token = next_candidate(dialect, token)) {
        if (token->kind != LEXEME_KEYWORD || !lexeme_among(token, " for while do "))
            continue;
        if (++seen > MOST_LOOPS)
            return false;
        struct loop_span span = span_of_loop(tokens, dialect, token);
        bool ends_a_do = found && lexeme_is(loop->first, "do") && span.end == loop->end;
        if (span.last_line >= last_line && !ends_a_do) {
            *loop = span;
            found = true;
        }
    }
    return found;
}
