/* Lists the functions in Rust: those at the top, and those in an `impl` of no trait. */
#include "function/written_types.h"

static void read_parameters(const struct survey *survey, struct found_function *function,
                            const struct lexeme *first, const struct lexeme *close)
{
    for (const struct lexeme *end; first < close; first = end + 1) {
        end = written_parameter_end(first, close);
        const struct lexeme *colon = token_find(first, end, " : ");
        if (lexeme_is(colon - 1, "self"))
            function->has_receiver = true;
        else if (colon < end)
            found_function_add_parameter(function, colon - 1,
                                         written_type_read(survey, colon + 1, end));
    }
    function->required = function->parameters.count;
}

/* The declaration has its body at BODY. */
static void add_function(struct survey *survey, const struct source *source,
                         const struct lexeme *owner, const struct lexeme *name,
                         const struct lexeme *body)
{
    const struct lexeme *open = token_find(name, body, " ( ");
    if (name->kind != LEXEME_IDENTIFIER || open == body)
        return;
    const struct lexeme *close = token_closing(open, body);
    struct found_function *function = survey_add(survey, source, owner, name);
    function->is_constructor = owner && lexeme_is(name, "new");
    read_parameters(survey, function, open + 1, close);
    if (!function->is_constructor && close < body && lexeme_is(close + 1, "->"))
        function->result = written_type_read(survey, close + 2, body);
    found_function_set_body(function, body, token_closing(body, NULL));
}

static void list_items(struct survey *survey, const struct source *source,
                       const struct lexeme *owner, const struct lexeme *token,
                       const struct lexeme *end)
{
    for (; token < end; token = token_step(token, end)) {
        if (lexeme_is(token, "struct") && token[1].kind == LEXEME_IDENTIFIER)
            survey_add_class(survey, source, token + 1);
        if (!lexeme_among(token, " fn impl "))
            continue;
        const struct lexeme *body = token_find(token, end, " { ; ");
        if (body < end && lexeme_is(body, "{")) {
            if (lexeme_is(token, "fn"))
                add_function(survey, source, owner, token + 1, body);
            else if (!owner && body == token + 2)
                list_items(survey, source, token + 1, body + 1, token_closing(body, end));
        }
        token = body;
    }
}

void survey_rust(struct survey *survey, const struct token_list *file)
{
    list_items(survey, file->source, NULL, file->all.items, file->all.items + file->all.count);
}
