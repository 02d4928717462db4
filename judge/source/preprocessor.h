/* Follows the conditionals of the C preprocessor through one file.
 *
 * Only a condition on one number or one macro is worked out. Of any other, every branch is kept. */
#pragma once

#include "base/map.h"
#include "base/strlist.h"
#include "source/lexer.h"

enum branch_state {
    BRANCH_ON,
    BRANCH_OFF,
    BRANCH_DOUBTFUL,
    BRANCH_PAST, /* off, and so are the later branches of its conditional */
};

/* A stretch of code between two directives. */
struct branch {
    enum branch_state state; /* if no other file defines a macro that is tested */

    /* These hold whatever is defined elsewhere. */
    bool disabled;   /* it is within #if 0 */
    bool on_request; /* it is within #if or #ifdef, as opposed to #ifndef or #else */
};

/* A zeroed one stands at the start of a file. */
struct preprocessor {
    ARRAY(struct branch) open; /* the outermost first */
    struct map macros;
};

void preprocessor_release(struct preprocessor *preprocessor);

/* Defines the macros that a compiler's FLAGS define. */
void preprocessor_define(struct preprocessor *preprocessor, const struct strlist *flags);

/* As lexer_next, and follows the token if it is a directive. */
struct lexeme preprocessor_next(struct preprocessor *preprocessor, struct lexer *lexer);

/* The branch that the last token is in, or begins. */
struct branch preprocessor_branch(const struct preprocessor *preprocessor);

static inline bool branch_is_off(struct branch branch)
{
    return branch.state == BRANCH_OFF || branch.state == BRANCH_PAST;
}
