/* The rules that choose among a student's files. docs/hand-ins.md states them. */
#pragma once

#include "classroom/assemble/bundle.h"
#include "model/problem.h"

/* Some of a bundle's files, in its order. */
struct selection {
    ARRAY(const struct student_file *) files;
};

struct choice {
    const struct student_file *start; /* the file with the main, or the function; may be null */
    struct selection rivals;          /* the starts of other programs */
    const char *rule;                 /* that preferred the start to them; null if none did */
};

/* What the judge did to make a program of a student's files. */
struct repairs {
    struct strlist notes; /* each repair made, each choice, and each file that was left out */
    bool flagged;         /* a rule chose among several programs; a note says which */
};

void selection_release(struct selection *selection);
bool selection_has(const struct selection *selection, const struct student_file *file);

struct selection selection_with_leftovers(const struct selection *selection,
                                          const struct bundle *bundle);

/* "a.c, b.c and 7 more" */
char *selection_describe(const struct selection *selection);

/* The files in OWN that count as starts because they have the function of SIGNATURE, which may be
 * absent. There are none if POOL has a main outside its tests, or if all can just be built
 * together. */
struct selection choice_functions(const struct selection *own, const struct selection *pool,
                                  const struct signature *signature);

/* The file in POOL that has the function of SIGNATURE, if PROGRAM would be run by a main instead of
 * having it called; or null. The first file of PROGRAM is the one that leads it. */
const struct student_file *choice_uncalled_function(const struct selection *pool,
                                                    const struct selection *program,
                                                    const struct signature *signature);

/* Chooses the start among FUNCTIONS and the mains in OWN. If no rule decides, there is no start,
 * and the rivals are those that the rules left. */
struct choice choice_make(const struct bundle *bundle, const struct selection *own,
                          const struct selection *functions, const char *problem);
void choice_release(struct choice *choice);

/* The same where the teacher has said that START it is. */
struct choice choice_given(const struct bundle *bundle, const struct selection *own,
                           const struct selection *functions, const struct student_file *start);

/* Whether its name says that FILE is a test. */
bool choice_is_test(const struct student_file *file);

/* Notes and flags that RULE chose one of ALL, unless they are all the same. */
void choice_note(const struct student_file *chosen, const struct selection *all, const char *rule,
                 struct repairs *repairs);

/* Whether FILE lies nearer to a rival than to the start. */
bool choice_excludes(const struct choice *choice, const struct student_file *file);

/* Chooses among VERSIONS of one file, of which there is at least one: the teacher's, or else the
 * nearest to the path PLACE, then one that is named after its class, and then the latest. EARLIEST
 * turns the last two rules round. Notes and flags a choice between copies that differ.
 */
const struct student_file *choice_of_version(const struct selection *versions, const char *place,
                                             bool earliest, struct repairs *repairs);
