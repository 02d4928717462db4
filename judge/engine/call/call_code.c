/* Finds where the statements of a call end and its value begins. */
#include "engine/call/call_code.h"

#include <string.h>

#include "base/buffer.h"
#include "base/text.h"
#include "source/lexer.h"

char *call_code_flattened(const struct dialect *dialect, const char *code)
{
    struct buffer line = {0};
    struct lexer lexer = lexer_start(dialect, code, strlen(code));
    const char *last_end = NULL;
    for (struct lexeme token; (token = lexer_next(&lexer)).kind != LEXEME_END;) {
        if (last_end && token.text > last_end)
            buffer_append_char(&line, ' ');
        buffer_append(&line, token.text, token.length);
        last_end = token.text + token.length;
    }
    return buffer_take(&line);
}

/* A closing brace ends a statement only before a name. In `(int[]){1, 2}[0]` it does not. */
static size_t find_last_statement(const struct dialect *dialect, const char *line)
{
    struct lexer lexer = lexer_start(dialect, line, strlen(line));
    struct lexeme before = {.text = ""};
    size_t start = 0;
    int depth = 0;
    for (struct lexeme token; (token = lexer_next(&lexer)).kind != LEXEME_END; before = token) {
        bool follows_block = lexeme_is(&before, "}") && token.kind == LEXEME_IDENTIFIER;
        if (depth == 0 && (lexeme_is(&before, ";") || follows_block))
            start = (size_t)(token.text - line);
        depth += lexeme_among(&token, " ( [ { ") - lexeme_among(&token, " ) ] } ");
    }
    return start;
}

void call_code_init(struct call_code *code, const struct dialect *dialect,
                    const struct test_case *test)
{
    AUTO_FREE char *line = call_code_flattened(dialect, test->call);
    if (text_ends_with(line, ";"))
        line[strlen(line) - 1] = '\0';
    if (!test_case_returned_file(test)) {
        *code = (struct call_code){.statements = xasprintf("%s;", line)};
        return;
    }
    size_t start = find_last_statement(dialect, line);
    *code = (struct call_code){xstrndup(line, start), text_trimmed(line + start)};
}

void call_code_release(struct call_code *code)
{
    free(code->statements);
    free(code->value);
}

void call_code_list_names(const struct dialect *dialect, const char *code, struct strlist *names)
{
    struct lexer lexer = lexer_start(dialect, code, strlen(code));
    for (struct lexeme token; (token = lexer_next(&lexer)).kind != LEXEME_END;) {
        AUTO_FREE char *name = xstrndup(token.text, token.length);
        if (token.kind == LEXEME_IDENTIFIER)
            strlist_add_unique(names, name);
    }
}
