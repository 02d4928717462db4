/* The parts of the reader of Polygon's packages. */
#pragma once

#include "package/loader.h"

/* Runs the next statement for each element called NAME in PARENT, which may be null. */
#define EACH_ELEMENT(element, parent, name)                                      \
    for (const struct node *element = polygon_next(parent, NULL, name); element; \
         element = polygon_next(parent, element, name))

/* The element called NAME that follows PREVIOUS in PARENT, or the first; or null. */
const struct node *polygon_next(const struct node *parent, const struct node *previous,
                                const char *name);

/* The text of an attribute or a plain element in PARENT, or null. */
const char *polygon_text(const struct node *parent, const char *name);

/* GROUP may be null. */
char *polygon_case_name(const char *group, size_t number);

/* The path of test NUMBER, by the pattern KEY in TESTSET. Reports a fault and returns null if there
 * is no such file. */
char *polygon_test_path(struct loader *loader, enum severity severity, const struct node *testset,
                        const char *key, size_t number);

/* Reads the program of an ASSET with the headers among the resources. Returns whether it could. */
bool polygon_read_program(struct loader *loader, enum severity severity, const struct node *root,
                          const struct node *asset, struct program *program);

/* Reads the cases and the groups. */
void polygon_read_tests(struct loader *loader, const struct node *testset);

/* The cases must have been read. */
void polygon_read_materials(struct loader *loader, const struct node *root,
                            const struct node *testset);
