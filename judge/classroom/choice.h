/* The rules that choose among a student's files. docs/hand-ins.md states them. */
#pragma once

#include "classroom/bundle.h"
#include "classroom/handin.h"

/* Some of a bundle's pieces, in its order. */
struct selection {
    ARRAY(const struct piece *) pieces;
};

struct choice {
    const struct piece *start; /* the file with the main, or the function; may be null */
    struct selection rivals;   /* the starts of other programs */
};

void selection_release(struct selection *selection);
bool selection_has(const struct selection *selection, const struct piece *piece);

/* "a.c, b.c and 7 more" */
char *selection_describe(const struct selection *selection);

/* The files in OWN that count as starts because they have the function of SIGNATURE, which may be
 * absent. There are none if POOL has a main outside its tests, or if all can just be built
 * together. */
struct selection choice_functions(const struct selection *own, const struct selection *pool,
                                  const struct signature *signature);

/* Sets the uncalled function of HANDIN, if OWN has the function and PROGRAM, whose first piece is
 * the start, would be run by its main. */
void choice_note_uncalled(const struct choice *choice, const struct selection *own,
                          const struct selection *program, const struct signature *signature,
                          struct handin *handin);

/* Chooses the start among FUNCTIONS and the mains in OWN. Notes and flags a choice in HANDIN.
 * Returns false, with HANDIN's reason set, if no rule decides. */
bool choice_make(struct choice *choice, const struct bundle *bundle, const struct selection *own,
                 const struct selection *functions, const char *problem, struct handin *handin);
void choice_release(struct choice *choice);

/* Notes and flags that RULE chose one of ALL, unless they are all the same. */
void choice_note(const struct piece *chosen, const struct selection *all, const char *rule,
                 struct handin *handin);

/* Whether PIECE lies nearer to a rival than to the start. */
bool choice_excludes(const struct choice *choice, const struct piece *piece);

/* Chooses among VERSIONS of one file, of which there is at least one: the nearest to the path
 * PLACE, and then the latest. Notes and flags a choice between copies that differ. */
const struct piece *choice_of_version(const struct selection *versions, const char *place,
                                      struct handin *handin);
