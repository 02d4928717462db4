/* A signature as each language spells it. */
#pragma once

#include "model/signature.h"

/* The languages that have a driver. */
enum binding {
    BINDING_C,
    BINDING_CPP,
    BINDING_JAVA,
    BINDING_PYTHON,
    BINDING_NONE,
};

/* By the language's code in problem packages, such as "cpp". */
enum binding binding_find(const char *language);
const char *binding_language(enum binding binding);

/* "vector<int>". In C++ a name from the standard library gets the prefix SCOPE. */
char *declaration_type(enum binding binding, enum value_kind kind, int depth, const char *scope);

#define PARAMETER_OF_RESULT ((size_t)-1)

struct parameter {
    char *name;
    enum value_kind kind;
    int depth;
    size_t field; /* that it comes from, or PARAMETER_OF_RESULT */
    enum {
        PART_VALUE,
        PART_SIZE,
        PART_ROW_SIZES,
    } part;
};

/* The parameters that a function has in one language. C adds some for the lengths of arrays. */
struct parameter_list {
    ARRAY(struct parameter) all;
};

void parameter_list_init(struct parameter_list *list, enum binding binding,
                         const struct signature *signature);
void parameter_list_release(struct parameter_list *list);

/* What to write, on one line, for the function NAME in the class OWNER, which may be null. */
char *declaration_text(enum binding binding, const struct signature *signature, const char *owner,
                       const char *name);
