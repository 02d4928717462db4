/* Writes problem.yaml, and DOMjudge's .timelimit. */
#include <math.h>
#include <string.h>

#include "base/clock.h"
#include "base/text.h"
#include "codec/digest.h"
#include "codec/yaml_writer.h"
#include "setter/export/exporter.h"

static void add_size(struct node *limits, const char *key, int64_t bytes, int64_t unit)
{
    if (bytes > 0)
        node_add_number(limits, key, ceil((double)bytes / (double)unit));
}

static void add_tool_limits(struct node *limits, const struct problem *problem)
{
    add_size(limits, "code", problem->code_bytes, KIB);
    add_size(limits, "compilation_time", problem->compile_limits.cpu_ns, NS_PER_SECOND);
    add_size(limits, "compilation_memory", problem->compile_limits.memory_bytes, MIB);
    add_size(limits, "validation_time", problem->validator_limits.cpu_ns, NS_PER_SECOND);
    add_size(limits, "validation_memory", problem->validator_limits.memory_bytes, MIB);
    add_size(limits, "validation_output", problem->validator_limits.output_bytes, MIB);
}

static void add_limits(struct node *root, const struct exporter *exporter)
{
    const struct problem *problem = exporter->package.problem;
    struct node *limits = node_add(root, "limits", NODE_MAP);
    node_add_number(limits, "time_limit", ns_to_seconds(exporter->limits.cpu_ns));
    add_size(limits, "memory", exporter->limits.memory_bytes, MIB);
    add_size(limits, "output", exporter->limits.output_bytes, MIB);
    if (problem->passes > 1)
        node_add_number(limits, "validation_passes", problem->passes);
    if (!exporter->target->has_submission_rules)
        return;
    add_tool_limits(limits, problem);

    /* Beside a stated limit, this is only the margin below which verifyproblem gives an error. Here
     * such a margin is a warning, and a slower machine must not turn it into a refusal. */
    struct node *multipliers = node_add(limits, "time_multipliers", NODE_MAP);
    node_add_number(multipliers, "ac_to_time_limit", 1);
    node_add_number(multipliers, "time_limit_to_tle",
                    exporter->package.materials.time_rules.limit_to_too_slow);
}

static void list_types(const struct problem *problem, struct strlist *types)
{
    strlist_add(types, problem->scoring ? "scoring" : "pass-fail");
    if (problem->interactive)
        strlist_add(types, "interactive");
    if (problem->passes > 1)
        strlist_add(types, "multi-pass");
}

/* Text that looks like a number stays text. */
static void add_quoted_copy(struct node *parent, const char *key, const struct node *original)
{
    if (!node_given(original))
        return;
    if (original->kind == NODE_SCALAR) {
        node_add_quoted(parent, key, original->text);
        return;
    }
    struct node *copy = node_add(parent, key, original->kind);
    ARRAY_EACH (child, &original->children)
        add_quoted_copy(copy, child->key, child);
}

/* Kattis knows a problem again by this, so the same name and title give the same one. */
static void add_made_uuid(struct node *root, struct exporter *exporter)
{
    struct hasher *hasher = hasher_new();
    hasher_add_text(hasher, exporter->package.problem->name);
    hasher_add_text(hasher, exporter->package.problem->title);
    struct digest digest = hasher_finish(hasher);
    const char *hex = digest.hex;
    AUTO_FREE char *uuid =
        xasprintf("%.8s-%.4s-8%.3s-8%.3s-%.12s", hex, hex + 8, hex + 12, hex + 15, hex + 18);
    node_add_quoted(root, "uuid", uuid);
}

static void add_authors(struct node *root, const struct node *author)
{
    if (!author || !author->text)
        return;
    AUTO_FREE char *listed = text_replaced(author->text, " and ", ",");
    AUTO(strlist) names = {0};
    strlist_split(&names, listed, ",&");
    struct node *authors = node_add(node_add(root, "credits", NODE_MAP), "authors", NODE_SEQUENCE);
    ARRAY_EACH (name, &names) {
        AUTO_FREE char *trimmed = text_trimmed(*name);
        if (*trimmed)
            node_add_quoted(authors, NULL, trimmed);
    }
}

