/* The user's own source files, against which a report of a crash is read.
 *
 * A report comes through the program's stderr, so the program can forge one to smuggle a secret
 * input into the feedback. Nothing is therefore copied from a report unless it is a place or a name
 * that the source has too. */
#pragma once

#include "base/buffer.h"
#include "model/diagnosis.h"
#include "source/dialect.h"

struct user_code {
    ARRAY(struct user_file {
        char *name;
        struct strlist lines;
        struct buffer text;
    }) files;
    const struct dialect *dialect; /* without one, no line is known to hold code */
};

/* A zeroed place is nowhere. */
struct source_location {
    const struct user_file *file;
    int64_t line;
};

void user_code_add(struct user_code *code, const char *name, const char *text);
void user_code_release(struct user_code *code);

/* PATH is a file as a compiler or a runtime names it. With BY_LAST_PART it has no folders. */
struct source_location user_code_find(const struct user_code *code, const char *path, int64_t line,
                                      bool by_last_part);

/* The same for a TEXT that begins "PATH:LINE". */
struct source_location user_code_find_text(const struct user_code *code, const char *text,
                                           bool by_last_part);

/* The length of the identifier at TEXT. */
size_t identifier_length(const char *text);

/* Whether NAME is an identifier that occurs in the source. */
bool user_code_has_name(const struct user_code *code, const char *name);

const char *place_text(struct source_location place);

/* Whether the identifier NAME is on that line. */
bool place_has_name(struct source_location place, const char *name);

/* The one name that is indexed on that line, or null if there is none or there are several. */
char *place_indexed_name(struct source_location place);

/* Makes WHAT, at PLACE, the text of DIAGNOSIS. */
void place_report(struct source_location place, const char *what, struct diagnosis *diagnosis);

/* Makes WHAT the text of DIAGNOSIS for a secret case, with PLACE if that holds code. WHAT may have
 * nothing that the program chose but the kind of its fault. */
void place_report_for_secret(struct source_location place, const char *what,
                             const struct user_code *code, struct diagnosis *diagnosis);

/* Both of those, for a WHAT that is fit for a secret case. */
void place_report_for_all(struct source_location place, const char *what,
                          const struct user_code *code, struct diagnosis *diagnosis);

/* Adds fixed WORDS to the end of both texts of a DIAGNOSIS that has them. */
void diagnosis_append(struct diagnosis *diagnosis, const char *words);

/* Moves the texts, the place and the trace of CAUSE into DIAGNOSIS. */
void diagnosis_take_cause(struct diagnosis *diagnosis, struct diagnosis *cause);

/* Adds PLACE to the trace, unless it is nowhere, is there already, or the trace is long enough. */
void place_add_to_trace(struct source_location place, struct diagnosis *diagnosis);
