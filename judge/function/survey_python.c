/* Finds the function in Python. */
#include "function/survey.h"

static bool takes(const struct lexeme *open, size_t arguments)
{
    const struct lexeme *close = token_closing(open, NULL);
    size_t named = 0;
    size_t optional = 0;
    bool any_more = false;
    bool starts = true;
    for (const struct lexeme *token = open + 1; token < close; token = token_step(token, close)) {
        if (starts && lexeme_among(token, " * ** ")) {
            any_more = lexeme_is(token, "*") && token[1].kind == LEXEME_IDENTIFIER;
            break;
        }
        named += starts && token->kind == LEXEME_IDENTIFIER;
        optional += lexeme_is(token, "=");
        starts = lexeme_is(token, ",");
    }
    return named <= arguments + optional && (arguments <= named || any_more);
}

/* IS_STATIC says that it is decorated with @staticmethod. */
static void consider(struct survey *survey, const struct source *source, const struct lexeme *def,
                     const char *owner, bool is_static)
{
    const struct signature *signature = survey->signature;
    const char *name = token_among(def + 1, &signature->names);
    if (!name || !lexeme_is(def + 2, "("))
        return;
    struct found_function candidate = {
        .source = source,
        .line = def->line,
        .owner = owner,
        .name = name,
        .fits = takes(def + 2, signature->parameters.count + (owner && !is_static)),
    };
    survey_offer(survey, &candidate);
}

/* Looks at the lines of one block, and not at those below them. */
static void find_function(struct survey *survey, const struct source *source,
                          const struct lexeme *line, const struct lexeme *end, const char *owner)
{
    bool is_static = false;
    for (const struct lexeme *next; line < end; line = next) {
        next = token_after_block(source, line);
        const char *class = !owner && lexeme_is(line, "class")
                                ? token_among(line + 1, &survey->signature->classes)
                                : NULL;
        if (class)
            find_function(survey, source, token_next_line(line), next, class);
        if (lexeme_is(line, "def"))
            consider(survey, source, line, owner, is_static);
        is_static = lexeme_is(line, "@") && (is_static || lexeme_is(line + 1, "staticmethod"));
    }
}

void survey_python(struct survey *survey, const struct token_list *file)
{
    find_function(survey, file->source, file->all.items, file->all.items + file->all.count, NULL);
}
