/* Finds whether Python code outside all functions does the work.
 *
 * That code "acts" if it prints, or uses one of the program's own functions or classes. Filling a
 * table is acting too, so it is surely the start only if the input is read. */
#include "source/program_start.h"

#include <string.h>

#include "base/map.h"

#define ACTING_WORDS " print stdout write writelines exec eval "

struct findings {
    struct map defined; /* the names of functions and classes */
    bool has_code;
    bool reads;
    const struct source *acting_source;
    int acting_line;
};

static void findings_release(struct findings *findings)
{
    map_release(&findings->defined);
}

/* An f-string is one token, with code inside. */
static bool formats_input(const struct lexeme *token)
{
    return token->kind == LEXEME_STRING && strchr("fF", *token->text) &&
           (memmem(token->text, token->length, "input(", strlen("input(")) ||
            memmem(token->text, token->length, "stdin", strlen("stdin")));
}

/* `input` is a good name for a parameter too, and `open` and `read` for variables. */
static bool reads_input(const struct lexeme *token, bool input_is_hidden)
{
    if (lexeme_is(token, "input"))
        return !input_is_hidden && !lexeme_is(token + 1, "=");
    return lexeme_among(token, " stdin __stdin__ fileinput FileIO fdopen readline readlines ") ||
           formats_input(token) ||
           (lexeme_among(token, " open read ") && lexeme_is(token + 1, "("));
}

static bool has_input_parameter(const struct lexeme *def)
{
    if (def[1].kind == LEXEME_END || !lexeme_is(def + 2, "("))
        return false;
    const struct lexeme *close = token_closing(def + 2, NULL);
    for (const struct lexeme *token = def + 3; token < close; token = token_step(token, close)) {
        if (lexeme_is(token, "input") && lexeme_among(token - 1, " ( , "))
            return true;
    }
    return false;
}

static void find_definitions(struct findings *findings, const struct token_list *tokens)
{
    const struct lexeme *hidden_until = tokens->all.items;
    const struct lexeme *seen_until = hidden_until; /* brackets may never close */
    ARRAY_EACH (token, &tokens->all) {
        findings->has_code = true;
        findings->reads |= reads_input(token, token < hidden_until);
        if (!lexeme_among(token, " def class "))
            continue;
        if (token >= seen_until && token->begins_line) {
            seen_until = token_next_line(token);
            if (has_input_parameter(token))
                seen_until = hidden_until = token_after_block(tokens->source, token);
        }
        AUTO_FREE char *name = xstrndup(token[1].text, token[1].length);
        map_put(&findings->defined, name, 0);
    }
}

static void find_action(struct findings *findings, const struct source *source,
                        const struct lexeme *token)
{
    while (token->kind != LEXEME_END && !findings->acting_source) {
        if (token->begins_line && lexeme_among(token, " def async ")) {
            token = token_after_block(source, token);
            continue;
        }
        AUTO_FREE char *word = xstrndup(token->text, token->length);
        if (lexeme_among(token, ACTING_WORDS) || map_get(&findings->defined, word, NULL)) {
            findings->acting_source = source;
            findings->acting_line = token->line;
        }
        token += lexeme_is(token, "class") && token[1].kind != LEXEME_END ? 2 : 1;
    }
}

struct program_start python_start_find(const struct token_list *files, size_t count)
{
    AUTO(findings) findings = {0};
    for (size_t i = 0; i < count; i++)
        find_definitions(&findings, &files[i]);
    for (size_t i = 0; i < count; i++)
        find_action(&findings, files[i].source, files[i].all.items);
    return (struct program_start){
        .source = findings.reads ? findings.acting_source : NULL,
        .line = findings.acting_line,
        .may_read_input = true, /* it can spell any name at run time */
        .is_possible = findings.acting_source || (findings.has_code && findings.defined.count == 0),
    };
}
