/* Finds the function in Python, and whether code outside all functions does the work.
 *
 * That code "acts" if it prints, or uses one of the submission's own functions or classes. Filling
 * a table is acting too, so beside the function it makes a program only if the input is read. */
#include "function/surveyors.h"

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

static size_t column_of(const struct source *source, const struct lexeme *token)
{
    const char *start = token->text;
    while (start > source->text && start[-1] != '\n' && start[-1] != '\r')
        start--;
    return (size_t)(token->text - start);
}

/* The token after TOKEN, or after the brackets that it opens. END is as for tokens_closing. */
static const struct lexeme *step(const struct lexeme *token, const struct lexeme *end)
{
    if (lexeme_among(token, " ( [ { "))
        token = tokens_closing(token, end);
    return token->kind == LEXEME_END ? token : token + 1;
}

static const struct lexeme *next_line(const struct lexeme *token)
{
    do
        token = step(token, NULL);
    while (token->kind != LEXEME_END && !token->begins_line);
    return token;
}

/* The first token after the line at HEAD and the lines that are indented below it. */
static const struct lexeme *end_of_block(const struct source *source, const struct lexeme *head)
{
    size_t column = column_of(source, head);
    do
        head = next_line(head);
    while (head->kind != LEXEME_END && column_of(source, head) > column);
    return head;
}

static bool takes(const struct lexeme *open, size_t arguments)
{
    const struct lexeme *close = tokens_closing(open, NULL);
    size_t named = 0;
    size_t optional = 0;
    bool any_more = false;
    bool starts = true;
    for (const struct lexeme *token = open + 1; token < close; token = step(token, close)) {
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
    struct candidate candidate = {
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
        next = end_of_block(source, line);
        const char *class = !owner && lexeme_is(line, "class")
                                ? token_among(line + 1, &survey->signature->classes)
                                : NULL;
        if (class)
            find_function(survey, source, next_line(line), next, class);
        if (lexeme_is(line, "def"))
            consider(survey, source, line, owner, is_static);
        is_static = lexeme_is(line, "@") && (is_static || lexeme_is(line + 1, "staticmethod"));
    }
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
    const struct lexeme *close = tokens_closing(def + 2, NULL);
    for (const struct lexeme *token = def + 3; token < close; token = step(token, close)) {
        if (lexeme_is(token, "input") && lexeme_among(token - 1, " ( , "))
            return true;
    }
    return false;
}

static void find_definitions(struct findings *findings, const struct source *source,
                             const struct tokens *tokens)
{
    const struct lexeme *hidden_until = tokens->all.items;
    const struct lexeme *seen_until = hidden_until; /* brackets may never close */
    ARRAY_EACH (token, &tokens->all) {
        findings->has_code = true;
        findings->reads |= reads_input(token, token < hidden_until);
        if (!lexeme_among(token, " def class "))
            continue;
        if (token >= seen_until && token->begins_line) {
            seen_until = next_line(token);
            if (has_input_parameter(token))
                seen_until = hidden_until = end_of_block(source, token);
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
            token = end_of_block(source, token);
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

void survey_python(struct survey *survey, const struct source *sources, const struct tokens *tokens,
                   size_t count)
{
    AUTO(findings) findings = {0};
    for (size_t i = 0; i < count; i++)
        find_definitions(&findings, &sources[i], &tokens[i]);
    for (size_t i = 0; i < count; i++) {
        const struct lexeme *first = tokens[i].all.items;
        if (!first)
            continue;
        find_function(survey, &sources[i], first, first + tokens[i].all.count, NULL);
        find_action(&findings, &sources[i], first);
    }
    survey->may_start =
        findings.acting_source || (findings.has_code && findings.defined.count == 0);
    if (findings.reads) {
        survey->start = findings.acting_source;
        survey->start_line = findings.acting_line;
    }
}
