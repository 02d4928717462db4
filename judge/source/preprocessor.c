/* Keeps a stack of the open conditionals, and the names of the macros. */
#include "source/preprocessor.h"

#include <string.h>

#include "base/text.h"

void preprocessor_release(struct preprocessor *preprocessor)
{
    ARRAY_RELEASE(&preprocessor->open);
    map_release(&preprocessor->macros);
}

static void define(struct preprocessor *preprocessor, const char *text, size_t length)
{
    AUTO_FREE char *name = xstrndup(text, length);
    map_put(&preprocessor->macros, name, 0);
}

void preprocessor_define(struct preprocessor *preprocessor, const struct strlist *flags)
{
    ARRAY_EACH (flag, flags) {
        if (text_starts_with(*flag, "-D"))
            define(preprocessor, *flag + 2, strcspn(*flag + 2, "="));
    }
}

struct branch preprocessor_branch(const struct preprocessor *preprocessor)
{
    return preprocessor->open.count > 0 ? *ARRAY_LAST(&preprocessor->open)
                                        : (struct branch){.state = BRANCH_ON};
}

/* The compiler defines macros of its own, and they begin with two underscores. */
static enum branch_state test_word(const struct preprocessor *preprocessor,
                                   const struct lexeme *word, bool for_definition)
{
    AUTO_FREE char *name = xstrndup(word->text, word->length);
    if (lexeme_among(word, " 1 ONLINE_JUDGE "))
        return BRANCH_ON;
    if (map_get(&preprocessor->macros, name, NULL))
        return for_definition ? BRANCH_ON : BRANCH_DOUBTFUL;
    bool unset = word->kind == LEXEME_IDENTIFIER && !text_starts_with(name, "__") &&
                 !lexeme_among(word, " linux unix true ");
    return unset || lexeme_among(word, " 0 false ") ? BRANCH_OFF : BRANCH_DOUBTFUL;
}

/* Here and below, AHEAD stands after DIRECTIVE. */
static enum branch_state test(const struct preprocessor *preprocessor,
                              const struct lexeme *directive, struct lexer ahead)
{
    if (lexeme_is(directive, "else"))
        return BRANCH_ON;
    bool negated = lexeme_is(directive, "ifndef");
    bool for_definition = negated || lexeme_is(directive, "ifdef");
    struct lexeme word = {0};
    for (struct lexeme token; (token = lexer_next(&ahead)).in_directive && !token.begins_line;) {
        if (lexeme_among(&token, " ( ) "))
            continue;
        if (word.text)
            return BRANCH_DOUBTFUL;
        if (lexeme_is(&token, "!"))
            negated = !negated;
        else if (lexeme_is(&token, "defined"))
            for_definition = true;
        else
            word = token;
    }
    enum branch_state state =
        word.text ? test_word(preprocessor, &word, for_definition) : BRANCH_DOUBTFUL;
    if (!negated || state == BRANCH_DOUBTFUL)
        return state;
    return state == BRANCH_ON ? BRANCH_OFF : BRANCH_ON;
}

static void open_conditional(struct preprocessor *preprocessor, const struct lexeme *directive,
                             struct lexer ahead)
{
    struct branch branch = preprocessor_branch(preprocessor);
    branch.state = branch_is_off(branch) ? BRANCH_PAST : test(preprocessor, directive, ahead);
    struct lexeme condition = lexer_next(&ahead);
    branch.disabled |= lexeme_is(directive, "if") && lexeme_is(&condition, "0");
    branch.on_request |= !lexeme_is(directive, "ifndef");
    ARRAY_PUSH(&preprocessor->open, branch);
}

/* Ends the innermost branch, and unless DIRECTIVE is #endif begins the next. */
static void end_branch(struct preprocessor *preprocessor, const struct lexeme *directive,
                       struct lexer ahead)
{
    enum branch_state state = preprocessor->open.items[--preprocessor->open.count].state;
    if (lexeme_is(directive, "endif"))
        return;
    struct branch next = preprocessor_branch(preprocessor);
    next.state = state == BRANCH_ON    ? BRANCH_PAST
                 : state == BRANCH_OFF ? test(preprocessor, directive, ahead)
                                       : state;
    ARRAY_PUSH(&preprocessor->open, next);
}

struct lexeme preprocessor_next(struct preprocessor *preprocessor, struct lexer *lexer)
{
    struct lexeme token = lexer_next(lexer);
    if (token.kind != LEXEME_DIRECTIVE)
        return token;
    struct lexer ahead = *lexer;
    if (lexeme_is(&token, "define") && !branch_is_off(preprocessor_branch(preprocessor))) {
        struct lexeme macro = lexer_next(&ahead);
        define(preprocessor, macro.text, macro.length);
    } else if (lexeme_among(&token, " if ifdef ifndef ")) {
        open_conditional(preprocessor, &token, ahead);
    } else if (preprocessor->open.count > 0 && lexeme_among(&token, " else elif endif ")) {
        end_branch(preprocessor, &token, ahead);
    }
    return token;
}
