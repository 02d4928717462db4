/* Collects the tokens that the compiler will see, so that a main under #ifdef LOCAL does not count.
 *
 * Only a condition on one number or one macro is worked out. Of any other, every branch is kept. */
#include "function/surveyors.h"

#include <string.h>

#include "base/map.h"
#include "base/text.h"

enum branch {
    BRANCH_ON,
    BRANCH_OFF,
    BRANCH_DOUBTFUL,
    BRANCH_PAST, /* off, and so are the rest at this level */
};

struct conditions {
    ARRAY(enum branch) levels;
    struct map macros;
};

static void conditions_release(struct conditions *conditions)
{
    ARRAY_RELEASE(&conditions->levels);
    map_release(&conditions->macros);
}

static bool is_off(const struct conditions *conditions)
{
    if (conditions->levels.count == 0)
        return false;
    enum branch branch = *ARRAY_LAST(&conditions->levels);
    return branch == BRANCH_OFF || branch == BRANCH_PAST;
}

/* The compiler defines macros of its own, and they begin with two underscores. */
static enum branch test_word(const struct conditions *conditions, const struct lexeme *word,
                             bool for_definition)
{
    AUTO_FREE char *name = xstrndup(word->text, word->length);
    if (lexeme_among(word, " 1 ONLINE_JUDGE "))
        return BRANCH_ON;
    if (map_get(&conditions->macros, name, NULL))
        return for_definition ? BRANCH_ON : BRANCH_DOUBTFUL;
    bool unset = word->kind == LEXEME_IDENTIFIER && !text_starts_with(name, "__") &&
                 !lexeme_among(word, " linux unix true ");
    return unset || lexeme_among(word, " 0 false ") ? BRANCH_OFF : BRANCH_DOUBTFUL;
}

/* AHEAD stands after DIRECTIVE. */
static enum branch test(const struct conditions *conditions, const struct lexeme *directive,
                        struct lexer ahead)
{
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
    enum branch branch = word.text ? test_word(conditions, &word, for_definition) : BRANCH_DOUBTFUL;
    if (!negated || branch == BRANCH_DOUBTFUL)
        return branch;
    return branch == BRANCH_ON ? BRANCH_OFF : BRANCH_ON;
}

static void follow(struct conditions *conditions, const struct lexeme *directive,
                   struct lexer ahead)
{
    if (lexeme_is(directive, "define") && !is_off(conditions)) {
        struct lexeme macro = lexer_next(&ahead);
        AUTO_FREE char *name = xstrndup(macro.text, macro.length);
        map_put(&conditions->macros, name, 0);
    } else if (lexeme_among(directive, " if ifdef ifndef ")) {
        ARRAY_PUSH(&conditions->levels,
                   is_off(conditions) ? BRANCH_PAST : test(conditions, directive, ahead));
    } else if (conditions->levels.count > 0 && lexeme_is(directive, "endif")) {
        conditions->levels.count--;
    } else if (conditions->levels.count > 0 && lexeme_among(directive, " else elif ")) {
        enum branch *branch = ARRAY_LAST(&conditions->levels);
        if (*branch == BRANCH_ON)
            *branch = BRANCH_PAST;
        else if (*branch == BRANCH_OFF)
            *branch = lexeme_is(directive, "else") ? BRANCH_ON : test(conditions, directive, ahead);
    }
}

static void define_from_flags(struct conditions *conditions, const struct strlist *flags)
{
    ARRAY_EACH (flag, flags) {
        if (!text_starts_with(*flag, "-D"))
            continue;
        AUTO_FREE char *name = xstrndup(*flag + 2, strcspn(*flag + 2, "="));
        map_put(&conditions->macros, name, 0);
    }
}

void tokens_init(struct tokens *tokens, const struct dialect *dialect, const struct source *source,
                 const struct strlist *flags)
{
    *tokens = (struct tokens){0};
    AUTO(conditions) conditions = {0};
    define_from_flags(&conditions, flags);
    struct lexer lexer = lexer_start(dialect, source->text, source->length);
    struct lexeme token;
    while ((token = lexer_next(&lexer)).kind != LEXEME_END) {
        if (lexeme_is(&token, "main") && !is_off(&conditions)) {
            tokens->mentions_main = true;
            tokens->macro_has_main |= token.in_directive;
        }
        if (token.kind == LEXEME_DIRECTIVE)
            follow(&conditions, &token, lexer);
        if (conditions.levels.count > 0 && *ARRAY_LAST(&conditions.levels) == BRANCH_DOUBTFUL)
            tokens->doubtful = true;
        if (!token.in_directive && !is_off(&conditions))
            ARRAY_PUSH(&tokens->all, token);
    }
    ARRAY_PUSH(&tokens->all, token);
    tokens->all.count--;
}

void tokens_release(struct tokens *tokens)
{
    ARRAY_RELEASE(&tokens->all);
}

const struct lexeme *tokens_closing(const struct lexeme *open, const struct lexeme *end)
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
