/* Finds the main of C, C++ and Java, and whether they have any way to reach their input. */
#include "source/program_start.h"

#include <string.h>

struct input_names {
    const char *words;
    const char *const *parts; /* of a name; ends with null */
};

static const struct input_names native_ways = {
    " cin wcin gets gets_s asm __asm __asm__ ## ",
    (const char *const[]){"stdin",  "STDIN",  "scanf",    "getchar",   "getwchar",
                          "read",   "open",   "fstream",  "filebuf",   "mmap",
                          "recv",   "splice", "sendfile", "copy_file", "syscall",
                          "system", "exec",   "spawn",    "dlsym",     NULL},
};

static const struct input_names java_ways = {
    " in IO console exec native forName getField getDeclaredField ",
    (const char *const[]){"Scanner", "Reader", "Input", "File", "Channel", "Process", "read", NULL},
};

static bool may_be_way(const struct lexeme *token, const struct input_names *ways)
{
    /* A backslash may spell a name, as in \u0069n, or continue it on the next line. */
    if (token->kind == LEXEME_STRAY || token->text[token->length] == '\\' ||
        lexeme_among(token, ways->words))
        return true;
    for (const char *const *part = ways->parts; token->kind == LEXEME_IDENTIFIER && *part; part++) {
        if (memmem(token->text, token->length, *part, strlen(*part)))
            return true;
    }
    return false;
}

/* Every token counts, even in a macro or under #if 0, and so does a name that only resembles such a
 * way: a false alarm merely leaves a file with a main the program that it seems to be. */
static bool may_read_input(const struct dialect *dialect, const struct source *source)
{
    const struct input_names *ways = dialect->syntax == SYNTAX_JAVA ? &java_ways : &native_ways;
    struct lexer lexer = lexer_start(dialect, source->text, source->length);
    for (struct lexeme token; (token = lexer_next(&lexer)).kind != LEXEME_END;) {
        if (may_be_way(&token, ways))
            return true;
    }
    return false;
}

/* Java's main is in a class. In C and C++ it is outside all braces but those of extern "C". */
static void find_main(struct program_start *start, const struct dialect *dialect,
                      const struct token_list *tokens)
{
    size_t depth = 0;
    ARRAY_EACH (token, &tokens->all) {
        const struct lexeme *before = token > tokens->all.items ? token - 1 : token;
        depth += lexeme_is(token, "{") && before->kind != LEXEME_STRING;
        depth -= lexeme_is(token, "}") && depth > 0;
        if (start->source || !lexeme_is(token, "main") || !lexeme_is(token + 1, "("))
            continue;
        if (dialect->syntax == SYNTAX_JAVA ? lexeme_is(before, "void")
                                           : depth == 0 || tokens->doubtful) {
            start->source = tokens->source;
            start->line = token->line;
        }
    }
    if (depth > 0 && !tokens->doubtful)
        start->unbalanced = tokens->source;
}

struct program_start program_start_find(const struct dialect *dialect,
                                        const struct token_list *files, size_t count)
{
    if (dialect->syntax == SYNTAX_PYTHON)
        return python_start_find(files, count);
    struct program_start start = {0};
    for (const struct token_list *file = files; file < files + count; file++) {
        start.is_possible |= dialect->preprocessed && file->mentions_main;
        start.in_macro |= file->macro_has_main;
        start.may_read_input = start.may_read_input || may_read_input(dialect, file->source);
        if (file->source->compiled)
            find_main(&start, dialect, file);
    }
    return start;
}

struct program_start program_start_find_main(const struct token_list *files, size_t count)
{
    struct program_start start = {.may_read_input = true};
    for (const struct token_list *file = files; file < files + count; file++) {
        ARRAY_EACH (token, &file->all) {
            if (!start.source && lexeme_among(token, " main Main ") && lexeme_is(token + 1, "(")) {
                start.source = file->source;
                start.line = token->line;
            }
        }
    }
    return start;
}
