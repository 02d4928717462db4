/* Lists the functions in C, C++, C# and Java. */
#include <string.h>

#include "function/binding.h"
#include "function/written_types.h"

/* The top level of a file, or the body of a class. */
struct scope {
    const struct source *source;
    const struct lexeme *owner;
    const struct lexeme *end;
    bool is_private; /* C++: the access of what is declared next */
};

static void walk(struct survey *survey, struct scope scope, const struct lexeme *first);

/* Whether what stands before NAME is a type, so that this is neither a call nor Class::name. */
static bool follows_type(const struct lexeme *first, const struct lexeme *name)
{
    return name > first && (name[-1].kind == LEXEME_IDENTIFIER || name[-1].kind == LEXEME_KEYWORD ||
                            lexeme_among(name - 1, " > >> >>> * & && ] ? "));
}

static bool is_constructor(const struct scope *scope, const struct lexeme *first,
                           const struct lexeme *name)
{
    return scope->owner && name->length == scope->owner->length &&
           memcmp(name->text, scope->owner->text, name->length) == 0 &&
           (name == first || lexeme_among(name - 1, " public protected private explicit inline "));
}

static void read_parameters(const struct survey *survey, struct found_function *function,
                            const struct lexeme *open, const struct lexeme *close)
{
    for (const struct lexeme *first = open + 1; first < close;) {
        const struct lexeme *end = written_parameter_end(first, close);
        const struct lexeme *name = end - 1;
        while (name > first && name->kind != LEXEME_IDENTIFIER)
            name--;
        found_function_add_parameter(function, name, written_type_read(survey, first, end));
        function->required +=
            !lexeme_is(end, "=") && function->required + 1 == function->parameters.count;
        while (end < close && lexeme_is(end, "="))
            end = written_parameter_end(end + 1, close);
        first = end + 1;
    }
}

/* Returns whether it was a function. */
static bool consider(struct survey *survey, const struct scope *scope, const struct lexeme *first,
                     const struct lexeme *name, const struct lexeme *close)
{
    bool constructs = is_constructor(scope, first, name);
    if (name->kind != LEXEME_IDENTIFIER || lexeme_among(name, " __attribute__ __declspec ") ||
        (!constructs && !follows_type(first, name)))
        return false;
    struct found_function *function = survey_add(survey, scope->source, scope->owner, name);
    function->is_constructor = constructs;
    function->is_private = scope->is_private;
    for (const struct lexeme *word = first; word < name; word++)
        function->is_private |= lexeme_is(word, "private");
    if (!constructs)
        function->result = written_type_read(survey, first, name);
    read_parameters(survey, function, name + 1, close);

    const struct lexeme *open = close;
    while (open < scope->end && !lexeme_among(open, " { ; => "))
        open++;
    if (open < scope->end && !lexeme_is(open, ";"))
        found_function_set_body(function, open,
                                *open->text == '{' ? token_closing(open, scope->end) : open);
    return true;
}

/* The declaration from FIRST has a body from OPEN to CLOSE. */
static void enter_class(struct survey *survey, struct scope scope, const struct lexeme *first,
                        const struct lexeme *open, const struct lexeme *close)
{
    if (scope.owner || !survey->binding->has_classes)
        return;
    for (const struct lexeme *token = first; token < open; token++) {
        if (lexeme_among(token, " class struct ") && token[1].kind == LEXEME_IDENTIFIER)
            scope.owner = token + 1;
        else if (lexeme_among(token, " ( = "))
            scope.owner = NULL;
    }
    if (!scope.owner)
        return;
    scope.is_private = survey->binding->obeys_private && lexeme_is(scope.owner - 1, "class");
    scope.end = close;
    survey_add_class(survey, scope.source, scope.owner);
    walk(survey, scope, open + 1);
}

/* FIRST moves along to the start of each declaration. */
static void walk(struct survey *survey, struct scope scope, const struct lexeme *first)
{
    bool in_head = true; /* before the declaration's = or the name of its function */
    for (const struct lexeme *token = first; token < scope.end; token++) {
        if (lexeme_among(token, " public protected private ") && lexeme_is(token + 1, ":")) {
            scope.is_private = !lexeme_is(token++, "public");
        } else if (lexeme_is(token, "{")) {
            const struct lexeme *close = token_closing(token, scope.end);
            enter_class(survey, scope, first, token, close);
            token = close;
        } else if (lexeme_is(token, "(")) {
            const struct lexeme *close = token_closing(token, scope.end);
            if (in_head && token > first)
                in_head = !consider(survey, &scope, first, token - 1, close);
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
    const struct lexeme *first = file->all.items;
    walk(survey, (struct scope){.source = file->source, .end = first + file->all.count}, first);
}
