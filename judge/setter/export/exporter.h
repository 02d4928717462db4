/* One problem while it is exported, and the means of writing its files. */
#pragma once

#include <sys/types.h>

#include "codec/yaml.h"
#include "engine/engine.h"
#include "package/package.h"
#include "setter/export/data_plan.h"
#include "setter/export/losses.h"

struct exporter {
    const struct export_target *target;
    struct package package;
    char *destination; /* where the package goes */
    bool is_zip;

    struct limits limits; /* the problem's, with the time limit settled */
    struct data_plan plan;
    struct losses losses;
    struct strlist notes; /* what the user should know, though it does not change the judging */
    size_t confirmed_examples; /* that get the same from the export as from the problem */

    struct document metadata; /* the problem's own problem.yaml, if it has one */
    struct node titles;       /* a map with the title in each language that has a statement */
    char *folder;             /* in which the package is staged */
};

void exporter_release(struct exporter *exporter);

/* Where the package keeps the arguments of its output validator. */
enum place_of_args {
    ARGS_IN_FOLDERS,
    ARGS_IN_METADATA, /* which older versions of DOMjudge read too */
    ARGS_IN_SCRIPT,   /* that runs it */
    ARGS_NOWHERE,
};

enum place_of_args export_place_of_args(const struct exporter *exporter);

/* The parts of a package, each in a file of its own. They are called in this order. */
MUST_CHECK int export_write_data(struct exporter *exporter, struct error *error);
MUST_CHECK int export_write_validators(struct exporter *exporter, struct worker *worker,
                                       struct error *error);
MUST_CHECK int export_write_statement(struct exporter *exporter, struct error *error);
MUST_CHECK int export_write_metadata(struct exporter *exporter, struct error *error);

/* Judges each example on the problem and on the staged package, and adds it to the folder of its
 * verdict. One that gets another result there is a loss, unless an earlier loss may explain it. */
MUST_CHECK int export_write_examples(struct exporter *exporter, struct engine *engine,
                                     struct error *error);

/* Builds the validators of PROBLEM, and makes the answers that it leaves to its reference. */
MUST_CHECK int exporter_prepare(struct engine *engine, const struct problem *problem,
                                struct error *error);

/* In all of these, NAME and PLACE are paths within the package. */

MUST_CHECK int exporter_write(struct exporter *exporter, const char *name, const char *bytes,
                              size_t size, mode_t mode, struct error *error);
MUST_CHECK int exporter_write_text(struct exporter *exporter, const char *name, const char *text,
                                   struct error *error);
MUST_CHECK int exporter_write_yaml(struct exporter *exporter, const char *name,
                                   const struct node *root, struct error *error);

/* Writes all of FD, or nothing if it is -1. */
MUST_CHECK int exporter_write_fd(struct exporter *exporter, const char *name, int fd,
                                 struct error *error);
MUST_CHECK int exporter_copy(struct exporter *exporter, const char *name, const char *path,
                             struct error *error);

/* Writes PROGRAM with the problem's constants filled in: as the file PLACE if AS_FILE, which needs
 * it to have only one, and otherwise into the folder PLACE. */
MUST_CHECK int exporter_copy_program(struct exporter *exporter, const char *place,
                                     const struct program *program, bool as_file,
                                     struct error *error);

/* FOLDER/NAME, with NAME made tidy, and with a number before it if that is taken. */
char *exporter_free_place(const struct exporter *exporter, const char *folder, const char *name);

/* Adds TEXT in quotes, so that no reader takes it for a number or a boolean. */
void node_add_quoted(struct node *parent, const char *key, const char *text);
