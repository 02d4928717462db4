/* Tells whether C, C++ or Java has any way to reach its input.
 *
 * Every token counts, even in a macro or under #if 0, and so does a name that only resembles such a
 * way: a false alarm merely leaves a file with a main the program that it seems to be. */
#include "function/surveyors.h"

#include <string.h>

struct ways {
    const char *words;
    const char *const *parts; /* of a name; ends with null */
};

static const struct ways native_ways = {
    " cin wcin gets gets_s asm __asm __asm__ ## ",
    (const char *const[]){"stdin",  "STDIN",  "scanf",    "getchar",   "getwchar",
                          "read",   "open",   "fstream",  "filebuf",   "mmap",
                          "recv",   "splice", "sendfile", "copy_file", "syscall",
                          "system", "exec",   "spawn",    "dlsym",     NULL},
};

static const struct ways java_ways = {
    " in IO console exec native forName getField getDeclaredField ",
    (const char *const[]){"Scanner", "Reader", "Input", "File", "Channel", "Process", "read", NULL},
};

static bool may_be_way(const struct lexeme *token, const struct ways *ways)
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

bool source_may_read_input(const struct source *source, enum binding binding)
{
    const struct ways *ways = binding == BINDING_JAVA ? &java_ways : &native_ways;
    struct lexer lexer =
        lexer_start(dialect_find(binding_language(binding)), source->text, source->length);
    for (struct lexeme token; (token = lexer_next(&lexer)).kind != LEXEME_END;) {
        if (may_be_way(&token, ways))
            return true;
    }
    return false;
}
