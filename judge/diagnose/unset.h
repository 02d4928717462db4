/* A value that was never set, in a program whose runs are known to depend on one. */
#pragma once

#include "diagnose/trace_report.h"

/* Whether a run with a pattern in its unset variables shows any sign of having used one. LINES is
 * its stderr, and FINDING what the sanitizers found. */
bool unset_is_suspected(const struct trace_report *report, const struct strlist *lines,
                        const struct diagnosis *finding);

/* Whether BYTE is the one of which GCC's pattern, or Clang's, is made. */
bool unset_is_fill(char byte);

/* What the run with the pattern shows. */
struct unset_signs {
    const struct trace_report *report; /* its `printed` is of the first byte that depends on it */
    bool printed_fill;                 /* that byte is one of the pattern's */
    const struct diagnosis *finding;   /* that the run with zeros lacks; may have no text */
};

struct unset_use {
    struct source_location place; /* where it first mattered; may be nowhere */
    enum unset_kind {
        UNSET_STRING,     /* without its terminator */
        UNSET_CHARACTERS, /* that were printed as they are */
        UNSET_USED,       /* on that very line */
        UNSET_PRINTED,    /* what was printed there comes from it */
    } kind;
    char *name; /* or null */
};

void unset_use_init(struct unset_use *use, const struct unset_signs *signs,
                    const struct user_code *code);
void unset_use_release(struct unset_use *use);

/* Looks for the name in a compiler's LOG. Returns false if that is still wanted. */
bool unset_use_name(struct unset_use *use, const char *log, const struct user_code *code);

/* Leaves DIAGNOSIS alone if the place is nowhere. */
void unset_use_explain(const struct unset_use *use, const struct user_code *code,
                       struct diagnosis *diagnosis);
