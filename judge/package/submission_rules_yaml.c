/* Reads submissions/submissions.yaml. */
#include <string.h>

#include "base/path.h"
#include "base/text.h"
#include "package/description.h"
#include "package/pattern.h"
#include "package/submission_rules.h"

#define RULE_KEYS "permitted", "required", "score", "message", "use_for_time_limit"

static const char *const rule_keys[] = {RULE_KEYS, NULL};
static const char *const entry_keys[] = {RULE_KEYS, "language",       "entrypoint",
                                         "authors", "model_solution", NULL};

static int read_verdicts(const struct node *node, unsigned *set, struct error *error)
{
    AUTO(strlist) codes = {0};
    if (!node || node->kind == NODE_NULL)
        return 0;
    if (node_words(node, &codes, error) < 0)
        return -1;
    if (codes.count == 0)
        return node_error(node, error, "%s is empty, so nothing can meet it", node->key);
    *set = 0;
    ARRAY_EACH (code, &codes) {
        enum verdict verdict;
        if (!verdict_from_code(*code, &verdict) || verdict < VERDICT_AC || verdict > VERDICT_RTE)
            return node_error(node, error, "\"%s\" is none of AC, WA, TLE and RTE", *code);
        *set |= VERDICT_BIT(verdict);
    }
    return 0;
}

static int read_score(const struct problem *problem, const struct node *node,
                      struct expectation *rule, struct error *error)
{
    if (!node_given(node))
        return 0;
    if (!problem->scoring)
        return node_error(node, error, "score needs \"type: scoring\" in problem.yaml");
    bool is_range = node->kind == NODE_SEQUENCE && node->children.count == 2;
    const struct node *least = is_range ? &node->children.items[0] : node;
    const struct node *most = is_range ? &node->children.items[1] : node;
    if (node_number(least, -INFINITY, INFINITY, &rule->min_score, error) < 0 ||
        node_number(most, rule->min_score, INFINITY, &rule->max_score, error) < 0)
        return -1;
    rule->has_score = true;
    rule->partial = false;
    return 0;
}

static int read_time_use(const struct node *node, struct expectation *rule, struct error *error)
{
    bool used = true;
    if (node && text_equal(node->text, "lower")) {
        rule->permitted =
            (rule->permitted ? rule->permitted : ~0U) & (ONLY_AC | ONLY_WA | ONLY_RTE);
        if (!rule->permitted || rule->required == ONLY_TLE)
            return node_error(node, error, "a submission that must be too slow is no lower bound");
    } else if (node && text_equal(node->text, "upper")) {
        if (rule->permitted && !(rule->permitted & ONLY_TLE))
            return node_error(node, error,
                              "a submission that may not be too slow is no upper bound");
        rule->required = ONLY_TLE;
    } else if (node_bool(node, &used, error) < 0) {
        return node_error(node, error, "use_for_time_limit must be true, false, lower or upper");
    }
    /* A rule about the whole verdict keeps the bounds that its folder gave it. */
    if (!rule->final)
        submission_rules_infer_bounds(rule);
    rule->lower_bound &= used;
    rule->upper_bound &= used;
    return 0;
}

/* Changes in RULE what MAP states. */
static void read_rule(struct loader *loader, const struct node *map, struct expectation *rule)
{
    struct error *error = &loader->error;
    const struct node *permitted = node_get(map, "permitted");
    const struct node *required = node_get(map, "required");
    if (permitted || required) {
        replace_take(&rule->origin, NULL);
        rule->final = 0;
    }
    if (!rule->origin)
        rule->origin = xasprintf("submissions.yaml:%d", map->line);
    loader_try(loader, SEVERITY_FAULT, read_verdicts(permitted, &rule->permitted, error));
    loader_try(loader, SEVERITY_FAULT, read_verdicts(required, &rule->required, error));
    loader_try(loader, SEVERITY_FAULT,
               read_score(loader->problem, node_get(map, "score"), rule, error));
    loader_try(loader, SEVERITY_FAULT, node_text(node_get(map, "message"), &rule->message, error));
    if (text_equal(rule->message, "") || !loader_charge(loader, rule->message))
        replace_take(&rule->message, NULL);
    loader_try(loader, SEVERITY_FAULT,
               read_time_use(node_get(map, "use_for_time_limit"), rule, error));
}

