/* BAPCtools' generators/generators.yaml, which lists all the data of an ICPC/Kattis package. */
#pragma once

#include "base/map.h"
#include "package/loader.h"

#define GENERATORS_YAML "generators/generators.yaml"

/* Plans the cases that it lists, if there is such a file. Call it once the constants are known, and
 * before data/ is read. */
void generators_yaml_read(struct loader *loader);

/* Settles which programs give the answers, once the examples have been read. */
void generators_yaml_choose_solutions(struct loader *loader);

/* The rest is for generators_yaml_case.c. */

#define INHERITED_KEYS "solution", "random_salt", "retries", "visualizer", "type"
#define CASE_KEYS                                                                              \
    "copy", "generate", "count", "match", "in", "ans", "out", "in.statement", "ans.statement", \
        "in.download", "ans.download", "interaction", "yaml", "hint", "desc"

/* What a case or a folder has from the nearest place that says so. A zeroed one has the defaults.
 */
struct inherited {
    const struct node *solution;
    const struct node *salt;
    const struct node *retries;
};

struct inherited inherited_in(const struct node *map, struct inherited above);

/* One of the cases that an entry of the file stands for. */
struct case_rule {
    const char *name; /* "secret/03-random-2" */
    const struct node *node;
    struct inherited inherited;
    int64_t count;                   /* which of them it is; 1 if the entry has no count */
    const struct node *dependencies; /* the file's map of generators to their files, or null */
};

/* Whether the cases of the entry differ from each other. */
bool case_rule_varies(const struct case_rule *rule);

/* Adds the case to the generation, even if it fails. */
MUST_CHECK int case_rule_plan(struct loader *loader, const struct case_rule *rule,
                              struct error *error);

/* Sets *INDEX to the solution that NODE names, and adds that if it is new. */
MUST_CHECK int planned_solution_find(struct loader *loader, const struct node *node, size_t *index,
                                     struct error *error);

/* Adds the file NAME of the package, with the contents of MAP, to PLANNED. */
MUST_CHECK int planned_case_add_settings(struct loader *loader, struct planned_case *planned,
                                         const char *name, const struct node *map,
                                         struct error *error);
