/* The commands of the language table, with their placeholders filled in. */
#pragma once

#include "language/toolchain.h"

struct template_values {
    const struct toolchain *toolchain;
    enum variant variant;
    const char *standard;        /* null for the language's own */
    bool lenient;                /* whether {flags} has the language's `lenient_flags` */
    const char *output;          /* the folder of the compiled files */
    const char *scratch;         /* the writable folder */
    const char *support;         /* the folder of language/support.h; may be null */
    const char *entry;           /* may be null */
    const struct strlist *flags; /* in place of the language's own; these five may be null */
    const struct strlist *last_flags;
    const struct strlist *sources;
    const struct strlist *runtime;
    const struct strlist *prepared;
    int64_t memory_bytes; /* the limit, without the language's allowance */
};

/* Appends the expansion of TEMPLATE to WORDS. A value is never expanded in its turn. */
void template_expand(const struct strlist *template, const struct template_values *values,
                     struct strlist *words);

/* The first thing in TEMPLATE that looks like a placeholder and is none, or null. */
char *template_unknown_placeholder(const struct strlist *template);
