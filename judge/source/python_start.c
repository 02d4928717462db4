/* Finds whether Python code outside all functions does the work.
 *
 * That code "acts" if it prints, or uses one of the program's own functions or classes. Filling a
 * table is acting too, so it is surely the start only if the input is read. */
#include "source/program_start.h"

#include <string.h>

#include "base/map.h"

#define ACTING_WORDS " print stdout write writelines exec eval "

struct python_scan {
    struct map defined; /* the names of functions and classes */
    bool has_code;
    bool reads;
    const struct source *acting_source;
    int acting_line;
};

static void python_scan_release(struct python_scan *scan)
{
    map_release(&scan->defined);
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

static void find_definitions(struct python_scan *scan, const struct token_list *tokens)
{
    const struct lexeme *hidden_until = tokens->all.items;
    const struct lexeme *seen_until = hidden_until; /* brackets may never close */
    ARRAY_EACH (token, &tokens->all) {
        scan->has_code = true;
        scan->reads |= reads_input(token, token < hidden_until);
        if (!lexeme_among(token, " def class "))
            continue;
        if (token >= seen_until && token->begins_line) {
            seen_until = token_next_line(token);
            if (has_input_parameter(token))
                seen_until = hidden_until = token_after_block(tokens->source, token);
        }
        AUTO_FREE char *name = xstrndup(token[1].text, token[1].length);
        map_put(&scan->defined, name, 0);
    }
}

static void find_action(struct python_scan *scan, const struct source *source,
                        const struct lexeme *token)
{
    while (token->kind != LEXEME_END && !scan->acting_source) {
        if (token->begins_line && lexeme_among(token, " def async ")) {
            token = token_after_block(source, token);
            continue;
        }
        AUTO_FREE char *word = xstrndup(token->text, token->length);
        if (lexeme_among(token, ACTING_WORDS) || map_get(&scan->defined, word, NULL)) {
            scan->acting_source = source;
            scan->acting_line = token->line;
        }
        token += lexeme_is(token, "class") && token[1].kind != LEXEME_END ? 2 : 1;
    }
}

struct program_start python_start_find(const struct token_list *files, size_t count)
{
    AUTO(python_scan) scan = {0};
    for (size_t i = 0; i < count; i++)
        find_definitions(&scan, &files[i]);
    for (size_t i = 0; i < count; i++)
        find_action(&scan, files[i].source, files[i].all.items);
    return (struct program_start){
        .source = scan.reads ? scan.acting_source : NULL,
        .line = scan.acting_line,
        .may_read_input = true, /* it can spell any name at run time */
        .is_possible = scan.acting_source || (scan.has_code && scan.defined.count == 0),
    };
}
