/* Tells from their tokens whether source files are a program that starts on its own. */
#pragma once

#include "source/token_list.h"

struct program_start {
    const struct source *source; /* where it starts, or null */
    int line;
    bool may_read_input; /* false only if it surely does not */
    bool in_macro;       /* a macro holds main, so it starts at a place that is not known */
    bool is_possible;    /* without either of those, there are still signs that it starts */
    const struct source *unbalanced; /* a file that lacks a closing brace, or null */
};

/* FILES are the COUNT sources and headers of one program. The result points to their sources. */
struct program_start program_start_find(const struct dialect *dialect,
                                        const struct token_list *files, size_t count);

/* The same for Python, which has no main. */
struct program_start python_start_find(const struct token_list *files, size_t count);

/* The same for a language of which no more is known than that `main(` or `Main(` starts it. */
struct program_start program_start_find_main(const struct token_list *files, size_t count);
