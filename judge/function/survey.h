/* Tells from a submission's tokens whether it is a program, and which function it has. */
#pragma once

#include "model/signature.h"
#include "source/program_start.h"

/* A type as the user wrote it. */
struct written_type {
    enum value_kind kind; /* of its innermost items, or one of the two below; never VALUE_WORD */
    int depth;            /* of arrays around those */
    bool short_long;      /* `long`, which C++ tells from `long long` */
};

#define WRITTEN_UNKNOWN ((enum value_kind)'?') /* perhaps an alias of the right type */
#define WRITTEN_OTHER ((enum value_kind)'!')

/* A function that has one of the signature's names. */
struct found_function {
    const struct source *source;
    int line;
    const char *owner; /* among the signature's classes; null for a free function */
    const char *name;  /* among its names */
    bool fits;         /* the driver can call it, as far as tokens tell */
    bool is_private;
    struct written_type result; /* these two not in Python */
    ARRAY(struct written_type) parameters;
};

struct survey {
    const struct binding *binding;
    const struct signature *signature;
    struct found_function function; /* the best; its name is null if there is none */
    struct program_start start;
    bool only_tests; /* its main reads no input, and the function is there to be called */
};

/* FLAGS are the compiler's, which may define macros. SURVEY points into the other arguments. */
void survey_init(struct survey *survey, const struct binding *binding,
                 const struct signature *signature, const struct strlist *flags,
                 const struct source *sources, size_t count);
void survey_release(struct survey *survey);

/* A binding's ways to find the function in one file: that of C, C++ and Java, and Python's. */
void survey_braces(struct survey *survey, const struct token_list *file);
void survey_python(struct survey *survey, const struct token_list *file);

/* Keeps CANDIDATE if it is the best so far. Either way, takes what it owns. */
void survey_offer(struct survey *survey, struct found_function *candidate);

/* Reads the types of a declaration that begins at FIRST, and sets whether they fit. */
void survey_types(const struct survey *survey, struct found_function *candidate,
                  const struct lexeme *first, const struct lexeme *name,
                  const struct lexeme *close);
