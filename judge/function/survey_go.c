/* Lists the functions in Go. The site's template makes an object with `func Constructor() T`. */
#include "function/written_types.h"

/* In `a, b int` the first has the type of the second. */
static void read_parameters(const struct survey *survey, struct found_function *function,
                            const struct lexeme *name, const struct lexeme *close)
{
    size_t untyped = 0;
    for (const struct lexeme *end; name < close; name = end + 1) {
        end = token_find(name, close, " , ");
        found_function_add_parameter(function, name, (struct written_type){.kind = WRITTEN_OTHER});
        if (end == name + 1)
            continue;
        const struct written_type type = written_type_read(survey, name + 1, end);
        for (; untyped < function->parameters.count; untyped++)
            function->parameters.items[untyped].type = type;
    }
    function->required = function->parameters.count;
}

/* Returns the last token of the declaration. */
static const struct lexeme *add_function(struct survey *survey, const struct source *source,
                                         const struct lexeme *name, const struct lexeme *end)
{
    const struct lexeme *owner = NULL;
    if (lexeme_is(name, "(")) {
        name = token_step(name, end);
        owner = name - 2;
    }
    if (name->kind != LEXEME_IDENTIFIER || !lexeme_is(name + 1, "("))
        return name;
    const struct lexeme *close = token_closing(name + 1, end);
    const struct lexeme *open = token_find(close, end, " { ");
    if (open == end)
        return end;
    bool constructs = !owner && lexeme_is(name, "Constructor");
    struct found_function *function =
        survey_add(survey, source, constructs ? open - 1 : owner, name);
    function->is_constructor = constructs;
    function->has_receiver = owner != NULL;
    read_parameters(survey, function, name + 2, close);
    if (!constructs && open > close + 1)
        function->result = written_type_read(survey, close + 1, open);
    close = token_closing(open, end);
    found_function_set_body(function, open, close);
    return close;
}

void survey_go(struct survey *survey, const struct token_list *file)
{
    const struct lexeme *first = file->all.items;
    const struct lexeme *end = first + file->all.count;
    for (const struct lexeme *token = first; token < end; token = token_step(token, end)) {
        if (lexeme_is(token, "type") && token[1].kind == LEXEME_IDENTIFIER)
            survey_add_class(survey, file->source, token + 1);
        if (lexeme_is(token, "func") &&
            (token == first || token->begins_line || lexeme_among(token - 1, " ; } ")))
            token = add_function(survey, file->source, token + 1, end);
    }
}
