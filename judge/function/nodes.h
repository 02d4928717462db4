/* The lists, trees and graphs of one call's arguments, from LeetCode's notation to numbered nodes.
 * A driver only has to make the nodes and set their links, whatever the shape is. */
#pragma once

#include <stdint.h>

#include "codec/notation.h"
#include "model/signature.h"

enum {
    NO_NODE = -1
};

/* A zeroed table is empty. */
struct node_table {
    ARRAY(struct numbered_node {
        int32_t value;
        ARRAY(int32_t) links; /* in the order of function/arguments.h */
    }) all;
};

void node_table_release(struct node_table *table);

/* Adds the nodes that VALUE spells for a KIND of node, and sets *ROOT to the number of the first or
 * to NO_NODE. A single integer adds none, and stands for the one earlier node that has that value.
 * A fault is an input error that begins "line N: expected". */
MUST_CHECK int node_table_add(struct node_table *table, enum value_kind kind,
                              const struct notation *value, int32_t *root, struct error *error);

/* Has the end of the list that was added last, from HEAD on, point to its node at POSITION. */
MUST_CHECK int node_table_close_cycle(struct node_table *table, int32_t head,
                                      const struct notation *position, struct error *error);
