/* The mutants of a reference: copies of it with one small change each. */
#pragma once

#include "base/workspace.h"
#include "language/language.h"
#include "model/problem.h"
#include "source/edits.h"

/* A file of the reference, as the compiler sees it. */
struct parent_file {
    const char *name;
    struct buffer text;
    struct edits edits;
};

struct mutant {
    const struct parent_file *file;
    const struct edit *edit;
    struct program program; /* absent until mutant_write */
};

struct mutant_set {
    const struct program *reference;
    ARRAY(struct parent_file) files;
    ARRAY(struct mutant) mutants; /* by file, and then in the order of the source */
    size_t left_out;
    struct workspace workspace;
};

/* Whether mutant_set_init takes a program in LANGUAGE. */
bool mutant_set_can_mutate(const struct language *language);

/* If there could be more than MOST mutants, that many are picked evenly. REFERENCE must outlast
 * SET, which may be released whether or not this succeeds. */
MUST_CHECK int mutant_set_init(struct mutant_set *set, const struct problem *problem,
                               const struct program *reference, const struct language *language,
                               size_t most, struct error *error);
void mutant_set_release(struct mutant_set *set);

/* Gives MUTANT its program, unless it has one. Threads may do so for different mutants at once. */
MUST_CHECK int mutant_write(struct mutant *mutant, const struct mutant_set *set,
                            struct error *error);

/* Takes the program away again, and removes its file. */
void mutant_erase(struct mutant *mutant);

/* The line on which the change begins, as the mutant has it, without its indentation. */
char *mutant_line(const struct mutant *mutant);
