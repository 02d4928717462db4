/* Tells from a submission's tokens whether it is a program, and which function it has. */
#pragma once

#include "function/declaration.h"

struct source {
    const char *name;       /* as the compiler sees it */
    const char *given_name; /* as the user knows it */
    const char *text;       /* ends with a NUL */
    size_t length;
    bool compiled; /* else it is a header, or data */
};

/* A type as the user wrote it. */
struct written_type {
    enum value_kind kind; /* or one of the two below; never VALUE_WORD */
    int depth;
    bool short_long; /* `long`, which C++ tells from `long long` */
};

#define WRITTEN_UNKNOWN ((enum value_kind)'?') /* perhaps an alias of the right type */
#define WRITTEN_OTHER ((enum value_kind)'!')

/* A function that has one of the signature's names. */
struct candidate {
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
    enum binding binding;
    const struct signature *signature;
    struct candidate function; /* the best; its name is null if there is none */

    const struct source *start; /* where it starts on its own, or null */
    int start_line;
    bool only_tests; /* that main reads no input, and the function is there to be called */
    bool hides_main; /* in a macro; it is a program */
    bool may_start;  /* it is a program, unless it has the function */
    const struct source *unbalanced; /* a file that lacks a closing brace, or null */
};

/* FLAGS are the compiler's, which may define macros. SURVEY points into the other arguments. */
void survey_init(struct survey *survey, enum binding binding, const struct signature *signature,
                 const struct strlist *flags, const struct source *sources, size_t count);
void survey_release(struct survey *survey);
