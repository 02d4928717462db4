/* The loops of a source file, and the lines that each of them spans. */
#pragma once

#include "source/token_list.h"

struct loop_span {
    int first_line;
    int last_line;
    int condition_line; /* the first, except in a do-while */
    const struct lexeme *first;
    const struct lexeme *end;
};

/* Finds the innermost loop that spans all lines from FIRST_LINE to LAST_LINE. It does not see a
 * loop that is made by a macro or a goto. */
bool loop_find_around(const struct token_list *tokens, const struct dialect *dialect,
                      int first_line, int last_line, struct loop_span *loop);
