/* What a program defines and uses, as its toolchain tells it. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/array.h"

enum symbol_role {
    SYMBOL_DEFINED, /* a function; in Java and Python also a class */
    SYMBOL_USED,
    SYMBOL_IMPLIED, /* used, but perhaps only by code that the compiler added */
    SYMBOL_ALIAS,   /* another name for a use, which counts only as a whole: "list.sort" */
};

struct symbol {
    enum symbol_role role;
    char *name;   /* its parts are joined by dots: "std.sort", "java.util.Arrays.sort" */
    char *file;   /* without its folders; null if it is not known */
    int64_t line; /* or 0 */
};

/* A zeroed list is empty. */
struct symbols {
    ARRAY(struct symbol) all;
};

void symbols_add(struct symbols *symbols, enum symbol_role role, const char *name, const char *file,
                 int64_t line);
void symbols_release(struct symbols *symbols);

/* NAME as a teacher may write it, such as "std::sort()", in the form of a symbol's. */
char *symbol_name_from(const char *name);

/* Whether SYMBOL is the thing called NAME. A use of any part of a class or a module is one of that
 * too. */
bool symbol_is(const struct symbol *symbol, const char *name);
