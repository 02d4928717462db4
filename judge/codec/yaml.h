/* A YAML file as a tree. Every fault is an input error that begins "FILE:LINE: ".
 *
 * Duplicate keys are refused, and size, depth and the expansion of aliases are capped. */
#pragma once

#include <stdint.h>

#include "base/error.h"
#include "base/strlist.h"

enum {
    DOCUMENT_MOST_BYTES = 4 * MIB
};

enum node_kind {
    NODE_NULL, /* an empty file, or a key without a value */
    NODE_SCALAR,
    NODE_SEQUENCE,
    NODE_MAP,
};

struct node {
    enum node_kind kind;
    char *key;      /* if it is a value in a map */
    char *text;     /* of a scalar */
    bool is_quoted; /* a scalar that is in quotes, or is a block */
    bool key_is_quoted;
    ARRAY(struct node) children; /* of a sequence or a map, in the file's order */
    const char *file;
    int line;
};

struct document {
    char *file;
    struct node root;
};

/* DOCUMENT may be released whether or not these succeed. */
MUST_CHECK int document_read(struct document *document, const char *path, struct error *error);

/* The same for a file that another tool reads too, and from which we must get the same bytes.
 * Blanks at the ends of lines count, and a key that is null is taken for an empty one. */
MUST_CHECK int document_read_exactly(struct document *document, const char *path,
                                     struct error *error);

/* FILE only names the text in messages. */
MUST_CHECK int document_parse(struct document *document, const char *file, const char *text,
                              size_t length, struct error *error);

/* For a map of maps that a program wrote, of any size. In the inner maps, only the keys in FIELDS,
 * which ends with a null, keep their values. */
MUST_CHECK int document_read_fields(struct document *document, const char *file, int fd,
                                    const char *const *fields, struct error *error);
void document_release(struct document *document);

/* The value of KEY, or null if MAP is null, is no map, or lacks it. */
const struct node *node_get(const struct node *map, const char *key);

/* Whether NODE is there and has a value. */
static inline bool node_given(const struct node *node)
{
    return node && node->kind != NODE_NULL;
}

/* Sets an input error at NODE's place. */
void node_set_error(const struct node *node, struct error *error, const char *format, ...)
    PRINTF_LIKE(3);
#define node_error(node, error, ...) (node_set_error(node, error, __VA_ARGS__), -1)

/* The functions below accept a NODE that is null or NODE_NULL, and then change nothing. */

/* Checks that NODE is a map with only KEYS, which ends with a null, or with any keys if KEYS is
 * null. A misspelt key is named with the nearest right one. */
MUST_CHECK int node_check_map(const struct node *node, const char *const *keys,
                              struct error *error);

/* Sets *INDEX to the place of NODE's text among CHOICES, which ends with a null. */
MUST_CHECK int node_choice(const struct node *node, const char *const *choices, int *index,
                           struct error *error);

/* Checks that the key of VALUE is one of KEYS, as node_check_map does for each. */
MUST_CHECK int node_check_key(const struct node *value, const char *const *keys,
                              struct error *error);

/* Replaces *VALUE with a copy. */
MUST_CHECK int node_text(const struct node *node, char **value, struct error *error);
MUST_CHECK int node_bool(const struct node *node, bool *value, struct error *error);
MUST_CHECK int node_integer(const struct node *node, int64_t minimum, int64_t maximum,
                            int64_t *value, struct error *error);
MUST_CHECK int node_number(const struct node *node, double minimum, double maximum, double *value,
                           struct error *error);

/* Replaces LIST with the items of a sequence, or with the words of a scalar. */
MUST_CHECK int node_words(const struct node *node, struct strlist *list, struct error *error);

/* The same, but a scalar is one item. */
MUST_CHECK int node_items(const struct node *node, struct strlist *list, struct error *error);
