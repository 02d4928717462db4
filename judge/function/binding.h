/* All that differs between the languages in which a function can be judged.
 *
 * To add one, write a binding_NAME.c and a template in drivers/, and list it in binding.c. */
#pragma once

#include "function/driver.h"

/* A kind of value that is no array. */
struct scalar {
    enum value_kind kind;
    const char *spelling;
    const char *words; /* those that name it in a user's declaration, as for lexeme_among */
};

/* The parts of a driver that depend on the signature, each of which fills the blank of its name. A
 * binding sets those that its template has. */
struct call {
    struct buffer reading; /* @READ@: a statement for each argument */
    char *callee;
    struct strlist arguments;
    char *result;
    char *layout; /* the code of the result's type; it is set beforehand */
};

void call_release(struct call *call);

struct binding {
    const char *language; /* its code in problem packages, and the name of its dialect */

    /* How it spells types. */
    const struct scalar *scalars; /* ends with zeros; in `long int`, the earlier row decides */
    const char *array_before, *array_after;
    bool arrays_are_pointers; /* so are strings, and lengths are parameters of their own */

    /* What to write, on one line, for the function NAME in the class OWNER, which may be null. */
    char *(*declare)(const struct signature *signature, const char *owner, const char *name);

    /* How the user's function is found. */
    void (*find_function)(struct survey *survey, const struct token_list *file);
    bool has_classes;
    bool needs_class;
    bool obeys_private; /* the driver cannot call what is private, as a class is at first */

    /* How survey_types reads its declaration. The lists are as for lexeme_among. */
    const char *other_types;    /* words of types that no signature has */
    const char *array_marks;    /* each of these adds a level */
    const char *array_generics; /* so does each of these, before a `<` */
    bool exact_types;           /* there are no aliases, and a long does not pass for an int */

    /* Words for messages. */
    const char *start; /* "the main at..." */
    const char *any_start;
    const char *misfit;

    /* Its driver. */
    const char *template;
    const char *driver_extension; /* null if the driver holds the user's file */
    void (*write_call)(struct call *call, const struct survey *survey);
    void (*adjust_driver)(struct driver *driver); /* may be null */
};

extern const struct binding binding_c, binding_cpp, binding_java, binding_python;

/* All of them, and then null. */
extern const struct binding *const bindings[];

/* By the language's code in problem packages, such as "cpp". Null if it has none. */
const struct binding *binding_find(const char *language);

/* "vector<int>". */
char *binding_type(const struct binding *binding, const struct value_type *type);

/* A type as the drivers know it, in quotes: the letter of its kind, and for an array then the code
 * of its items. With LAYOUT, a word is told from a string, and a counted array begins with #. */
char *binding_type_code(const struct value_type *type, bool layout);

/* "int f(int a)". ARRAY_SUFFIX follows the type of each parameter that is an array. */
char *binding_declare(const struct binding *binding, const struct signature *signature,
                      const char *name, const char *array_suffix);

struct parameter {
    char *name;
    const struct value_type *type;
};

/* The parameters that a function has in one language, with those for the lengths of arrays. */
struct parameter_list {
    ARRAY(struct parameter) all;
};

void parameter_list_init(struct parameter_list *list, const struct binding *binding,
                         const struct signature *signature);
void parameter_list_release(struct parameter_list *list);
