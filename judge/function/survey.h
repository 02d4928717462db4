/* Tells from a submission's tokens whether it is a program, and which functions it has. */
#pragma once

#include "model/signature.h"
#include "source/program_start.h"

enum {
    SURVEY_MOST_BYTES = 4 * MIB
};

/* A type as the user wrote it. */
struct written_type {
    enum value_kind kind; /* of its innermost items, or one of the two below; never VALUE_WORD */
    int depth;            /* of arrays around those */
    bool short_long;      /* `long`, which C++ tells from `long long` */
    bool borrowed;        /* it has an & */
};

#define WRITTEN_UNKNOWN ((enum value_kind)'?') /* not stated, or perhaps an alias */
#define WRITTEN_OTHER ((enum value_kind)'!')

struct written_parameter {
    struct written_type type;
    const char *name; /* in the source's text */
    size_t name_length;
};

/* A function at the top of a file, or a method of a class that stands there. */
struct found_function {
    const struct source *source;
    int line;
    char *owner; /* null for a free function */
    char *name;
    bool is_private;
    bool is_constructor;
    bool is_implicit;   /* every class is listed with a constructor that takes nothing */
    bool has_receiver;  /* it is called on an object; this is known only in Go and Rust */
    bool never_returns; /* a value; this is known only in Python */
    struct written_type result;
    ARRAY(struct written_parameter) parameters;
    size_t required;  /* of those; the rest have defaults */
    bool takes_more;  /* any number */
    const char *body; /* in the source's text; null in a mere declaration */
    size_t body_length;
    bool fits; /* once it is chosen: the driver can call it, as far as tokens tell */
};

struct survey {
    const struct binding *binding;
    const struct signature *signature;
    ARRAY(struct found_function) declared;
    bool uses_nodes;           /* it names a member that nodes have */
    enum value_kind node_kind; /* what `Node` stands for, going by those; or WRITTEN_UNKNOWN */

    /* The best for the signature, and for each of its methods. They own nothing, and the name is
     * null where there is none. */
    struct found_function function;
    ARRAY(struct found_function) methods;

    struct program_start start;
    bool only_tests; /* its main is not the solution, and the function is there to be called */
};

/* FLAGS are the compiler's, which may define macros. With a null SIGNATURE the functions are only
 * listed. SURVEY points into the other arguments. */
void survey_init(struct survey *survey, const struct binding *binding,
                 const struct signature *signature, const struct strlist *flags,
                 const struct source *sources, size_t count);
void survey_release(struct survey *survey);

/* The best declaration for SIGNATURE in any of CLASSES, as for the survey's own function. */
struct found_function survey_choose(const struct survey *survey, const struct strlist *classes,
                                    const struct signature *signature, bool is_constructor);

bool survey_has_class(const struct survey *survey, const char *name);

/* The classes that the site supplies, and then null. */
extern const char *const node_classes[];

/* Whether the driver has to define the one of those that is called NAME. */
bool survey_lacks_class(const struct survey *survey, const char *name);

/* The rest is for a binding's way to list the functions of one file. */

/* The first is for C, C++, C# and Java. */
void survey_braces(struct survey *survey, const struct token_list *file);
void survey_python(struct survey *survey, const struct token_list *file);
void survey_javascript(struct survey *survey, const struct token_list *file);
void survey_go(struct survey *survey, const struct token_list *file);
void survey_rust(struct survey *survey, const struct token_list *file);

/* Lists a function, and returns it to be filled in. OWNER may be null. The pointer lasts until the
 * next is listed. */
struct found_function *survey_add(struct survey *survey, const struct source *source,
                                  const struct lexeme *owner, const struct lexeme *name);
void survey_add_class(struct survey *survey, const struct source *source,
                      const struct lexeme *name);

/* Has the text from FIRST up to END be its body. */
void found_function_set_body(struct found_function *function, const struct lexeme *first,
                             const struct lexeme *end);
void found_function_add_parameter(struct found_function *function, const struct lexeme *name,
                                  struct written_type type);
