/* The globs with which a package names cases, groups and submissions. */
#pragma once

#include "codec/yaml.h"

/* Adds the patterns that GLOB stands for once its braces are expanded. PLACE is for messages. */
MUST_CHECK int pattern_expand(struct strlist *patterns, const char *glob, const struct node *place,
                              struct error *error);

/* Whether a pattern matches NAME or a folder above it. A `*` does not match a slash. */
bool pattern_matches(const struct strlist *patterns, const char *name);
