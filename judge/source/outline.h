/* What a source file defines and needs, going by its tokens. The code need not be correct. */
#pragma once

#include "base/strlist.h"
#include "source/dialect.h"

enum {
    OUTLINE_MOST_NAMES = 256 /* in each list; any more are left out */
};

struct outline {
    bool has_code; /* more than blanks and comments */

    /* C: it defines main, and not under #if or #ifdef. Java: a class has a main method. Python: it
     * calls something outside every function and class. */
    bool has_main;
    bool void_main; /* C: it declares main to return nothing */

    struct strlist definitions; /* C: functions. Java: types. Only those at the top level. */
    struct strlist imports;     /* C: what it includes in quotes. Python: each name it imports. */

    bool is_compact; /* Java: main is outside all types, so the file itself is a class */

    size_t package_end; /* Java: the offset after the statement that names its package, else 0 */

    /* Java; each may be null. */
    char *package;
    char *public_type;
    char *main_type; /* the top-level type with a main method; the public one, if that has one */
};

void outline_init(struct outline *outline, const struct dialect *dialect, const char *text,
                  size_t length);
void outline_release(struct outline *outline);
