/* Problems as contestants get them: a cover, and then each from a new page. */
#pragma once

#include <stdio.h>

#include "model/materials.h"

struct booklet_entry {
    const struct problem *problem;
    const struct materials *materials;
    int64_t time_limit_ns; /* 0 if it is not known */
};

struct booklet {
    const char *title; /* for the cover; null for no cover, and no letters */
    ARRAY(struct booklet_entry) entries;
    bool takes_only_programs; /* so no function is offered */
    struct strlist warnings;  /* what the last writing of it could not show */
};

void booklet_release(struct booklet *booklet);

/* Adds a warning about ENTRY, which names the problem if there are several. */
void booklet_warn(struct booklet *booklet, const struct booklet_entry *entry, const char *format,
                  ...) PRINTF_LIKE(3);

/* "A" to "Z", and then "AA". */
char *booklet_letter(const struct booklet *booklet, const struct booklet_entry *entry);

/* "2 s", or null if it is not known. */
char *booklet_time_limit(const struct booklet_entry *entry);

/* "Solution.sort(...)" if a function may be handed in, and otherwise null. */
char *booklet_function(const struct booklet *booklet, const struct booklet_entry *entry);

MUST_CHECK int booklet_write_html(FILE *stream, struct booklet *booklet, struct error *error);

/* Writes booklet.tex, and the files that it needs, into FOLDER. */
MUST_CHECK int booklet_write_latex(const char *folder, struct booklet *booklet,
                                   struct error *error);

enum typesetter {
    TYPESETTER_BROWSER,
    TYPESETTER_LATEX,
    TYPESETTER_ANY, /* the one that suits the statements, and the other if that one fails */
};

MUST_CHECK int booklet_write_pdf(FILE *stream, struct booklet *booklet, enum typesetter typesetter,
                                 struct error *error);