/* Who made the problem and who may use it is not in the model, and comes from its problem.yaml. */
static int add_description(struct node *root, struct exporter *exporter, struct error *error)
{
    static const char *const kept[] = {"uuid",    "version",      "credits",
                                       "license", "rights_owner", "embargo_until"};
    const struct node *own = &exporter->metadata.root;
    for (size_t i = 0; i < COUNT_OF(kept); i++)
        add_quoted_copy(root, kept[i], node_get(own, kept[i]));
    if (!node_get(root, "uuid"))
        add_made_uuid(root, exporter);
    if (!node_get(root, "credits"))
        add_authors(root, node_get(own, "author"));

    const struct node *source = node_get(own, "source");
    if (source && source->text && node_given(node_get(own, "source_url"))) {
        struct node *both = node_add(root, "source", NODE_MAP);
        add_quoted_copy(both, "name", source);
        add_quoted_copy(both, "url", node_get(own, "source_url"));
    } else {
        add_quoted_copy(root, "source", source);
    }

    AUTO(strlist) words = {0};
    if (node_words(node_get(own, "keywords"), &words, error) < 0)
        return -1;
    struct node *keywords = words.count > 0 ? node_add(root, "keywords", NODE_SEQUENCE) : NULL;
    ARRAY_EACH (word, &words)
        node_add_quoted(keywords, NULL, *word);
    return 0;
}

static int add_draft_keys(struct node *root, struct exporter *exporter, struct error *error)
{
    const struct problem *problem = exporter->package.problem;
    AUTO(strlist) types = {0};
    list_types(problem, &types);
    node_add_text(root, "problem_format_version", "2023-07-draft");
    node_add_words(root, "type", &types);
    add_quoted_copy(root, "name", &exporter->titles);
    if (add_description(root, exporter, error) < 0)
        return -1;
    if (problem->languages.count > 0)
        node_add_words(root, "languages", &problem->languages);
    node_add_text(root, "allow_file_writing",
                  problem->file_writing == WRITING_FORBIDDEN ? "false" : "true");
    if (exporter->limits.cpu_ns % NS_PER_SECOND != 0)
        strlist_add(&exporter->notes, "verifyproblem will warn that Kattis itself takes only a "
                                      "whole number of seconds as a time limit");
    return 0;
}

/* DOMjudge takes the type only as one line, and the validation only in these words. */
static void add_legacy_keys(struct node *root, struct exporter *exporter)
{
    const struct problem *problem = exporter->package.problem;
    AUTO(strlist) types = {0};
    list_types(problem, &types);
    AUTO_FREE char *type = strlist_join(&types, " ");
    AUTO_FREE char *flags = strlist_join(&exporter->plan.common_args, " ");
    node_add_quoted(root, "name", problem->title);
    node_add_text(root, "type", type);
    if (problem->interactive)
        node_add_text(root, "validation", "custom interactive");
    else if (program_present(&problem->output_validator))
        node_add_text(root, "validation", "custom");
    if (export_place_of_args(exporter) == ARGS_IN_METADATA && *flags)
        node_add_quoted(root, "validator_flags", flags);
    if (problem->scoring || export_place_of_args(exporter) == ARGS_IN_FOLDERS)
        strlist_add(&exporter->notes, "it needs DOMjudge 10, as earlier versions ignore the points "
                                      "and the arguments in testdata.yaml");
    else if (problem->passes > 1)
        strlist_add(&exporter->notes, "it needs DOMjudge 9, as earlier versions run only one pass");
}

int export_write_metadata(struct exporter *exporter, struct error *error)
{
    AUTO(document) made = {.root.kind = NODE_MAP};
    if (exporter->target->uses_problemtools) {
        if (add_draft_keys(&made.root, exporter, error) < 0)
            return -1;
    } else {
        add_legacy_keys(&made.root, exporter);
        AUTO_FREE char *limit = xasprintf("%.15g\n", ns_to_seconds(exporter->limits.cpu_ns));
        if (exporter_write_text(exporter, ".timelimit", limit, error) < 0)
            return -1;
    }
    add_limits(&made.root, exporter);
    return exporter_write_yaml(exporter, "problem.yaml", &made.root, error);
}
