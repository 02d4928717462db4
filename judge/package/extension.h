/* judge.yaml: what the problem formats cannot say. */
#pragma once

#include "package/loader.h"

/* Comes before the format's reader, which needs the generator calls. Returns the root, or null. */
const struct node *extension_read(struct loader *loader, struct document *document);

/* Comes after it. */
void extension_apply(struct loader *loader, const struct node *root);
