/* Lists the functions in JavaScript, with the types that the comment before each gives them. */
#include <ctype.h>
#include <string.h>

#include "function/written_types.h"

/* A function that has been recognised. */
struct definition {
    const struct token_list *file;
    const struct lexeme *first; /* of its statement, which the comment precedes */
    const struct lexeme *owner;
    const struct lexeme *name;
    const struct lexeme *parameters; /* their bracket, or the single one of an arrow function */
};

static const struct lexeme *end_of(const struct token_list *file)
{
    return file->all.items + file->all.count;
}

/* Finds `@TAG {TYPE}`, and with a NAME, `@TAG {TYPE} NAME`. */
static struct written_type read_comment(const struct survey *survey,
                                        const struct definition *definition, const char *tag,
                                        const struct lexeme *name)
{
    const struct lexeme *first = definition->first;
    const char *at = first > definition->file->all.items ? first[-1].text + first[-1].length
                                                         : definition->file->source->text;
    const char *end = first->text;
    while ((at = memmem(at, (size_t)(end - at), tag, strlen(tag)))) {
        const char *open = memchr(at, '{', (size_t)(end - at));
        const char *close = open ? memchr(open, '}', (size_t)(end - open)) : NULL;
        if (!close)
            break;
        at = close + 1 + strspn(close + 1, " ");
        if (!name || (strncmp(at, name->text, name->length) == 0 &&
                      !isalnum((unsigned char)at[name->length])))
            return written_type_read_hint(survey, open + 1, (size_t)(close - open - 1));
    }
    return (struct written_type){.kind = WRITTEN_UNKNOWN};
}

static void read_parameters(const struct survey *survey, struct found_function *function,
                            const struct definition *definition, const struct lexeme *name,
                            const struct lexeme *close)
{
    for (const struct lexeme *end; name < close && !function->takes_more; name = end + 1) {
        end = token_find(name, close, " , ");
        function->takes_more = lexeme_is(name, "...");
        if (function->takes_more)
            return;
        found_function_add_parameter(function, name,
                                     read_comment(survey, definition, "@param", name));
        function->required += token_find(name, end, " = ") == end;
    }
}

static void add_function(struct survey *survey, const struct definition *definition)
{
    const struct lexeme *end = end_of(definition->file);
    const struct lexeme *name = definition->name;
    const struct lexeme *first = definition->parameters;
    const struct lexeme *after = token_step(first, end);
    bool is_class = !definition->owner && isupper((unsigned char)*name->text);
    struct found_function *function =
        survey_add(survey, definition->file->source, is_class ? name : definition->owner, name);
    function->is_constructor = is_class || lexeme_is(name, "constructor");
    bool has_brackets = lexeme_is(first, "(");
    read_parameters(survey, function, definition, first + has_brackets, after - has_brackets);
    if (!function->is_constructor)
        function->result = read_comment(survey, definition, "@return", NULL);

    const struct lexeme *body = after + lexeme_is(after, "=>");
    found_function_set_body(
        function, body, lexeme_is(body, "{") ? token_closing(body, end) : token_next_line(body));
}

/* The parameters of the function that the expression at VALUE is, or null. */
static const struct lexeme *find_parameters(const struct lexeme *value, const struct lexeme *end)
{
    if (!lexeme_is(value, "function"))
        return lexeme_is(token_step(value, end), "=>") ? value : NULL;
    value += value[1].kind == LEXEME_IDENTIFIER ? 2 : 1;
    return lexeme_is(value, "(") ? value : NULL;
}

/* Whether the tokens from TOKEN on are PATTERN, which ends with null. There "" is any name. */
static bool matches(const struct lexeme *token, const char *const *pattern)
{
    for (; *pattern; pattern++, token++) {
        if (**pattern ? !lexeme_among(token, *pattern) : token->kind != LEXEME_IDENTIFIER)
            return false;
    }
    return true;
}

#define MATCHES(token, ...) matches(token, (const char *const[]){__VA_ARGS__, NULL})

static void add_class(struct survey *survey, const struct token_list *file,
                      const struct lexeme *name, const struct lexeme *open)
{
    const struct lexeme *close = token_closing(open, end_of(file));
    survey_add_class(survey, file->source, name);
    for (const struct lexeme *token = open + 1; token < close; token = token_step(token, close)) {
        struct definition method = {file, token, name, token, NULL};
        if (MATCHES(token, "", " = "))
            method.parameters = find_parameters(token + 2, close);
        else if (MATCHES(token, "", " ( ") && lexeme_is(token_step(token + 1, close), "{"))
            method.parameters = token + 1;
        if (method.parameters)
            add_function(survey, &method);
    }
}

void survey_javascript(struct survey *survey, const struct token_list *file)
{
    const struct lexeme *first = file->all.items;
    const struct lexeme *end = end_of(file);
    for (const struct lexeme *token = first; token < end; token = token_step(token, end)) {
        struct definition found = {file, token, NULL, token + 1, NULL};
        if (MATCHES(token, " class ", "")) {
            const struct lexeme *open = token_find(token, end, " { ");
            if (open < end)
                add_class(survey, file, token + 1, open);
            token = open;
        } else if (MATCHES(token, " var let const ", "", " = ")) {
            found.parameters = find_parameters(token + 3, end);
        } else if (MATCHES(token, "", " . ", " prototype ", " . ", "", " = ")) {
            found =
                (struct definition){file, token, token, token + 4, find_parameters(token + 6, end)};
        } else if (MATCHES(token, " function ", "", " ( ") &&
                   (token == first || !lexeme_is(token - 1, "="))) {
            found.parameters = token + 2;
        }
        if (found.parameters)
            add_function(survey, &found);
    }
}