static void add_scoped_rule(struct loader *loader, const struct node *map,
                            struct expectations *expectations)
{
    AUTO(expectation) rule = {0};
    if (!loader_charge(loader, map->key) ||
        !loader_try(loader, SEVERITY_FAULT,
                    pattern_expand(&rule.scope, map->key, map, &loader->error)) ||
        !loader_charge_list(loader, &rule.scope))
        return;
    bool covers_any = false;
    ARRAY_EACH (test, &loader->problem->cases)
        covers_any = covers_any || expectation_covers(&rule, test->name);
    if (!covers_any)
        loader_report_at(loader, SEVERITY_FAULT, map, "\"%s\" matches no case", map->key);
    loader_check_keys(loader, SEVERITY_FAULT, map, rule_keys);
    read_rule(loader, map, &rule);
    ARRAY_PUSH(&expectations->rules, rule);
    rule = (struct expectation){0};
}

static bool states_a_rule(const struct node *entry)
{
    for (const char *const *key = rule_keys; *key; key++) {
        if (node_get(entry, *key))
            return true;
    }
    return false;
}

static void apply_entry(struct loader *loader, const struct node *entry, struct example *example,
                        bool has_default)
{
    struct error *error = &loader->error;
    struct program *program = &example->program;
    struct expectations *expectations = &example->expectations;
    loader_try(loader, SEVERITY_FAULT,
               node_text(node_get(entry, "language"), &program->language, error));
    loader_try(loader, SEVERITY_FAULT,
               node_text(node_get(entry, "entrypoint"), &program->entry_point, error));

    description_check_people(loader, node_get(entry, "authors"));

    /* The bare name of a folder changes that folder's rule. Any other glob adds one. */
    AUTO_FREE char *folder = path_parent(program->name);
    if (has_default && text_equal(entry->key, folder)) {
        read_rule(loader, entry, expectations->rules.items);
    } else if (states_a_rule(entry)) {
        ARRAY_PUSH(&expectations->rules, {0});
        read_rule(loader, entry, ARRAY_LAST(&expectations->rules));
    }
    ARRAY_EACH (value, &entry->children) {
        if (value->kind == NODE_MAP && !text_equal(value->key, "authors"))
            add_scoped_rule(loader, value, expectations);
        else
            loader_try(loader, SEVERITY_FAULT, node_check_key(value, entry_keys, error));
    }
}

static void report_unmatched(struct loader *loader, const struct node *entry)
{
    AUTO(strlist) names = {0};
    ARRAY_EACH (example, &loader->materials->examples) {
        strlist_add(&names, example->program.name);
        strlist_add_take(&names, path_parent(example->program.name));
    }
    const char *nearest = strlist_nearest(&names, entry->key);
    if (nearest)
        loader_report_at(loader, SEVERITY_WARNING, entry,
                         "\"%s\" matches no submission; did you mean \"%s\"?", entry->key, nearest);
    else
        loader_report_at(loader, SEVERITY_WARNING, entry, "\"%s\" matches no submission",
                         entry->key);
}

static void apply_to_matches(struct loader *loader, const struct node *entry,
                             const bool *have_defaults)
{
    struct materials *materials = loader->materials;
    AUTO(strlist) patterns = {0};
    if (!loader_try(loader, SEVERITY_FAULT, node_check_map(entry, NULL, &loader->error)) ||
        !loader_try(loader, SEVERITY_FAULT,
                    pattern_expand(&patterns, entry->key, entry, &loader->error)))
        return;
    bool matches_any = false;
    for (size_t i = 0; i < materials->examples.count; i++) {
        struct example *example = &materials->examples.items[i];
        if (pattern_matches(&patterns, example->program.name)) {
            apply_entry(loader, entry, example, have_defaults[i]);
            matches_any = true;
        }
    }
    if (!matches_any)
        report_unmatched(loader, entry);
}

void submission_rules_apply_file(struct loader *loader, const struct node *root)
{
    const struct materials *materials = loader->materials;
    AUTO_FREE bool *have_defaults = xcalloc(materials->examples.count + 1, sizeof(bool));
    for (size_t i = 0; i < materials->examples.count; i++)
        have_defaults[i] = materials->examples.items[i].expectations.rules.count > 0;
    ARRAY_EACH (entry, &root->children)
        apply_to_matches(loader, entry, have_defaults);
}
