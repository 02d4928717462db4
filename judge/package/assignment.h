/* What the files that read an assignment share. docs/assignments.md describes the format. */
#pragma once

#include "package/loader.h"

#define ASSIGNMENT_HIDDEN_FOLDER "hidden"
#define ASSIGNMENT_STATEMENT "README.md"
#define ASSIGNMENT_MOST_POINTS 1e6

/* The keys of judge.yaml that only an assignment has. */
#define ASSIGNMENT_KEYS                                                                    \
    "title", "base", "languages", "flags", "build", "executable", "provide", "prelude",    \
        "time_limit", "memory_limit", "output_limit", "match", "ignore_case", "tolerance", \
        "tests", "checks", "rubric"

/* The keys of a check, and then null. The first are those of enum check_kind, in its order. */
extern const char *const assignment_check_keys[];

/* The first entry of ROOT, which may be null, that has one of those keys; or null. */
const struct node *assignment_find_key(const struct node *root);

/* Makes the problem the one that NODE names, with points to which others can be added. */
void assignment_read_base(struct loader *loader, const struct node *node);

/* Adds the tests that are written in ROOT, and those in files. The checks and the provided
 * files must have been read. */
void assignment_read_tests(struct loader *loader, const struct node *root);

void assignment_read_checks(struct loader *loader, const struct node *list);

/* Call it last. The cases before FIRST_OWN_CASE are those of its base. */
void assignment_read_materials(struct loader *loader, size_t first_own_case);

/* Sets *PATH to that of the file NAME in the assignment's folder, which NODE asks for. */
MUST_CHECK int assignment_find_file(const struct loader *loader, const struct node *node,
                                    const char *name, char **path, struct error *error);

/* Sets *PATH to that of NAME among the problem's made files, and writes TEXT there unless it is
 * null. */
MUST_CHECK int assignment_make_file(struct loader *loader, const char *name, const char *text,
                                    char **path, struct error *error);

/* Adds to FILES what NODE names: a list of files and folders, or a map from the names that they
 * get to their own. */
MUST_CHECK int assignment_read_files(const struct loader *loader, const struct node *node,
                                     struct program *files, struct error *error);

/* Whether LIST is there, and is a list of at most MOST items. If it is anything else, reports
 * that. */
bool assignment_check_list(struct loader *loader, const struct node *list, size_t most);

/* Replaces *NAME with NODE's text, if there is one. It must be one short line. */
MUST_CHECK int assignment_read_name(const struct node *node, char **name, struct error *error);

/* NODE as the value of a call; see compare/literal.h. YAML may have read it as a list or a map. */
char *assignment_write_literal(const struct node *node);
