/* judge.yaml: what the problem formats cannot say. */
#pragma once

#include "package/loader.h"

/* Comes before the format's reader, which needs the generator calls. Returns the root, or null. */
const struct node *judge_yaml_read(struct loader *loader, struct document *document);

/* Comes after it. */
void judge_yaml_apply(struct loader *loader, const struct node *root);

/* The rest are parts of those two. Calls for stress come last, since they may name a generator that
 * the problem's own format brings. */
void judge_yaml_read_generation(struct loader *loader, const struct node *root);
void judge_yaml_read_stress_calls(struct loader *loader, const struct node *root);
void judge_yaml_read_judging_programs(struct loader *loader, const struct node *root);

/* Sets *NAME to the file or the folder of the package that NODE names, unless NODE is empty. */
MUST_CHECK int judge_yaml_read_name(struct loader *loader, const struct node *node, char **name,
                                    struct error *error);
