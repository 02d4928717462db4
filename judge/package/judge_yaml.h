/* judge.yaml: what the problem formats cannot say. */
#pragma once

#include "package/loader.h"

/* Comes before the format's reader, which needs the generator calls. Returns the root, or null. */
const struct node *judge_yaml_read(struct loader *loader, struct document *document);

/* Comes after it. */
void judge_yaml_apply(struct loader *loader, const struct node *root);
