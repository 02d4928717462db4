/* Collects the tokens of a file, and steps through them. */
#include "source/token_list.h"

#include "source/preprocessor.h"

void token_list_init(struct token_list *list, const struct dialect *dialect,
                     const struct source *source, const struct strlist *flags)
{
    *list = (struct token_list){.source = source};
    AUTO(preprocessor) preprocessor = {0};
    preprocessor_define(&preprocessor, flags);
    struct lexer lexer = lexer_start(dialect, source->text, source->length);
    struct lexeme token;
    while ((token = preprocessor_next(&preprocessor, &lexer)).kind != LEXEME_END) {
        struct branch branch = preprocessor_branch(&preprocessor);
        if (branch_is_off(branch))
            continue;
        list->doubtful |= branch.state == BRANCH_DOUBTFUL;
        if (lexeme_is(&token, "main")) {
            list->mentions_main = true;
            list->macro_has_main |= token.in_directive;
        }
        if (!token.in_directive)
            ARRAY_PUSH(&list->all, token);
    }
    ARRAY_PUSH(&list->all, token);
    list->all.count--;
}

void token_list_release(struct token_list *list)
{
    ARRAY_RELEASE(&list->all);
}

const char *token_among(const struct lexeme *token, const struct strlist *names)
{
    ARRAY_EACH (name, names) {
        if (lexeme_is(token, *name))
            return *name;
    }
    return NULL;
}

const struct lexeme *token_closing(const struct lexeme *open, const struct lexeme *end)
{
    const char *closing = *open->text == '{' ? "}" : *open->text == '[' ? "]" : ")";
    const char opening[] = {*open->text, '\0'};
    const struct lexeme *token = open + 1;
    for (size_t depth = 1; token != end && token->kind != LEXEME_END; token++) {
        depth += lexeme_is(token, opening);
        if (lexeme_is(token, closing) && --depth == 0)
            break;
    }
    return token;
}

const struct lexeme *token_step(const struct lexeme *token, const struct lexeme *end)
{
    if (lexeme_among(token, " ( [ { "))
        token = token_closing(token, end);
    return token->kind == LEXEME_END ? token : token + 1;
}

const struct lexeme *token_find(const struct lexeme *token, const struct lexeme *end,
                                const char *marks)
{
    while (token < end && !lexeme_among(token, marks))
        token = token_step(token, end);
    return token < end ? token : end;
}

const struct lexeme *token_next_line(const struct lexeme *token)
{
    do
        token = token_step(token, NULL);
    while (token->kind != LEXEME_END && !token->begins_line);
    return token;
}

static size_t column_of(const struct source *source, const struct lexeme *token)
{
    const char *start = token->text;
    while (start > source->text && start[-1] != '\n' && start[-1] != '\r')
        start--;
    return (size_t)(token->text - start);
}

const struct lexeme *token_after_block(const struct source *source, const struct lexeme *head)
{
    size_t column = column_of(source, head);
    do
        head = token_next_line(head);
    while (head->kind != LEXEME_END && column_of(source, head) > column);
    return head;
}
