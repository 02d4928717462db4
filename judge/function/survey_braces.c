/* Finds the function in C, C++ and Java. */
#include "function/binding.h"

/* The top level of a file, or the body of a class that has one of the allowed names. */
struct scope {
    const struct source *source;
    const char *owner;
    bool is_private; /* C++: the access of what is declared next */
};

static void walk(struct survey *survey, struct scope scope, const struct lexeme *first,
                 const struct lexeme *end);

/* Whether what stands before NAME is a type, so that this is neither a call nor Class::name. */
static bool is_declared(const struct lexeme *first, const struct lexeme *name)
{
    if (name == first || !lexeme_is(name + 1, "("))
        return false;
    return name[-1].kind == LEXEME_IDENTIFIER || name[-1].kind == LEXEME_KEYWORD ||
           lexeme_among(name - 1, " > >> >>> * & && ] ");
}

static void consider(struct survey *survey, const struct scope *scope, const struct lexeme *first,
                     const struct lexeme *token, const struct lexeme *close)
{
    const char *name = token_among(token, &survey->signature->names);
    if (!name || !is_declared(first, token) || (survey->binding->needs_class && !scope->owner))
        return;
    struct found_function candidate = {
        .source = scope->source,
        .line = token->line,
        .owner = scope->owner,
        .name = name,
        .is_private = scope->is_private,
    };
    for (const struct lexeme *word = first; word < token; word++)
        candidate.is_private |= lexeme_is(word, "private");
    survey_types(survey, &candidate, first, token, close);
    candidate.fits &= !scope->is_private;
    survey_offer(survey, &candidate);
}

/* The declaration from FIRST has a body from OPEN to CLOSE. */
static void enter_class(struct survey *survey, struct scope scope, const struct lexeme *first,
                        const struct lexeme *open, const struct lexeme *close)
{
    if (scope.owner || !survey->binding->has_classes)
        return;
    for (const struct lexeme *token = first; token < open && !scope.owner; token++) {
        if (!lexeme_among(token, " class struct "))
            continue;
        scope.owner = token_among(token + 1, &survey->signature->classes);
        scope.is_private = survey->binding->obeys_private && lexeme_is(token, "class");
    }
    if (scope.owner)
        walk(survey, scope, open + 1, close);
}

/* FIRST moves along to the start of each declaration. */
static void walk(struct survey *survey, struct scope scope, const struct lexeme *first,
                 const struct lexeme *end)
{
    bool in_head = true; /* before the declaration's = or the name of its function */
    for (const struct lexeme *token = first; token < end; token++) {
        if (lexeme_among(token, " public protected private ") && lexeme_is(token + 1, ":")) {
            scope.is_private = !lexeme_is(token++, "public");
        } else if (lexeme_is(token, "{")) {
            const struct lexeme *close = token_closing(token, end);
            enter_class(survey, scope, first, token, close);
            token = close;
        } else if (lexeme_is(token, "(")) {
            const struct lexeme *close = token_closing(token, end);
            if (in_head && token > first)
                consider(survey, &scope, first, token - 1, close);
            in_head &= token == first || !token_among(token - 1, &survey->signature->names);
            token = close;
            continue;
        } else if (!lexeme_is(token, ";")) {
            in_head &= !lexeme_is(token, "=");
            continue;
        }
        first = token + 1;
        in_head = true;
    }
}

void survey_braces(struct survey *survey, const struct token_list *file)
{
    walk(survey, (struct scope){.source = file->source}, file->all.items,
         file->all.items + file->all.count);
}
