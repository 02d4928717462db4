/* Building a YAML document, and writing it as text. */
#pragma once

#include "base/buffer.h"
#include "codec/yaml.h"

/* Each adds a value to a map under KEY, or to a sequence if KEY is null. The pointer that comes
 * back lasts until the next addition to PARENT. */
struct node *node_add(struct node *parent, const char *key, enum node_kind kind);
void node_add_text(struct node *parent, const char *key, const char *text);
void node_add_number(struct node *parent, const char *key, double number);
void node_add_words(struct node *parent, const char *key, const struct strlist *words);

/* Adds a copy of ORIGINAL under its own key, unless it is null. */
void node_add_copy(struct node *parent, const struct node *original);

/* Appends ROOT to TEXT. It is an input error if some of it is not UTF-8. */
MUST_CHECK int node_write(const struct node *root, struct buffer *text, struct error *error);
