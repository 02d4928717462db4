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

/* The parts of a driver that a binding writes, each of which fills the blank of its name. A binding
 * sets those that its template has; driver.c lists the blanks that all have. */
struct call {
    struct buffer statements; /* that read the arguments, call, and write the output */
    struct buffer classes;    /* those that the site supplies */
    char *owner;              /* it is set beforehand, and is empty for a free function */
    char *result;

    /* For the binding to use, as string literals. */
    char *file;
    char *expected; /* a message with the right declaration */
    char *label;    /* what stands between the result and a parameter that is shown after it */
};

void call_release(struct call *call);

/* Where a driver goes. */
enum placement {
    PLACEMENT_AROUND, /* it holds the user's file */
    PLACEMENT_BESIDE,
    PLACEMENT_AFTER,
};

struct binding {
    const char *language;          /* its code in problem packages */
    const struct dialect *dialect; /* null for the one of that name in source/dialect.c */

    /* How it spells types. */
    const struct scalar *scalars; /* ends with zeros; in `long int`, the earlier row decides */
    const char *array_before, *array_after;
    bool arrays_are_pointers; /* so are strings, and lengths are parameters of their own */

    /* What to write, on one line, for the function NAME in the class OWNER, which may be null. */
    char *(*declare)(const struct signature *signature, const char *owner, const char *name);

    /* How the user's function is found. */
    void (*list_functions)(struct survey *survey, const struct token_list *file);
    /* Null where program_start_find knows the language. */
    struct program_start (*find_start)(const struct token_list *files, size_t count);
    bool respells_names; /* twoSum may be two_sum or TwoSum */
    bool has_classes;
    bool has_all_nodes; /* its driver knows those called Node too */
    bool needs_class;
    bool obeys_private; /* the driver cannot call what is private, as a class is at first */

    /* How written_types.c reads its declaration. The lists are as for lexeme_among. */
    bool is_untyped;            /* then the rest is not used */
    const char *other_types;    /* words of types that no signature has */
    const char *array_marks;    /* each of these adds a level */
    const char *array_generics; /* so does each of these, before a `<` */
    const char *wrappers;       /* these add nothing before a `<`; may be null */
    bool exact_types;           /* there are no aliases, and a long does not pass for an int */

    /* Words for messages. */
    const char *start; /* "the main at..." */
    const char *any_start;
    const char *misfit;

    /* Its driver. */
    const char *template;
    const char *notation_template; /* fills @NOTATION@ for a signature that needs it; or null */
    enum placement placement;
    const char *driver_extension; /* for PLACEMENT_BESIDE */
    void (*write_call)(struct call *call, const struct survey *survey);
    void (*adjust_driver)(struct driver *driver, const struct survey *survey); /* may be null */
};

extern const struct binding binding_c, binding_cpp, binding_java, binding_python,
    binding_javascript, binding_go, binding_rust, binding_csharp;

/* All of them, and then null. */
extern const struct binding *const bindings[];

/* By the language's code in problem packages, such as "cpp". Null if it has none. */
const struct binding *binding_find(const char *language);

const struct dialect *binding_dialect(const struct binding *binding);

/* Whether a function that is DECLARED so may be the one that a problem calls NAME. */
bool binding_same_name(const struct binding *binding, const char *name, const char *declared);

/* "vector<int>". */
char *binding_type(const struct binding *binding, const struct value_type *type);

/* A type as the drivers know it: the letter of its kind, and for an array then the code
 * of its items. With LAYOUT, a word is told from a string, and a counted array begins with #. */
char *binding_type_code(const struct value_type *type, bool layout);

/* The code of the result, with its layout. V stands for a node of which only the value is shown. */
char *binding_result_code(const struct signature *signature);

/* "int f(int a)". ARRAY_SUFFIX follows the type of each parameter that is an array. */
char *binding_declare(const struct binding *binding, const struct signature *signature,
                      const char *name, const char *array_suffix);

/* "a: int, b: int", where SEPARATOR is ": ". */
char *binding_name_parameters(const struct binding *binding, const struct signature *signature,
                              const char *separator);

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
